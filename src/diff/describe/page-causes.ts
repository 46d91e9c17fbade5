/** From the changes of one page to its causes. */
import { groupBy } from '../../base/group-by.js';
import { count } from '../../base/safe-text.js';
import { type Cause, causeKey, joinCauses, plainCause } from '../causes/cause.js';
import { clustersOf } from '../causes/families.js';
import type { PlacedChange } from '../match/change.js';
import type { Described } from './describe.js';

/** Outcomes cross process borders by the thousand, so each carries only so many causes. */
export const MAX_CAUSES = 300;
/** Up to this many causes of one family stay apart, so that other pages can tell which of them are shared. */
const MAX_VARIANTS = 20;

/** The order for reading: what a reader would see, then attributes, then what followed from an insertion. */
export function inReadingOrder<T extends Pick<PlacedChange, 'kind' | 'knockOn'>>(changes: T[]): T[] {
  const rank = ({ kind, knockOn }: T): number => Number(kind === 'attribute') + Number(knockOn === true);
  return changes.toSorted((a, b) => rank(a) - rank(b));
}

/** The causes that take the place of those with these keys, where a family has too many. */
function foldedFamilies(causes: Cause[]): Map<string, Cause> {
  const folded = new Map<string, Cause>();
  for (const variants of groupBy(causes, ({ family, key }) => family ?? key).values()) {
    if (variants.length <= MAX_VARIANTS) continue;
    for (const { cause, members } of clustersOf(variants.map((variant) => ({ cause: variant, page: null })))) {
      const whole = members.length > 1 ? { ...cause, key: causeKey(cause.family, cause.parts) } : cause;
      for (const member of members) folded.set(member.cause.key, whole);
    }
  }
  return folded;
}

/** One cause for all that is not shown. It keeps its golden from being accepted with the other groups. */
export function furtherChanges(amount: number, identity: unknown): Cause {
  return plainCause(count(amount, 'further change'), '', identity);
}

/** The one cause that takes the place of the least, where there are too many. */
function foldedRest(causes: Cause[]): Map<string, Cause> {
  if (causes.length <= MAX_CAUSES) return new Map();
  const rest = causes.toSorted((a, b) => b.count - a.count).slice(MAX_CAUSES - 1);
  const amount = rest.reduce((total, cause) => total + cause.count + (cause.knockOn ?? 0), 0);
  const keys = rest.map(({ key }) => key);
  const further = furtherChanges(amount, keys);
  return new Map(keys.map((key) => [key, further]));
}

/**
 * The causes in reading order, and the changes in their own, each with the key of its cause.
 * `explanations` gives for each knock-on change the one that explains it.
 */
export function pageCauses(
  described: Described[],
  explanations: Map<Described, Described> = new Map(),
): { changes: PlacedChange[]; causes: Cause[] } {
  const real = described.filter((one) => !explanations.has(one) && one.cause.count > 0);
  const shifts = groupBy(explanations.values(), ({ cause }) => cause.key);
  const ordered = inReadingOrder(real.map(({ change, cause }) => ({ kind: change.kind, cause })));
  let causes = [...groupBy(ordered, ({ cause }) => cause.key)].map(([key, same]): Cause => ({
    ...joinCauses(same.map(({ cause }) => cause)),
    knockOn: shifts.get(key)?.length,
  }));
  let changes = described.map((one): PlacedChange => {
    const explanation = explanations.get(one);
    return explanation ? { ...one.change, cause: explanation.cause.key, knockOn: true } : one.change;
  });
  for (const fold of [foldedFamilies, foldedRest]) {
    const folded = fold(causes);
    if (folded.size === 0) continue;
    causes = [...new Set(causes.map((cause) => folded.get(cause.key) ?? cause))];
    changes = changes.map((change) => ({ ...change, cause: folded.get(change.cause)?.key ?? change.cause }));
  }
  return { changes, causes };
}
