import type { MaybePromise } from '../../src/base/maybe-promise.js';
import type { Outcome, Status } from '../../src/check/outcome.js';
import type {
  Attachments,
  CallSite,
  CheckRequest,
  CheckResponse,
  MatcherName,
} from '../../src/operations/check/request.js';

/** The counters in a runner's snapshot summary. */
export type Tally = 'added' | 'updated' | 'matched' | 'unmatched';

/** All that a matcher needs of a runner, for one call. */
export interface Host {
  site: CallSite;
  /** The same object for all calls in one run of one test file. */
  fileRun: object;
  /** Hands an outcome to the runner's summary and to our reporter. `root` is the root of its project. */
  report(outcome: Outcome, root: string): void;
  /** Shows a file with the test, where the runner can. */
  attach?(label: string, path: string): void | Promise<unknown>;
  /** Has the runner call `check` when the test ends; it throws if a call was not awaited. */
  atTestEnd(check: () => void): void;
}

/** A check's response, with what the runner shows of it. */
export interface CheckReply extends CheckResponse {
  /** Empty unless the check failed. */
  message: string;
  /** The paths of pictures to show with the test, by their labels. */
  pictures: Record<string, string>;
}

/** Carries a request to where the files are. */
export type Checker = (
  host: Pick<Host, 'site' | 'fileRun'>,
  request: CheckRequest,
  attachments: Attachments & { signal: { onAbort(listener: () => void): void } },
) => MaybePromise<CheckReply>;

export type Given = [received: unknown, first: unknown, second: unknown];

/** Replaces the values that only one runner knows, such as its locators. An error of ours fails the check. */
export type Resolver = (matcher: MatcherName, given: Given) => MaybePromise<Given>;

export interface MatcherResult {
  pass: boolean;
  message: () => string;
}

const TALLIES: Record<Status, Tally> = {
  written: 'added',
  updated: 'updated',
  passed: 'matched',
  failed: 'unmatched',
  missing: 'unmatched',
};

export function tallyOf({ status, golden }: Outcome): Tally | undefined {
  return golden === null ? undefined : TALLIES[status];
}
