import { checkHeap } from '../../page/tree/memory.js';
import type { View } from '../../page/view/view.js';
import type { Cause } from '../causes/cause.js';
import type { Edit } from '../match/change.js';
import { hasHeapToDescribe, heapToMatch } from '../match/match-views.js';
import { matchTrees } from '../match/match-trees.js';
import { HEAD_LINES, NO_DIFF, UnifiedDiff } from '../match/unified-diff.js';
import { type Described, describeEdits } from './describe.js';
import { givenName } from './element-name.js';
import { knockOnEdits } from './knock-on.js';
import { maskHints } from './mask-hints.js';
import { pageCauses } from './page-causes.js';
import { shortDiff } from './short-diff.js';
import { valueEdit } from './value-edits.js';

/** A difference with all that a message needs. */
export interface Explanation {
  /** They hold on to both pages. `placedChange` makes one that can be kept. */
  changes: Described[];
  causes: Cause[];
  diff: UnifiedDiff;
  suggestedMasks: string[];
  note?: string;
}

type Causes = Pick<Explanation, 'changes' | 'causes'>;

const COARSE =
  'The pages differ too much to match every element within the work budget, so some were paired by position.';

const TOO_MANY = 'The pages differ in too many places to describe each in the memory that Node may use.';

export function noDifference(): Explanation {
  return { changes: [], causes: [], diff: NO_DIFF, suggestedMasks: [] };
}

/** The last resort, which keeps the list from being empty: the lines that differ, as one change. */
function wholePageChange(diff: UnifiedDiff): Causes {
  const lines = [...diff].slice(HEAD_LINES);
  const side = (sign: string): string =>
    lines
      .filter((line) => line.startsWith(sign))
      .map((line) => line.slice(1))
      .join('\n');
  const values = { before: side('-'), after: side('+') };
  const what = valueEdit({ ...values, place: 'html' });
  const name = givenName({ selector: 'html', context: null, place: 'html' });
  return pageCauses([{ kind: 'text', name, ...values, cause: what.key, what, counts: true }]);
}

/** A change for each edit, in their order, and the causes that they belong to. */
export function causesOfEdits(edits: Edit[], [before, after]: [View, View]): Causes {
  const described = describeEdits(edits, [before, after]);
  const knockOn = [...knockOnEdits(edits, [before.document, after.document])];
  const describedAs = new Map(knockOn.length > 0 ? edits.map((edit, index) => [edit, described[index]!]) : []);
  const { changes, causes } = pageCauses(
    described,
    new Map(knockOn.map(([edit, explanation]) => [describedAs.get(edit)!, describedAs.get(explanation)!])),
  );
  const examples = new Map<string, Edit>();
  for (const [index, change] of changes.entries()) {
    if (!change.knockOn && !examples.has(change.cause)) examples.set(change.cause, edits[index]!);
  }
  return { changes, causes: causes.map((cause) => ({ ...cause, lines: shortDiff(examples.get(cause.key)!) })) };
}

/** Describes edits between two views, given a diff that is not empty. */
export function explainEdits(
  { edits, coarse }: { edits: Edit[]; coarse: boolean },
  views: [View, View],
  diff: UnifiedDiff,
): Explanation {
  if (!hasHeapToDescribe(views, edits.length))
    return { ...wholePageChange(diff), diff, suggestedMasks: [], note: TOO_MANY };
  const found = edits.length > 0 ? causesOfEdits(edits, views) : wholePageChange(diff);
  const explanation: Explanation = { ...found, diff, suggestedMasks: maskHints(edits, views[1]) };
  if (coarse) explanation.note = COARSE;
  return explanation;
}

export function explain(before: View, after: View): Explanation {
  if (before.text === after.text) return noDifference();
  checkHeap(heapToMatch([before, after]));
  const { edits, coarse } = matchTrees(before.document, after.document, { editsOnly: true });
  return explainEdits({ edits, coarse }, [before, after], new UnifiedDiff(before.text, after.text));
}
