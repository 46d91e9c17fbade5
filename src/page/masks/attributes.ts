import { words } from '../tree/tag-traits.js';
import { type Attribute, type Element, withValue } from '../tree/tree.js';

export const BOOLEAN_ATTRIBUTES: Set<string> = words(`allowfullscreen async autofocus autoplay checked compact controls
  declare default defer disabled formnovalidate hidden inert ismap itemscope loop multiple muted nohref nomodule noresize
  noshade novalidate nowrap open playsinline readonly required reversed selected`);

/** Lists and code, in which a line break with its indentation is one space. */
const REFLOWED = words('style srcset imagesrcset sizes media d points transform viewBox rel accept allow');

/** For a handful of items, the built-in sort takes longer to set up than an insertion sort takes to finish. */
const MAX_INSERTION_SORT = 12;

function compareText(a: string, b: string): number {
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

function canonicalClasses(value: string): string {
  if (!/[ \t\n\f\r]/.test(value)) return value;
  return sortUnique(value.match(/[^ \t\n\f\r]+/g) ?? [], (name) => name).join(' ');
}

function onOneLine(text: string): string {
  return text.includes('\n') ? text.replace(/[ \t\n]+/g, (gap) => (gap.includes('\n') ? ' ' : gap)) : text;
}

function canonicalValue({ name, value }: Attribute, element: Element): string {
  if (value === '' || element.namespace === 'xml') return value;
  if (name === 'class') return canonicalClasses(value);
  if (BOOLEAN_ATTRIBUTES.has(name)) {
    // A custom element gives its own meaning to a value.
    const meaningful = value === 'until-found' || (element.name.includes('-') && value !== name);
    return meaningful ? value : '';
  }
  const text = value.includes('\r') ? value.replace(/\r\n?/g, '\n') : value;
  return REFLOWED.has(name) ? onOneLine(text).trim() : text;
}

/** `id` and `class` lead, since a reader knows an element by them. */
function sortKey({ name }: Attribute): string {
  if (name === 'id') return ' ';
  return name === 'class' ? '!' : name;
}

/** Gives each attribute one spelling, and all of them one order. Changes the list that it is given. */
export function canonicalAttributes(attributes: Attribute[], element: Element): Attribute[] {
  for (let index = 0; index < attributes.length; index++) {
    attributes[index] = withValue(attributes[index]!, canonicalValue(attributes[index]!, element));
  }
  return sortUnique(attributes, sortKey);
}
