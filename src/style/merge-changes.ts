/** Which changes one edit to a stylesheet made. */
import { groupBy } from '../base/group-by.js';
import type { StyleChange } from './changes.js';
import type { StyleRule } from './declarations.js';
import { rounded } from './values.js';

/** Beyond this many causes, weaker signs of one edit count too. */
const FEW = 3;

/** Any number of edits start from a value that means nothing, or end in one. */
function isTelling(value: string): boolean {
  return !/^(?:default|0px|none|auto|normal|transparent)$/.test(value);
}

export function ruleKey({ source, line, selector, property }: StyleRule): string {
  return JSON.stringify([source, line, selector, property]);
}

/** By how much the lengths of a change grew, if they all did alike. */
export function factorOf({ properties }: Pick<StyleChange, 'properties'>): string | undefined {
  const factors = properties.flatMap(({ before, after }) => {
    const [old = [], now = []] = [before, after].map((value) =>
      value.match(/-?(?<![\d.])[\d.]+(?=px|%)/g)?.map(Number),
    );
    if (old.length !== now.length || old.length === 0) return [NaN];
    return old.flatMap((length, index) => (length === now[index] ? [] : now[index]! / length));
  });
  const distinct = new Set(factors.map((factor) => rounded(factor, 2)));
  return distinct.size === 1 && Number.isFinite(factors[0]) ? [...distinct][0] : undefined;
}

/** Joins the sets that have a sign in common. */
function joinBy(sets: StyleChange[][], signsOf: (change: StyleChange) => string[]): StyleChange[][] {
  const leaders = sets.map((_, index) => index);
  const leaderOf = (start: number): number => {
    let index = start;
    while (leaders[index] !== index) index = leaders[index]!;
    return index;
  };
  const firstWith = new Map<string, number>();
  for (const [index, set] of sets.entries()) {
    for (const sign of set.flatMap(signsOf)) {
      if (!firstWith.has(sign)) firstWith.set(sign, index);
      const [a, b] = [leaderOf(index), leaderOf(firstWith.get(sign)!)];
      leaders[Math.max(a, b)] = Math.min(a, b);
    }
  }
  return [...groupBy([...sets.keys()], leaderOf).values()].map((indexes) => indexes.flatMap((index) => sets[index]!));
}

export function mergeChanges(changes: StyleChange[], declarations: Map<StyleChange, StyleRule[][]>): StyleChange[][] {
  const answersFor = (change: StyleChange): StyleRule[][] => declarations.get(change) ?? [];
  const winnersOf = (change: StyleChange): StyleRule[] => answersFor(change).flatMap((rules) => rules.slice(0, 1));
  const variablesOf = (change: StyleChange): StyleRule[] => answersFor(change).flatMap((rules) => rules.slice(1));
  const isOfStyle = ({ type }: StyleChange): boolean => type === 'property' || type === 'shown';

  const numbers = new Map<unknown, number>();
  const elementsOf = ({ edits, state }: StyleChange): string => {
    for (const { pair } of edits) if (!numbers.has(pair)) numbers.set(pair, numbers.size);
    return `${state} ${[...new Set(edits.map(({ pair }) => numbers.get(pair)))].join()}`;
  };
  /** A deleted declaration leaves one old value behind, and a new one brings one new value. */
  const valueSigns = (change: StyleChange, counts: (value: string) => boolean = () => true): string[] => {
    if (!isOfStyle(change)) return [];
    const factor = factorOf(change);
    return change.properties.flatMap(({ name, before, after }) => {
      const subject = name.replace(/-(?:top|right|bottom|left)\b/g, '');
      const signs = [counts(before) && `from ${before}`, counts(after) && `to ${after}`, factor && `by ${factor}`];
      return signs.flatMap((sign) => (sign ? `${subject} ${sign}` : []));
    });
  };

  const sure = (change: StyleChange): string[] => [
    ...[...change.edits, ...change.knockOn].map(({ signature }) => signature),
    ...winnersOf(change).map(ruleKey),
    // Many rules use one variable, so it is the cause only of changes that are alike.
    ...variablesOf(change).map((rule) => `${ruleKey(rule)} ${factorOf(change)}`),
    // A shorthand such as `border` or `font` changes several properties of the same elements.
    ...(isOfStyle(change) && winnersOf(change).length === 0
      ? [elementsOf(change), ...valueSigns(change, isTelling)]
      : []),
  ];
  let sets = joinBy(
    changes.map((change) => [change]),
    sure,
  );
  const weaker = [
    (change: StyleChange) => variablesOf(change).map(ruleKey),
    (change: StyleChange) => (isOfStyle(change) ? [elementsOf(change), ...valueSigns(change)] : []),
  ];
  for (const signsOf of weaker) if (sets.length > FEW) sets = joinBy(sets, signsOf);
  return sets;
}
