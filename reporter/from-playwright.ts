import { isAbsolute } from 'node:path';
import { groupBy } from '../src/base/group-by.js';
import type { CompleteFile } from '../src/store/goldens/unused.js';
import { CHANNEL, IGNORED_MARK, type Posted } from '../src/store/runs/run-channel.js';
import { mayMention } from './test-file.js';
import { type TestRun, addTest, emptyRun } from './test-run.js';

interface Filters {
  grep?: RegExp | RegExp[];
  grepInvert?: RegExp | RegExp[] | null;
}

interface Suite {
  type: string;
  location?: { file: string };
  parent?: Suite;
  project(): (Filters & { name: string }) | undefined;
}

interface TestCase {
  expectedStatus: string;
  location: { file: string };
  parent: Suite;
  titlePath(): string[];
  results: { retry: number; status: string; attachments: { name: string; body?: Buffer }[] }[];
}

export interface PlaywrightPlan {
  config: Filters & { shard: { current: number; total: number } | null; reporter: [name: string][] };
  suite: { allTests(): TestCase[] };
  /** The tests as our reporter first saw them, if this Playwright lets reporters exclude some. */
  offered?: TestCase[];
}

/** Playwright leaves filtered tests out of its plan with no trace, so only a plain command line proves a file whole. */
const HARMLESS_FLAG =
  /^(?:-[cju]|--(?:config|workers|project|reporter|retries|timeout|headed|trace|quiet|update-snapshots|forbid-only|fully-parallel))(?:=|$)/;

const OUR_REPORTER = /render-loop[/\\]dist[/\\](?:cjs|esm)[/\\]reporter\.js$/;

function filters({ grep = /.*/, grepInvert }: Filters): boolean {
  return String(grep) !== '/.*/' || Boolean(grepInvert);
}

/** Tests declared in a shared module keep their goldens under its name, whichever spec files of many have run. */
function inOwnFile({ parent, location }: TestCase): boolean {
  let suite: Suite | undefined = parent;
  while (suite && suite.type !== 'file') suite = suite.parent;
  return suite?.location?.file === location.file;
}

/** A reporter that is asked before ours may have excluded tests, and that leaves no trace either. */
function mayHaveLostTests({ config, offered }: PlaywrightPlan): boolean {
  const first = config.reporter.find(([name]) => isAbsolute(name))?.[0] ?? '';
  return offered !== undefined && !OUR_REPORTER.test(first);
}

function ranWhole(test: TestCase): boolean {
  const last = test.results.at(-1);
  if (last?.status !== 'passed' || last.attachments.some(({ name }) => name === IGNORED_MARK)) return false;
  return inOwnFile(test) && !filters(test.parent.project() ?? {});
}

function completeFiles(plan: PlaywrightPlan): CompleteFile[] {
  const { config, suite, offered = [] } = plan;
  const [command, ...args] = process.argv.slice(2);
  const plain =
    command === 'test' &&
    !process.env.PWTEST_WATCH &&
    args.every((arg) => (arg.startsWith('-') ? HARMLESS_FLAG.test(arg) : !/:\d+$/.test(arg)));
  if (!plain || config.shard || filters(config) || mayHaveLostTests(plan)) return [];

  const planned = new Set(suite.allTests());
  const parted = new Set(offered.filter((test) => !planned.has(test)).map(({ location }) => location.file));
  const projectOf = (test: TestCase): string => test.parent.project()?.name ?? '';
  const byFile = groupBy([...planned], (test) => `${projectOf(test)} ${test.location.file}`);
  return [...byFile.values()].flatMap((tests) => {
    const path = tests[0]!.location.file;
    if (parted.has(path) || !tests.every(ranWhole) || mayMention(path, '.only')) return [];
    // A path of titles starts with those of the root, the project and the file.
    return { path, project: projectOf(tests[0]!), tests: tests.map((test) => test.titlePath().slice(3).join(' ')) };
  });
}

export function fromPlaywright(plan: PlaywrightPlan): TestRun {
  const { shard } = plan.config;
  const run = emptyRun();
  for (const test of plan.suite.allTests()) {
    const last = test.results.at(-1);
    const entries = test.results
      .flatMap(({ attachments }) => attachments)
      .flatMap(({ name, body }) => (name === CHANNEL && body ? (JSON.parse(body.toString()) as Posted) : []));
    if (last) addTest(run, entries, { retry: last.retry, passed: last.status === test.expectedStatus });
  }
  return {
    ...run,
    complete: completeFiles(plan),
    shard: shard ? { index: shard.current, count: shard.total } : undefined,
  };
}
