import { digest } from '../../base/digest.js';

const KEY_LENGTH = 16;
/** A line names up to this many places. One more is kept, to know that there are too many. */
export const MAX_PLACES = 3;

/**
 * Something in an edit that may differ from page to page, such as `['text', 'h4', 'Next topic']`.
 * Of a long value, only the start and a digest are kept.
 */
export type Part = [what: string, within: string, value: string, digest?: string | null];

/** One edit, with all that it changed in one golden. It holds all that a group needs, and nothing else of the page. */
export interface Cause {
  /** Equal for the same edit in any golden. */
  key: string;
  /** Its places, named in several ways, from the most exact to the most general. */
  places: string[][];
  /** The heading or label that all of its places have. */
  context?: string;
  /** What happened, said in several ways, from the most exact to the most general. Null where one does not hold. */
  effects: (string | null)[];
  /** The attributes that changed, and `text`. */
  fields?: string[];
  /** How many changes it is, without the knock-on ones. */
  count: number;
  knockOn?: number;
  /** A short diff. */
  lines?: string[];
  /** Causes of one family may be one edit, although their parts differ. */
  family?: string;
  parts?: Part[];
  /** What differs among its changes. */
  varies?: string[];
}

/** A cause with no family is one by itself. */
export function familyOf({ family, key }: Cause): string {
  return family ?? key;
}

export function causeKey(...identity: unknown[]): string {
  return digest(JSON.stringify(identity), KEY_LENGTH);
}

/** A cause that has one wording. `details` tell it from others that read the same. */
export function plainCause(place: string, effect: string, ...details: unknown[]): Cause {
  return { key: causeKey(place, effect, ...details), places: [[place]], effects: [effect], count: 1 };
}

function union(lists: (string[] | undefined)[]): string[] {
  return [...new Set(lists.flatMap((list) => list ?? []))];
}

function sum(amounts: (number | undefined)[]): number {
  return amounts.reduce<number>((total, amount) => total + (amount ?? 0), 0);
}

/** Several causes as one, which says only what holds for all. It keeps the identity and the diff of the first. */
export function joinCauses(causes: Cause[]): Cause {
  const first = causes[0]!;
  if (causes.length === 1) return first;
  const shared = first.effects.map((effect, rung) =>
    causes.every(({ effects }) => effects[rung] === effect) ? effect : null,
  );
  const varies = union(causes.map((cause) => cause.varies));
  // With no wording that holds for all, the first is the example, and the line must say that it is one.
  const isExample = shared.every((effect) => effect === null);
  if (isExample && varies.length === 0) varies.push('the rest');
  return {
    ...first,
    places: first.places.map((_, rung) => union(causes.map(({ places }) => places[rung])).slice(0, MAX_PLACES + 1)),
    context: causes.every(({ context }) => context === first.context) ? first.context : undefined,
    effects: isExample ? first.effects : shared,
    fields: first.fields && union(causes.map(({ fields }) => fields)),
    count: sum(causes.map(({ count }) => count)),
    knockOn: sum(causes.map(({ knockOn }) => knockOn)) || undefined,
    varies: varies.length > 0 ? varies : undefined,
  };
}
