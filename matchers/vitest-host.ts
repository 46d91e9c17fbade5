/** The one file that touches Vitest's private members. Each is looked for before it is used. */
import type { UpdateMode } from '../src/check/policy.js';
import type { CallSite, RunningTest } from '../src/operations/check/request.js';
import { CHANNEL, type Posted } from '../src/store/runs/posted.js';
import { type Host, type Tally, tallyOf } from './core/host.js';

interface Holder {
  meta: { [CHANNEL]?: Posted[] };
}

interface Suite {
  name: string;
  suite?: Suite;
  filepath?: string;
}

interface File extends Holder {
  filepath: string;
  projectName?: string;
}

export interface Task extends Holder, Suite {
  id: string;
  file: File;
  fails?: boolean;
  concurrent?: boolean;
  location?: { line: number };
  result?: { state?: string; retryCount?: number; repeatCount?: number };
  context: {
    _local?: boolean;
    onTestFinished(check: () => void): void;
    annotate?(message: string, attachment: { path: string }): Promise<unknown>;
  };
}

export interface VitestState {
  isNot?: boolean;
  testPath?: string;
  snapshotState?: { snapshotUpdateState?: string; _updateSnapshot?: string } & Partial<
    Record<Tally, { increment?(id: string): void }>
  >;
}

/** What the assertion itself knows: unlike the matcher state, it is right in concurrent tests of every version. */
export interface Flags {
  task?: Task;
  poll: boolean;
}

/** What differs between Node and a browser. */
export interface Platform {
  runner: string;
  updateMode(this: void, runnerMode: string): UpdateMode;
  postedRoot(this: void, root: string): string;
}

interface Worker {
  current?: { file?: File; type?: string };
  config?: { snapshotOptions?: { updateSnapshot?: string } };
}

const outsideAnyFile = {};

function runningTest(task: Task | undefined): RunningTest | string {
  if (!task) return 'no test is running';
  if (task.concurrent && task.context._local === false) {
    return 'the global expect cannot tell concurrent tests apart. Use the one from the test context: async ({ expect }) => …';
  }
  const titles: string[] = [];
  for (let block: Suite | undefined = task; block && !block.filepath; block = block.suite) titles.unshift(block.name);
  const { retryCount = 0, repeatCount = 0 } = task.result ?? {};
  return { name: titles.join(' '), id: task.id, attempt: repeatCount * 1e6 + retryCount, line: task.location?.line };
}

function modifierOf({ isNot }: VitestState, poll: boolean): CallSite['modifier'] {
  if (isNot) return 'not';
  return poll ? 'poll' : undefined;
}

/** `atFileEnd` takes the checks of calls that belong to no test. */
export function vitestHost(
  state: VitestState,
  { task: flagged, poll }: Flags,
  { runner, updateMode, postedRoot, atFileEnd }: Platform & { atFileEnd: (check: () => void) => void },
): Host {
  const worker = (globalThis as { __vitest_worker__?: Worker }).__vitest_worker__;
  const { snapshotState } = state;
  const test = runningTest(flagged);
  const task = typeof test === 'string' ? undefined : flagged;
  const file = flagged?.file ?? worker?.current?.file;
  const mode =
    snapshotState?.snapshotUpdateState ??
    snapshotState?._updateSnapshot ??
    worker?.config?.snapshotOptions?.updateSnapshot;
  const atTestEnd = (check: () => void): void => {
    try {
      if (task) return task.context.onTestFinished(check);
    } catch {
      // Vitest takes no new handler while it runs the ones that it has.
    }
    atFileEnd(check);
  };
  const count = (tally: Tally): void => snapshotState?.[tally]?.increment?.(task?.id ?? '');
  return {
    site: {
      file: file?.filepath ?? state.testPath,
      project: file?.projectName,
      test,
      runner,
      update: task?.fails ? 'none' : updateMode(mode ?? 'none'),
      modifier: modifierOf(state, poll),
    },
    fileRun: file ?? outsideAnyFile,
    report(outcome, root) {
      const tally = task?.fails ? undefined : tallyOf(outcome);
      // A mismatch that the test caught is no failed golden.
      if (tally === 'unmatched' && task) atTestEnd(() => (task.result?.state === 'pass' ? undefined : count(tally)));
      else if (tally) count(tally);
      const meta = (task ?? file)?.meta;
      if (!meta) return;
      meta[CHANNEL] ??= [];
      meta[CHANNEL].push({ outcome, root: postedRoot(root), retry: task?.result?.retryCount ?? 0 });
    },
    async attach(label, path) {
      try {
        await task?.context.annotate?.(label, { path });
      } catch {
        // Vitest takes none after a soft assertion has failed. The message names the pictures too.
      }
    },
    atTestEnd,
  };
}
