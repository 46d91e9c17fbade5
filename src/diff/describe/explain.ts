import type { Page } from '../../page/input.js';
import { type Rules, mergeRules } from '../../page/tree/rules.js';
import { type View, isEmpty, nonEmpty, viewOf } from '../../page/view.js';
import { type Change, type Edit, type PlacedChange, publicChange } from '../match/change.js';
import { describeEdits } from './describe.js';
import { markKnockOn } from './knock-on.js';
import { matchTrees } from '../match/match-trees.js';
import { suggestMasks } from './noise.js';
import { unifiedDiff } from '../match/unified-diff.js';

export interface Comparison {
  identical: boolean;
  /** Never empty when the pages differ. */
  changes: Change[];
  /** A unified diff of the canonical texts. Empty when they are equal. */
  diff: string;
  /** Present when a limit made `changes` coarser than usual. */
  note?: string;
}

/** A difference with all that a message needs. */
export interface Explanation {
  changes: PlacedChange[];
  diff: string;
  suggestedMasks: string[];
  note?: string;
}

const COARSE =
  'The pages differ too much to match every element within the work budget, so some were paired by position.';

/** Both sides under the same rules, whatever a golden among them was recorded with. */
export function viewsOf(before: unknown, after: unknown, given?: Rules): [View, View] {
  const rules = mergeRules({ builtInMasks: true }, given);
  const old = viewOf(before, rules);
  return [old, after === before ? old : viewOf(after, rules)];
}

/** The last resort, which keeps the list from being empty: the lines that differ, as one change. */
function wholePageChange(diff: string): PlacedChange {
  const side = (sign: string): string =>
    diff
      .split('\n')
      .slice(2)
      .filter((line) => line.startsWith(sign))
      .map((line) => line.slice(1))
      .join('\n');
  return { kind: 'text', selector: 'html', context: null, before: side('-'), after: side('+'), place: 'html' };
}

/** Describes edits between two views, given a diff that is not empty. */
export function explainEdits(
  { edits, coarse }: { edits: Edit[]; coarse: boolean },
  views: [View, View],
  diff: string,
): Explanation {
  const changes = edits.length > 0 ? markKnockOn(describeEdits(edits, ...views)) : [wholePageChange(diff)];
  return { changes, diff, suggestedMasks: suggestMasks(edits, views[1]), ...(coarse && { note: COARSE }) };
}

export function explain(before: View, after: View): Explanation {
  if (before.text === after.text) return { changes: [], diff: '', suggestedMasks: [] };
  return explainEdits(
    matchTrees(before.document, after.document),
    [before, after],
    unifiedDiff(before.text, after.text),
  );
}

/**
 * What changed between two pages.
 * @example compare('<p class="price">$5</p>', '<p class="price">$6</p>').changes[0].selector // 'p.price'
 */
export function compare(before: Page, after: Page, rules?: Rules): Comparison {
  const [old, now] = viewsOf(before, after, rules);
  // A page that became empty is a difference. Two empty pages would be a pass that examined nothing.
  if (isEmpty(old)) nonEmpty(now);
  const { changes, diff, note } = explain(old, now);
  return { identical: diff === '', changes: changes.map(publicChange), diff, ...(note && { note }) };
}
