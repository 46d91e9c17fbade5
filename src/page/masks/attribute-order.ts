import type { Attribute } from '../tree/tree.js';

/** For a handful of items, the built-in sort takes longer to set up than an insertion sort takes to finish. */
const MAX_INSERTION_SORT = 12;

export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Puts an item into a sorted list, unless the list has its key. */
function insert<T>(sorted: T[], item: T, keyOf: (item: T) => string): void {
  const key = keyOf(item);
  let at = sorted.length;
  while (at > 0 && keyOf(sorted[at - 1]!) > key) at--;
  if (at > 0 && keyOf(sorted[at - 1]!) === key) return;
  for (let index = sorted.length; index > at; index--) sorted[index] = sorted[index - 1]!;
  sorted[at] = item;
}

/** The first item of each key, in the order of the keys. A list that is so already is given back. */
function sortUnique<T>(items: T[], keyOf: (item: T) => string): T[] {
  let inOrder = 1;
  while (inOrder < items.length && keyOf(items[inOrder - 1]!) < keyOf(items[inOrder]!)) inOrder++;
  if (inOrder >= items.length) return items;
  const sorted: T[] = [];
  const isLong = items.length > MAX_INSERTION_SORT;
  for (const item of isLong ? items.toSorted((a, b) => compareText(keyOf(a), keyOf(b))) : items) {
    insert(sorted, item, keyOf);
  }
  return sorted;
}

export function canonicalClasses(value: string): string {
  if (!/[ \t\n\f\r]/.test(value)) return value;
  return sortUnique(value.match(/[^ \t\n\f\r]+/g) ?? [], (name) => name).join(' ');
}

/** `id` and `class` lead, since a reader knows an element by them. */
function sortKey({ name }: Attribute): string {
  if (name === 'id') return ' ';
  return name === 'class' ? '!' : name;
}

/** Of attributes with one name, the first stays. */
export function inCanonicalOrder(attributes: Attribute[]): Attribute[] {
  return sortUnique(attributes, sortKey);
}
