import { detached } from '../base/detached.js';
import { digest } from '../base/digest.js';
import { groupBy } from '../base/group-by.js';
import type { Cause } from '../diff/causes/cause.js';
import type { PlacedChange } from '../diff/match/change.js';
import { type Described, placedChange } from '../diff/describe/describe.js';
import type { Explanation } from '../diff/describe/explain.js';
import { MAX_CAUSES, inReadingOrder } from '../diff/describe/page-causes.js';
import type { UnifiedDiff } from '../diff/match/unified-diff.js';
import type { Box, Size } from '../image/geometry.js';
import type { FoundCause } from '../style/causes.js';

/** Outcomes cross process borders by the thousand, so each carries only so much of a huge difference. */
const MAX_CHANGES = MAX_CAUSES;
const MAX_DIFF_LINES = 2000;

export const OUTCOME_KINDS = ['html', 'scope', 'screenshot', 'styles'] as const;

export type Status = 'passed' | 'written' | 'updated' | 'failed' | 'missing';

export interface ImageDifference {
  rmse: number;
  localRmse: number;
  exceeded: { limit: string; score: number; allowed: number }[];
  regions: Box[];
  /** For a live page, the element at each region. */
  elements: (string | null)[];
  sizes: [before: Size, after: Size];
}

/** Who made a check. */
export interface Origin {
  test?: { file: string; name: string; line?: number; project?: string };
  /** The manifest, for a case of a suite. */
  suite?: string;
}

/** The result of one check, as plain JSON. Paths start at the project root and use forward slashes. */
export interface Outcome extends Origin {
  kind: (typeof OUTCOME_KINDS)[number];
  status: Status;
  /** The golden's name, such as `shop/catalog`, or the test's when there is no golden. */
  name: string;
  golden: string | null;
  /** Why it failed, when the changes do not say it all. */
  reason?: string;
  /** The edits behind the changes. They count all of them, however many are listed. */
  causes?: Cause[];
  /** In reading order, with at least one of each cause. There may be more: see `changeCount`. */
  changes: PlacedChange[];
  changeCount: number;
  diff: string;
  /** How many lines were cut from the end of `diff`. */
  diffCut: number;
  /** Stands for a `diff` that was left in its note, to spare memory. It is never stored. */
  diffDigest?: string;
  hints: string[];
  /** Some of the changes look like noise. */
  hasNoise?: boolean;
  image?: ImageDifference;
  /** The causes of changed styles. A screenshot has these and `causes` from the other goldens of its page. */
  styles?: FoundCause[];
  /** The signatures of the style edits that were accepted already. */
  appliedStyles?: string[];
  /** Where the received output waits to be accepted, with the old image and the diff picture. */
  pending?: { received: string; before?: string; diff?: string };
  /** Tells that output from any other: when its check ran, in Unix milliseconds, and a digest. */
  stamp?: { at: number; digest: string };
  /** Its received output was thrown away. It counts as failed until the next run. */
  rejected?: boolean;
}

/** Equal for the checks of one test in every run. Undefined where the test is not known. */
export function testKey({ test }: Origin): string | undefined {
  return test && JSON.stringify([test.file, test.project ?? '', test.name]);
}

export function isFailure({ status }: Outcome): boolean {
  return status === 'failed' || status === 'missing';
}

export function plainOutcome(identity: Pick<Outcome, 'kind' | 'name' | 'golden'>, status: Status): Outcome {
  return { ...identity, status, changes: [], changeCount: 0, diff: '', diffCut: 0, hints: [] };
}

/** A check that could not be made is a failure too. */
export function refusedOutcome(identity: Pick<Outcome, 'kind' | 'name'>, reason: string): Outcome {
  return { ...plainOutcome({ ...identity, golden: null }, 'failed'), reason };
}

/** Equal for two outcomes that found the same in the same golden, whichever test they came from. */
export function findingKey({ golden, kind, status, reason, diff, diffDigest = digest(diff), image }: Outcome): string {
  return JSON.stringify([
    golden,
    kind,
    status,
    reason,
    diffDigest,
    image?.rmse,
    image?.localRmse,
    image?.regions.length,
  ]);
}

export function withoutDiff(outcome: Outcome): Outcome {
  return { ...outcome, diff: '', diffDigest: outcome.diffDigest ?? digest(outcome.diff) };
}

export function firstOfEachCause<T extends Pick<PlacedChange, 'cause'>>(changes: T[]): T[] {
  return [...groupBy(changes, ({ cause }) => cause).values()].map(([first]) => first!);
}

/** Enough to group an outcome, and to find its note again. */
export function causesOnly(outcome: Outcome): Outcome {
  return { ...withoutDiff(outcome), changes: firstOfEachCause(outcome.changes) };
}

export function cappedDiff(diff: UnifiedDiff, maxLines: number = MAX_DIFF_LINES): Pick<Outcome, 'diff' | 'diffCut'> {
  return { diff: diff.text(maxLines), diffCut: Math.max(0, diff.lineCount - maxLines) };
}

function cappedChanges(changes: Described[], maxChanges: number): PlacedChange[] {
  const ordered = inReadingOrder(changes);
  const kept = new Set(firstOfEachCause(ordered));
  for (const change of ordered) if (kept.size < maxChanges) kept.add(change);
  return ordered.filter((change) => kept.has(change)).map(placedChange);
}

/** The parts of an outcome that tell a difference. However few changes it may list, it has one of each cause. */
export function differenceOf(
  { changes, causes, diff, suggestedMasks, note }: Explanation,
  most: { changes: number; lines: number } = { changes: MAX_CHANGES, lines: MAX_DIFF_LINES },
): Pick<Outcome, 'causes' | 'changes' | 'changeCount' | 'diff' | 'diffCut' | 'hints' | 'hasNoise'> {
  const hints = note ? [note] : [];
  if (suggestedMasks.length > 0) hints.push(`If this is noise, hide it with mask: ${JSON.stringify(suggestedMasks)}`);
  return detached({
    causes,
    changes: cappedChanges(changes, most.changes),
    changeCount: changes.length,
    ...cappedDiff(diff, most.lines),
    hints,
    hasNoise: suggestedMasks.length > 0 || undefined,
  });
}
