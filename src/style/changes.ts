/** The changes of one page: equal changes of one property are one, with all that follows from them. */
import { groupBy } from '../base/group-by.js';
import type { Pair } from './align.js';
import { type StyleEdit, editsBetween } from './edits.js';
import { findKnockOn } from './knock-on.js';
import type { State } from './reading.js';
import { DEFAULT, Resolver } from './resolve.js';
import { SHORTHANDS, familyOf, joinLonghands } from './shorthands.js';
import { type StyleTree, isHiddenStyle, tagOf } from './tree.js';

export interface PropertyChange {
  /** A property or a shorthand. `element` for one that came, went or is of another kind. */
  name: string;
  before: string;
  after: string;
}

export interface StyleChange {
  type: StyleEdit['type'];
  state?: State;
  /** One, or the longhands of a shorthand that cannot be written as one. */
  properties: PropertyChange[];
  /** The edits where it began. */
  edits: StyleEdit[];
  knockOn: StyleEdit[];
}

export const ELEMENT: string = 'element';
export const ABSENT: string = 'none';

function propertyChanges(edits: StyleEdit[], resolver: Resolver): PropertyChange[] {
  const { type, pair, state, name } = edits[0]!;
  const { before, after } = pair;
  if (type === 'kind') return [{ name: ELEMENT, before: before!.kind, after: after!.kind }];
  if (!before || !after) {
    return [{ name: ELEMENT, before: before ? tagOf(before) : ABSENT, after: after ? tagOf(after) : ABSENT }];
  }
  const changeOf = (property: string): PropertyChange => {
    const [old, now] = [before, after].map((node) =>
      isHiddenStyle(node.styles[state]) ? 'none' : resolver.valueOf(node, state, property),
    );
    if (old !== now) return { name: property, before: old!, after: now! };
    // Two goldens alone cannot tell the browser's value from the parent's.
    const isEdited = edits.some((edit) => edit.name === property);
    const [ownOld, ownNow] = [before, after].map((node) => node.styles[state]![property] ?? DEFAULT);
    return { name: property, before: isEdited ? ownOld! : old!, after: isEdited ? ownNow! : now! };
  };
  if (edits.length === 1) return [changeOf(name)];
  const parts = SHORTHANDS.get(familyOf(name))!.map(changeOf);
  const [old, now] = (['before', 'after'] as const).map((side) => joinLonghands(parts.map((part) => part[side])));
  const isReadable = (value: string | undefined): boolean => value === DEFAULT || (!!value && !value.includes(DEFAULT));
  if (isReadable(old) && isReadable(now)) return [{ name: familyOf(name), before: old!, after: now! }];
  return edits.map((edit) => changeOf(edit.name));
}

export function nodeOf({ before, after }: Pair): NonNullable<Pair['after']> {
  return (after ?? before)!;
}

/** In the order in which they start, from the outside in. */
export function changesBetween(before: StyleTree, after: StyleTree): StyleChange[] {
  const { edits } = editsBetween(before, after);
  const resolver = new Resolver(after.defaults && new Map([...(before.defaults ?? []), ...after.defaults]));
  const sources = findKnockOn(edits, resolver);
  const followers = groupBy([...sources.keys()], (edit) => sources.get(edit)!);

  const changes = new Map<string, StyleChange>();
  const real = edits.filter((edit) => !sources.has(edit));
  for (const ofPair of groupBy(real, ({ pair }) => pair).values()) {
    for (const alike of groupBy(ofPair, ({ type, state, name }) => `${type} ${state} ${familyOf(name)}`).values()) {
      const { type, state, signature, pair } = alike[0]!;
      const properties = propertyChanges(alike, resolver);
      const isStructural = !pair.before || !pair.after;
      const key = JSON.stringify([type, state, properties, isStructural && signature]);
      if (!changes.has(key)) {
        changes.set(key, { type, state: after.settings.states?.[state - 1], properties, edits: [], knockOn: [] });
      }
      const change = changes.get(key)!;
      for (const edit of alike) {
        change.edits.push(edit);
        for (const follower of followers.get(edit) ?? []) change.knockOn.push(follower);
      }
    }
  }
  return [...changes.values()];
}
