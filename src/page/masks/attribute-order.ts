import { type Attribute, classNames } from '../tree/tree.js';

/** For a handful of items, the built-in sort takes longer to set up than an insertion sort takes to finish. */
const MAX_INSERTION_SORT = 12;

/** Orders by code units, as `<` does. It stops at the first that differs, which in names is mostly the first. */
export function compareText(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  let at = 0;
  while (at < length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return at < length ? a.charCodeAt(at) - b.charCodeAt(at) : a.length - b.length;
}

/** The first item of each key, in the order of the keys. A list that is so already is given back. */
function sortUnique<T>(items: T[], compare: (a: T, b: T) => number): T[] {
  let inOrder = 1;
  while (inOrder < items.length && compare(items[inOrder - 1]!, items[inOrder]!) < 0) inOrder++;
  if (inOrder >= items.length) return items;
  const sorted = items.length > MAX_INSERTION_SORT ? items.toSorted(compare) : items.slice();
  let length = 1;
  for (let next = 1; next < sorted.length; next++) {
    const item = sorted[next]!;
    let at = length;
    while (at > 0 && compare(sorted[at - 1]!, item) > 0) at--;
    if (at > 0 && compare(sorted[at - 1]!, item) === 0) continue;
    for (let index = length++; index > at; index--) sorted[index] = sorted[index - 1]!;
    sorted[at] = item;
  }
  return length < sorted.length ? sorted.slice(0, length) : sorted;
}

export function canonicalClasses(value: string): string {
  if (!/[ \t\n\f\r]/.test(value)) return value;
  return sortUnique(classNames(value), compareText).reduce((list, name) => (list ? `${list} ${name}` : name), '');
}

/** `id` and `class` lead, since a reader knows an element by them. */
function sortKey({ name }: Attribute): string {
  if (name === 'id') return ' ';
  return name === 'class' ? '!' : name;
}

function byName(a: Attribute, b: Attribute): number {
  return compareText(sortKey(a), sortKey(b));
}

/** Of attributes with one name, the first stays. */
export function inCanonicalOrder(attributes: Attribute[]): Attribute[] {
  return sortUnique(attributes, byName);
}
