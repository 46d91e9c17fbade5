import type { MaybePromise } from '../base/maybe-promise.js';
import type { Cause } from '../diff/causes/cause.js';
import type { PageView } from '../diff/draw/page-view.js';
import type { Limits, Rules } from '../page/tree/rules.js';
import type { Outcome } from './outcome.js';
import type { Target } from './policy.js';

/** What a comparison found, in the keys of an outcome. */
export type Findings = Partial<
  Pick<Outcome, 'reason' | 'causes' | 'changes' | 'changeCount' | 'diff' | 'diffCut' | 'hints' | 'hasNoise' | 'image'> &
    Pick<Outcome, 'styles' | 'appliedStyles'>
>;

export interface Verdict extends Findings {
  matches: boolean;
  /** It matches, yet an update should write it again. */
  outdated?: boolean;
  /** Why a match proves less than it should. */
  warning?: string;
  diffPicture?: Uint8Array;
  /** What was received is kept to be looked at, and must not become a golden. */
  blank?: boolean;
}

/** A golden as it is stored. `path` is what messages call it. */
export interface GoldenFile {
  path: string;
  bytes: Buffer;
}

/** The two sides of one outcome, as far as they are at hand. */
export interface Contents {
  before?: Buffer;
  after?: Buffer;
  diffPicture?: Uint8Array;
}

export interface ViewOptions {
  limits?: Limits;
  /** The sides are two versions of a golden, so that what a new mask hides shows as a change. */
  asStored: boolean;
}

/** The texts by which a golden is known under a new name. Those that other goldens have too are set aside later. */
export interface OwnContent {
  headings: string[];
  pieces: string[];
}

/** What a golden would hold, and the end of its file name. */
export interface Recording {
  content: string | Uint8Array;
  extension: string;
  /** Such as `chromium-linux`, where each platform needs a golden of its own. */
  platform?: string;
}

/** A failure of which some causes are to be accepted. */
export interface PartialInput {
  /** The golden as the check read it, before any cause was applied. */
  golden: GoldenFile;
  received: Buffer;
  /** The keys of all causes to apply, with those that were applied earlier. */
  keys: string[];
  /** The failure as it stands, without the causes that were applied earlier. */
  outcome: Outcome;
  limits?: Limits;
}

/** A golden with some causes applied, and what is left of its failure. */
export interface PartialGolden {
  content: string | Uint8Array;
  findings: Findings;
}

/** All that is particular to one kind of golden. `Actual` is what a check compares with it. */
export interface GoldenKind<Actual = never> {
  name: Outcome['kind'];
  extensions: string[];
  /** Text is the same with any line endings, and reports show it as a diff. */
  isText: boolean;
  /** `describe` leaves nothing for a diff to add, so a failure prints none. */
  describesAll?: boolean;
  /** Whether a check could have written these bytes. No other file is ever deleted. */
  isGolden(bytes: Buffer): boolean;
  /** The rules that a golden says it was recorded with. */
  recordedRules?(bytes: Buffer): Rules | undefined;

  record(actual: Actual): Recording;
  /** What the user should know before this content is committed. `accept` has only the content. */
  warningsFor?(content: string | Uint8Array, actual?: Actual): string[];
  /** With no golden it only gives hints, or throws for what must not be recorded. */
  compare(actual: Actual, golden: GoldenFile | null, target: Target): MaybePromise<Verdict>;
  /** Two versions of one golden. Any difference counts: the file was replaced, and a reviewer decides. */
  compareVersions(
    versions: [before: GoldenFile, after: GoldenFile],
    options: { limits?: Limits; withPicture: boolean },
  ): MaybePromise<Findings & Pick<Verdict, 'diffPicture'>>;

  /** The first line of a failure. */
  headline(outcome: Outcome): string;
  /** What differs, in at most about `limit` lines. */
  describe(outcome: Outcome, limit: number): string[];
  /** Outcomes with equal causes are one group. */
  causes(outcome: Outcome): Cause[];
  /** For a kind whose outcomes have several causes. Answers why not, if they cannot be applied alone. */
  applyCauses?(input: PartialInput): PartialGolden | string;
  /** A data URL, for a kind that reports show as a picture. */
  picture?(bytes: Uint8Array): string;
  /** For a kind that reports draw as a page. */
  pageView?(contents: Contents, options: ViewOptions): PageView | undefined;
  /** A few words that say what a new or removed golden shows. */
  gist?(bytes: Buffer): string;
  /** Without it, only an unchanged golden is known under a new name. */
  ownContent?(bytes: Buffer, rules: Rules): OwnContent;
}
