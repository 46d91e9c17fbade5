/** A difference in the JSON shape of RenderLoop (PHP). */
import { type Change, publicChange } from '../diff/match/change.js';
import { placedChange } from '../diff/describe/describe.js';
import type { Explanation } from '../diff/describe/explain.js';
import { inReadingOrder } from '../diff/describe/page-causes.js';
import { hunksOf } from './diff-text.js';

export const DEFAULT_MAX_HUNKS = 40;
/** One hunk can be the whole page, so a count of hunks alone bounds nothing. */
const LINES_PER_HUNK = 50;
const CHANGES_PER_HUNK = 5;
const MIN_CHANGES = 200;

export interface DiffSummary {
  lines_added: number;
  lines_removed: number;
  hunks: number;
  truncated: boolean;
  tags_touched: string[];
  changes: Change[];
  /** Present when `changes` was cut. */
  changes_omitted?: number;
}

/** The counters cover the whole diff, also when its text is cut. */
export function summarize(
  { changes, diff }: Pick<Explanation, 'changes' | 'diff'>,
  maxHunks: number,
): { summary: DiffSummary; diff: string } {
  const hunks = hunksOf(diff);
  const changed = hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== ' '));
  const added = changed.filter((line) => line[0] === '+').length;
  const tags = new Set<string>();
  for (const line of changed)
    for (const [, name] of line.matchAll(/<\/?([a-z][^\s/>]*)/gi)) tags.add(name!.toLowerCase());
  const lines = hunks.slice(0, maxHunks).flatMap(({ header, lines: body }) => [header, ...body]);
  const shown = diff && [...diff.split('\n', 2), ...lines.slice(0, maxHunks * LINES_PER_HUNK)].join('\n');
  const kept = inReadingOrder(changes).slice(0, Math.max(MIN_CHANGES, maxHunks * CHANGES_PER_HUNK));
  const summary: DiffSummary = {
    lines_added: added,
    lines_removed: changed.length - added,
    hunks: hunks.length,
    truncated: shown.length < diff.length,
    tags_touched: [...tags].sort(),
    changes: kept.map(placedChange).map(publicChange),
    ...(kept.length < changes.length && { changes_omitted: changes.length - kept.length }),
  };
  return { summary, diff: shown };
}
