/** From the changes of one page to its causes. */
import { groupBy } from '../../base/group-by.js';
import { count } from '../../base/safe-text.js';
import { type Cause, MAX_PLACES, causeKey, familyOf, joinCauses, plainCause } from '../causes/cause.js';
import { clustersOf } from '../causes/families.js';
import type { PlacedChange } from '../match/change.js';
import { shortSelector } from './change-text.js';
import type { Described } from './describe.js';
import type { ElementName } from './element-name.js';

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
  for (const variants of groupBy(causes, familyOf).values()) {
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

/** The rungs of `Cause.places`. */
const WAYS_TO_NAME: ((name: ElementName) => string | undefined)[] = [
  (name) => shortSelector(name.selector()),
  (name) => shortSelector(name.outline()),
  ({ place }) => place,
  ({ tag }) => tag,
];

/** No more changes are asked than it takes to know that there are too many places. */
function placesOf(changes: Described[], way: (name: ElementName) => string | undefined): string[] {
  const places = new Set<string>();
  for (const { name } of changes) {
    const place = way(name);
    if (place !== undefined && places.add(place).size > MAX_PLACES) break;
  }
  return [...places];
}

/** The changes have one key. */
function causeOf(changes: Described[]): Cause {
  const edits = [...new Set(changes.map(({ what }) => what))];
  const context = changes[0]!.name.context();
  return {
    ...joinCauses(edits.map((what) => ({ ...what, places: [], count: 1 }))),
    places: WAYS_TO_NAME.map((way) => placesOf(changes, way)),
    context: context !== null && changes.every(({ name }) => name.context() === context) ? context : undefined,
    count: changes.length,
  };
}

/**
 * The causes in reading order, and the changes in their own, each with the key of its cause.
 * `explanations` gives for each knock-on change the one that explains it.
 */
export function pageCauses(
  described: Described[],
  explanations: Map<Described, Described> = new Map(),
): { changes: Described[]; causes: Cause[] } {
  const real = inReadingOrder(described.filter((one) => one.counts && !explanations.has(one)));
  const shifts = groupBy(explanations.values(), ({ cause }) => cause);
  let causes = [...groupBy(real, ({ cause }) => cause)].map(([key, same]): Cause => ({
    ...causeOf(same),
    knockOn: shifts.get(key)?.length,
  }));
  let changes = described.map((one): Described => {
    const explanation = explanations.get(one);
    return explanation ? { ...one, cause: explanation.cause, knockOn: true } : one;
  });
  for (const fold of [foldedFamilies, foldedRest]) {
    const folded = fold(causes);
    if (folded.size === 0) continue;
    causes = [...new Set(causes.map((cause) => folded.get(cause.key) ?? cause))];
    changes = changes.map((change) => ({ ...change, cause: folded.get(change.cause)?.key ?? change.cause }));
  }
  return { changes, causes };
}
