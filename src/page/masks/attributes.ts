import { words } from '../tree/tag-traits.js';
import { type Attribute, type Element, withValue } from '../tree/tree.js';

export const BOOLEAN_ATTRIBUTES: Set<string> = words(`allowfullscreen async autofocus autoplay checked compact controls
  declare default defer disabled formnovalidate hidden inert ismap itemscope loop multiple muted nohref nomodule noresize
  noshade novalidate nowrap open playsinline readonly required reversed selected`);

/** Lists and code, in which a line break with its indentation is one space. */
const REFLOWED = words('style srcset imagesrcset sizes media d points transform viewBox rel accept allow');

/** For a handful of items, the built-in sort takes longer to set up than this takes to finish. */
const FEW = 12;

/** Sorts a list in place by a key, and keeps the first of each key. */
function sortedOnce<T>(items: T[], keyOf: (item: T) => string): T[] {
  if (items.length > FEW) items.sort((a, b) => (keyOf(a) === keyOf(b) ? 0 : keyOf(a) < keyOf(b) ? -1 : 1));
  let repeats = false;
  for (let next = 1; next < items.length; next++) {
    const item = items[next]!;
    const key = keyOf(item);
    let at = next;
    for (; at > 0 && keyOf(items[at - 1]!) > key; at--) items[at] = items[at - 1]!;
    items[at] = item;
    repeats ||= at > 0 && keyOf(items[at - 1]!) === key;
  }
  return repeats ? items.filter((item, index) => index === 0 || keyOf(item) !== keyOf(items[index - 1]!)) : items;
}

const itself = (name: string): string => name;

function canonicalValue({ name, value }: Attribute, element: Element): string {
  if (value === '' || element.namespace === 'xml') return value;
  if (name === 'class')
    return /[ \t\n\f\r]/.test(value) ? sortedOnce(value.match(/[^ \t\n\f\r]+/g) ?? [], itself).join(' ') : value;
  if (BOOLEAN_ATTRIBUTES.has(name)) {
    // A custom element gives its own meaning to a value.
    const meaningful = value === 'until-found' || (element.name.includes('-') && value !== name);
    return meaningful ? value : '';
  }
  const text = value.includes('\r') ? value.replace(/\r\n?/g, '\n') : value;
  if (!REFLOWED.has(name)) return text;
  return (text.includes('\n') ? text.replace(/[ \t\n]+/g, (gap) => (gap.includes('\n') ? ' ' : gap)) : text).trim();
}

/** `id` and `class` lead, since a reader knows an element by them. */
function rank({ name }: Attribute): string {
  return name === 'id' ? ' ' : name === 'class' ? '!' : name;
}

/** Gives each attribute one spelling, and all of them one order. Changes the list that it is given. */
export function canonicalAttributes(attributes: Attribute[], element: Element): Attribute[] {
  for (let index = 0; index < attributes.length; index++) {
    attributes[index] = withValue(attributes[index]!, canonicalValue(attributes[index]!, element));
  }
  return sortedOnce(attributes, rank);
}
