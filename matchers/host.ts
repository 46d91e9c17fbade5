import type { Outcome } from '../src/check/outcome.js';
import type { UpdateMode } from '../src/check/policy.js';

export interface RunningTest {
  /** The titles of its blocks and its own, joined by spaces in every runner, so that goldens survive a switch. */
  name: string;
  /** Tells it from another test of the same name in its file. */
  id: string;
  /** Changes with each retry and repeat. */
  attempt: number;
  line?: number;
}

/** The counters in a runner's snapshot summary. */
export type Tally = 'added' | 'updated' | 'matched' | 'unmatched';

/** All that a matcher needs of a runner, for one call. */
export interface Host {
  /** The absolute path of the test file. */
  file?: string;
  project?: string;
  /** The test, or why it is not known. */
  test: RunningTest | string;
  /** The same object for all calls in one run of one test file. */
  fileRun: object;
  /** Set where the tests of one file run in several workers: each test then counts as a file of its own. */
  runsAlone?: boolean;
  /** Equal in all workers of one runner. */
  runner: string;
  update: UpdateMode;
  /** `.not` and `expect.poll`, which make no sense for a golden. */
  modifier?: 'not' | 'poll';
  /** The command that re-records, given the test file as a shell word. */
  updateCommand(file: string): string;
  /** Hands an outcome to the runner's summary and to our reporter. `root` is the root of its project. */
  report(outcome: Outcome, root: string): void;
  /** Shows a file with the test, where the runner can. */
  attach?(label: string, path: string): void | Promise<unknown>;
  /** Has the runner call `check` when the test ends; it throws if a call was not awaited. */
  atTestEnd(check: () => void): void;
}

export interface MatcherResult {
  pass: boolean;
  message: () => string;
}

export function tallyOf({ status, golden }: Outcome): Tally | undefined {
  if (golden === null) return undefined;
  return status === 'written'
    ? 'added'
    : status === 'updated'
      ? 'updated'
      : status === 'passed'
        ? 'matched'
        : 'unmatched';
}

const isOn = (value: string | undefined): boolean => value !== undefined && !/^(?:|0|false)$/i.test(value);

/** The runner's mode, unless RENDERLOOP_UPDATE asks for more. With no runner to ask, CI decides. */
export function updateMode(runnerMode: unknown = isOn(process.env.CI) ? 'none' : 'new'): UpdateMode {
  if (isOn(process.env.RENDERLOOP_UPDATE)) return 'all';
  return runnerMode === 'all' || runnerMode === 'new' ? runnerMode : 'none';
}

/** The process id of the runner: this process, or its parent if this is a worker. */
export function runnerId(isWorker: boolean): string {
  return String(isWorker ? process.ppid : process.pid);
}
