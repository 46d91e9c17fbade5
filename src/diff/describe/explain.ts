import type { View } from '../../page/view/view.js';
import type { Edit, PlacedChange } from '../match/change.js';
import { matchTrees } from '../match/match-trees.js';
import { unifiedDiff } from '../match/unified-diff.js';
import { describeEdits } from './describe.js';
import { markKnockOn } from './knock-on.js';
import { maskHints } from './mask-hints.js';

/** A difference with all that a message needs. */
export interface Explanation {
  changes: PlacedChange[];
  diff: string;
  suggestedMasks: string[];
  note?: string;
}

const COARSE =
  'The pages differ too much to match every element within the work budget, so some were paired by position.';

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
  const explanation: Explanation = { changes, diff, suggestedMasks: maskHints(edits, views[1]) };
  if (coarse) explanation.note = COARSE;
  return explanation;
}

export function explain(before: View, after: View): Explanation {
  if (before.text === after.text) return { changes: [], diff: '', suggestedMasks: [] };
  return explainEdits(
    matchTrees(before.document, after.document),
    [before, after],
    unifiedDiff(before.text, after.text),
  );
}
