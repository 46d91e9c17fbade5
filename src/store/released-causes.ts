/** The causes of an outcome that the first release stored, which has only changes. */
import type { Outcome } from '../check/outcome.js';
import { causeKey, plainCause } from '../diff/causes/cause.js';
import { effectText } from '../diff/describe/change-text.js';
import { type Described, placedChange } from '../diff/describe/describe.js';
import { givenName } from '../diff/describe/element-name.js';
import { furtherChanges, pageCauses } from '../diff/describe/page-causes.js';
import { valueEdit } from '../diff/describe/value-edits.js';
import type { Change } from '../diff/match/change.js';

export interface ReleasedChange extends Change {
  /** It has a 0 for each number. */
  place: string;
  /** For an element that came or went, the kinds of markup in it. */
  shape?: string;
  marked?: [before: string, after: string];
}

/** What that release called knock-on may be any edit, so it counts as one here. */
function describe({ kind, selector, context, attribute, before, after, ...stored }: ReleasedChange): Described {
  const place = stored.place.replace(/(?<=[#.[].*)0/g, '*');
  const change = { kind, attribute, before, after };
  const what =
    kind === 'text' || kind === 'attribute'
      ? valueEdit({ ...change, place, marked: stored.marked })
      : { key: causeKey(kind, place, before, after, stored.shape), effects: [effectText(change)] };
  return { ...change, name: givenName({ selector, context, place }), cause: what.key, what, counts: true };
}

export function releasedCauses(
  outcome: Pick<Outcome, 'name' | 'reason' | 'changeCount'> & { changes: ReleasedChange[] },
): Pick<Outcome, 'changes' | 'causes'> {
  const { name, reason, changeCount } = outcome;
  const { changes, causes } = pageCauses(outcome.changes.map(describe));
  if (changeCount > changes.length) causes.push(furtherChanges(changeCount - changes.length, name));
  // That format has no other sign of a reason that only introduces the changes.
  if (reason && !reason.endsWith(':')) causes.push(plainCause(reason, ''));
  return { changes: changes.map(placedChange), causes };
}
