import { type PostedInFile, collectFromFiles } from '../src/io/run-channel.js';
import { type Run, lastTry } from './run.js';

export interface JestResults {
  testResults: {
    testFilePath: string;
    testExecError?: unknown;
    testResults: { fullName: string; status: string; invocations?: number; failing?: boolean }[];
  }[];
}

export function fromJest(results: JestResults, folder: string): Run {
  const byFile = new Map<string, PostedInFile[]>();
  for (const entry of collectFromFiles(folder))
    if (!byFile.get(entry.testPath)?.push(entry)) byFile.set(entry.testPath, [entry]);
  const run: Run = { posted: [], complete: [] };
  // Projects may share a test file, and their results do not say which is whose.
  for (const path of new Set(results.testResults.map(({ testFilePath }) => testFilePath))) {
    const files = results.testResults.filter(({ testFilePath }) => testFilePath === path);
    const tests = files.flatMap(({ testResults }) => testResults);
    const tries = new Map<string | null, { retry: number; passed: boolean }>();
    for (const { fullName, status, invocations = 1 } of tests) {
      const earlier = tries.get(fullName);
      if (!earlier || earlier.passed)
        tries.set(fullName, { retry: Math.max(0, invocations - 1), passed: status === 'passed' });
    }
    const posted = byFile.get(path) ?? [];
    for (const entry of posted)
      run.posted.push(...lastTry([entry], tries.get(entry.testName) ?? { retry: entry.retry, passed: false }));

    const allRan = tests.length > 0 && tests.every(({ status, failing }) => status === 'passed' && !failing);
    if (!allRan || files.some(({ testExecError }) => testExecError)) continue;
    for (const project of new Set(posted.length > 0 ? posted.map((entry) => entry.project) : ['']))
      run.complete.push({ path, project });
  }
  return run;
}
