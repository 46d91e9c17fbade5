/** The one file that touches Jest's private members. Each is looked for before it is used. */
import type { RunningTest } from '../src/operations/check/request.js';
import { postToFile } from '../src/store/runs/run-channel.js';
import { type Host, type Tally, tallyOf } from './core/host.js';
import { postedRoot, runFolder, runnerId, updateMode } from './runner-process.js';

interface Entry {
  type: 'test' | 'describeBlock';
  name: string;
  parent?: Entry;
  children?: Entry[];
  concurrent?: boolean;
  failing?: boolean;
  invocations?: number;
  errors?: unknown[];
}

interface Circus {
  currentlyRunningTest?: Entry | null;
  rootDescribeBlock: Entry;
}

export interface JestState {
  isNot?: boolean;
  testPath?: string;
  currentTestName?: string;
  currentConcurrentTestName?(): string | undefined;
  currentTestIdentity?(): Entry | undefined;
  snapshotState?: Record<Tally, number> & {
    _updateSnapshot?: string;
    _incrementSnapshotCount?(tally: Tally, identity: unknown): void;
  };
}

const ids = new Map<Entry, number>();
const outsideJest = {};

/** Jest keeps its tests under a symbol of the global object. Before 30.5 that is the only way to tell them apart. */
function circus(): Circus | undefined {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'JEST_STATE_SYMBOL');
  return key && (globalThis as unknown as Record<symbol, Circus>)[key];
}

function fullName({ name, parent }: Entry): string {
  return parent?.parent ? `${fullName(parent)} ${name}` : name;
}

function testsBelow(block: Entry): Entry[] {
  return block.children?.flatMap(testsBelow) ?? [block];
}

function runningEntry(state: JestState, run: Circus): Entry | string {
  const identity = state.currentTestIdentity?.();
  if (identity?.type === 'test') return identity;
  const name = state.currentConcurrentTestName?.();
  const named =
    name === undefined
      ? []
      : testsBelow(run.rootDescribeBlock).filter((entry) => entry.concurrent && fullName(entry) === name);
  if (named.length > 1) return 'two concurrent tests have the same title';
  return named[0] ?? run.currentlyRunningTest ?? 'no test is running';
}

function runningTest(entry: Entry | string | undefined, { currentTestName }: JestState): RunningTest | string {
  if (typeof entry === 'string') return entry;
  // With no runner, a name can come from expect.setState.
  if (!entry && currentTestName) return { name: currentTestName, id: currentTestName, attempt: 0 };
  if (!entry) return 'no test runner says which test this is';
  if (!ids.has(entry)) ids.set(entry, ids.size);
  // Jest 29 starts a concurrent test before it counts the invocation.
  return { name: fullName(entry), id: String(ids.get(entry)), attempt: Math.max(1, entry.invocations ?? 1) };
}

/** `watch` takes the check for a forgotten await, and whether the test's own afterEach will run. */
export function jestHost(state: JestState, watch: (check: () => void, hasHooks: boolean) => void): Host {
  const { snapshotState, testPath } = state;
  const run = circus();
  const found = run && runningEntry(state, run);
  const entry = typeof found === 'object' ? found : undefined;
  const test = runningTest(found, state);
  const project = (globalThis as { RENDERLOOP_PROJECT?: string }).RENDERLOOP_PROJECT ?? '';
  const identity = state.currentTestIdentity?.();
  const count = (tally: Tally): void => {
    if (snapshotState?._incrementSnapshotCount) snapshotState._incrementSnapshotCount(tally, identity);
    else if (snapshotState) snapshotState[tally]++;
  };
  const atTestEnd = (check: () => void): void => watch(check, entry !== undefined && !entry.concurrent);
  return {
    site: {
      file: testPath,
      project,
      test,
      runner: runnerId(process.connected === true || process.env.NODE_TEST_CONTEXT !== undefined),
      update: entry?.failing ? 'none' : updateMode(snapshotState && (snapshotState._updateSnapshot ?? 'none')),
      modifier: state.isNot ? 'not' : undefined,
    },
    fileRun: snapshotState ?? outsideJest,
    report(outcome, root) {
      const tally = entry?.failing ? undefined : tallyOf(outcome);
      // One counted mismatch fails the whole run, also when the test caught it.
      if (tally === 'unmatched' && entry) atTestEnd(() => (entry.errors?.length === 0 ? undefined : count(tally)));
      else if (tally) count(tally);
      const [testName, retry] = typeof test === 'string' ? [null, 0] : [test.name, test.attempt - 1];
      if (!runFolder || !testPath) return;
      postToFile(runFolder, { outcome, root: postedRoot(root), retry, testPath, project, testName });
    },
    atTestEnd,
  };
}
