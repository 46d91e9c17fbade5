/** A difference in the JSON shape of RenderLoop (PHP). */
import { type Change, publicChange } from '../diff/match/change.js';
import { placedChange } from '../diff/describe/describe.js';
import type { Explanation } from '../diff/describe/explain.js';
import { inReadingOrder } from '../diff/describe/page-causes.js';
import { HEAD_LINES } from '../diff/match/unified-diff.js';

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
  const counts = { '+': 0, '-': 0, '@': 0, ' ': 0 };
  const tags = new Set<string>();
  let [read, withinHunks] = [0, 0];
  for (const line of diff) {
    const sign = read++ < HEAD_LINES ? ' ' : (line[0] as keyof typeof counts);
    counts[sign]++;
    if (counts['@'] <= maxHunks) withinHunks = read;
    if (sign !== '+' && sign !== '-') continue;
    for (const [, name] of line.matchAll(/<\/?([a-z][^\s/>]*)/gi)) tags.add(name!.toLowerCase());
  }
  const shown = Math.min(withinHunks, HEAD_LINES + maxHunks * LINES_PER_HUNK);
  const kept = inReadingOrder(changes).slice(0, Math.max(MIN_CHANGES, maxHunks * CHANGES_PER_HUNK));
  const summary: DiffSummary = {
    lines_added: counts['+'],
    lines_removed: counts['-'],
    hunks: counts['@'],
    truncated: shown < diff.lineCount,
    tags_touched: [...tags].sort(),
    changes: kept.map(placedChange).map(publicChange),
    ...(kept.length < changes.length && { changes_omitted: changes.length - kept.length }),
  };
  return { summary, diff: diff.text(shown) };
}
