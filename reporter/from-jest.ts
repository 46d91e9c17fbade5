import { groupBy } from '../src/base/group-by.js';
import { collectFromFiles } from '../src/store/runs/run-channel.js';
import { mayMention } from './test-file.js';
import { type TestRun, addTest, emptyRun } from './test-run.js';

export interface JestResults {
  numTotalTestSuites: number;
  testResults: {
    testFilePath: string;
    testExecError?: unknown;
    testResults: { fullName: string; status: string; invocations?: number; failing?: boolean }[];
  }[];
}

export interface JestConfig {
  shard?: { shardIndex: number; shardCount: number };
  json?: boolean;
  useStderr?: boolean;
}

/** Projects share the goldens of a test file unless each names itself, and the one left out may need them. */
const PROJECT_FLAG = /^--(?:(?:select|ignore)-?projects|projects)(?:=|$)/i;

export function fromJest(results: JestResults, folder: string, { shard }: JestConfig): TestRun {
  const byFile = groupBy(collectFromFiles(folder), ({ testPath }) => testPath);
  const run: TestRun = { ...emptyRun(), shard: shard && { index: shard.shardIndex, count: shard.shardCount } };
  // Shards and bail may also part the projects of one file, so that only some of them ran it.
  const allProjects = !shard && !process.argv.some((argument) => PROJECT_FLAG.test(argument));
  const stoppedEarly = results.testResults.length < results.numTotalTestSuites;
  for (const [path, files] of groupBy(results.testResults, ({ testFilePath }) => testFilePath)) {
    const tests = files.flatMap(({ testResults }) => testResults);
    const byName = groupBy(tests, ({ fullName }): string | null => fullName);
    const posted = byFile.get(path) ?? [];
    for (const entries of groupBy(posted, ({ project, testName }) => JSON.stringify([project, testName])).values()) {
      // Results name neither their project nor which of two equal titles they have, so then the entries must tell.
      const named = byName.get(entries[0]!.testName) ?? [];
      const tries = new Set(named.map(({ invocations = 1 }) => Math.max(0, invocations - 1)));
      const retry = tries.size === 1 ? [...tries][0]! : entries.reduce((most, entry) => Math.max(most, entry.retry), 0);
      addTest(run, entries, { retry, passed: named.length > 0 && named.every(({ status }) => status === 'passed') });
    }

    const allRan = tests.length > 0 && tests.every(({ status, failing }) => status === 'passed' && !failing);
    if (!allProjects || stoppedEarly || !allRan || files.some(({ testExecError }) => testExecError)) continue;
    // Jest 29 does not say that a test was meant to fail, and such a test may stop before its matcher.
    if (mayMention(path, '.failing')) continue;
    for (const project of new Set(posted.length > 0 ? posted.map((entry) => entry.project) : ['']))
      run.complete.push({ path, project, tests: tests.map(({ fullName }) => fullName) });
  }
  return run;
}
