import type { Attribute } from '../tree/tree.js';

/** For a handful of items, the built-in sort takes longer to set up than an insertion sort takes to finish. */
const MAX_INSERTION_SORT = 12;

export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

function insertionSort<T>(items: T[], keyOf: (item: T) => string): void {
  for (let next = 1; next < items.length; next++) {
    const item = items[next]!;
    const key = keyOf(item);
    let at = next;
    while (at > 0 && keyOf(items[at - 1]!) > key) {
      items[at] = items[at - 1]!;
      at--;
    }
    items[at] = item;
  }
}

/** Sorts a list in place by a key, and keeps the first of each key. */
function sortUnique<T>(items: T[], keyOf: (item: T) => string): T[] {
  if (items.length < 2) return items;
  if (items.length > MAX_INSERTION_SORT) items.sort((a, b) => compareText(keyOf(a), keyOf(b)));
  else insertionSort(items, keyOf);
  const isFirstOfKey = (item: T, index: number): boolean => index === 0 || keyOf(item) !== keyOf(items[index - 1]!);
  return items.every(isFirstOfKey) ? items : items.filter(isFirstOfKey);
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

/** Changes the list that it is given. Of attributes with one name, the first stays. */
export function inCanonicalOrder(attributes: Attribute[]): Attribute[] {
  return sortUnique(attributes, sortKey);
}
