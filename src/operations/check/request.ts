/** What a matcher asks and what it is answered. Both are JSON, so the matcher need not run where the files are. */
import type { Outcome } from '../../check/outcome.js';
import type { UpdateMode } from '../../check/policy.js';
import type { CaseCheck } from '../../suite/browser-keys.js';
import type { AddedMask } from '../../suite/manifest-masks.js';

export type MatcherName = 'toMatchGolden' | 'toChangeOnlyWithin' | 'toMatchGoldenScreenshot' | 'toMatchGoldenStyles';

export interface RunningTest {
  /** The titles of its blocks and its own, joined by spaces in every runner, so that goldens survive a switch. */
  name: string;
  /** Tells it from another test of the same name in its file. */
  id: string;
  /** Changes with each retry and repeat. */
  attempt: number;
  line?: number;
}

/** Where a matcher was called. */
export interface CallSite {
  /** The absolute path of the test file. */
  file?: string;
  project?: string;
  /** The test, or why it is not known. */
  test: RunningTest | string;
  /** Set where the tests of one file run in several workers: each test then counts as a file of its own. */
  runsAlone?: boolean;
  /** Equal in all workers of one runner. */
  runner: string;
  update: UpdateMode;
  /** `.not` and `expect.poll`, which make no sense for a golden. */
  modifier?: 'not' | 'poll';
}

/** A value under test. `handle` is the index of one that JSON cannot hold, such as bytes or a browser page. */
export type SentValue = { text: string } | { dom: string } | { url: string } | { handle: number };

/** An element in place of a selector: a driver's locator or handle, or a DOM element that the page's markup marks. */
export type SentElement = { role: 'scope' | 'allow' | 'mask' } & (
  { handle: number } | { label: string; gone?: { name: string; text: string } }
);

export interface SuiteCaseRequest {
  /** An absolute path. */
  manifest: string;
  id: string;
  check: CaseCheck;
  options: { concurrency?: number; interval?: number; timeout?: number; cookieName?: string };
}

/** Names, selectors and options are as the user gave them. The check validates them. */
export interface CheckRequest extends CallSite {
  matcher: MatcherName;
  received: SentValue | { suiteCase: SuiteCaseRequest };
  /** The option `before`. `received` says that it is that very value. */
  before?: SentValue | 'received';
  /** It is a DocumentFragment, as Testing Library's `asFragment()` makes one. */
  beforeIsFragment?: boolean;
  /** For a scope with styles whose page was sent as markup: the handles of its live node, and of the marked elements. */
  live?: { handle: number; marks: { handle: number; attribute: string }[] };
  name?: unknown;
  selectors?: unknown;
  options?: unknown;
  /** Taken out of `selectors` and `options`. */
  elements?: SentElement[];
  /** Why the check must not be made, where only the live values show that. */
  refusal?: string;
  /** The number that a golden named after the test would get. */
  call: number;
  /** The number of the last such golden that failed in this try at the test. */
  failedCall?: number;
}

export interface CheckResponse {
  outcome: Outcome;
  /** The project root, where the paths of the outcome start. */
  root: string;
  /** The check could not be made, and the outcome's reason is all there is to say. */
  refused?: boolean;
  /** The number that the golden got, if it is named after the test. */
  call?: number;
  /** What calibration added to a suite's manifest, each with the case or the suite that got it. */
  masksAdded?: (AddedMask & { to: string })[];
}

/** What goes beside a request, and cannot be JSON. */
export interface Attachments {
  handles: unknown[];
  /** Aborted when the test has ended without awaiting the check. */
  signal: Pick<AbortSignal, 'aborted' | 'reason'>;
}
