import { words } from './tag-traits.js';
import type { Attribute, Element } from './tree.js';

export const BOOLEAN_ATTRIBUTES: Set<string> = words(`allowfullscreen async autofocus autoplay checked compact controls
  declare default defer disabled formnovalidate hidden inert ismap itemscope loop multiple muted nohref nomodule noresize
  noshade novalidate nowrap open playsinline readonly required reversed selected`);

/** Lists and code, in which a line break with its indentation is one space. */
const REFLOWED = words('style srcset imagesrcset sizes media d points transform viewBox rel accept allow');

function sortedClasses(value: string): string {
  const names = value.match(/[^ \t\n\f\r]+/g) ?? [];
  const inOrder = names.every((name, index) => index === 0 || names[index - 1]! < name);
  return (inOrder ? names : [...new Set(names)].sort()).join(' ');
}

function canonicalValue({ name, value }: Attribute, element: Element): string {
  if (value === '') return value;
  if (name === 'class') return /[ \t\n\f\r]/.test(value) ? sortedClasses(value) : value;
  if (BOOLEAN_ATTRIBUTES.has(name)) {
    // A custom element gives its own meaning to a value.
    const meaningful = value === 'until-found' || (element.name.includes('-') && value !== name);
    return meaningful ? value : '';
  }
  const text = value.includes('\r') ? value.replace(/\r\n?/g, '\n') : value;
  return REFLOWED.has(name) ? text.replace(/[ \t\n]+/g, (gap) => (gap.includes('\n') ? ' ' : gap)).trim() : text;
}

/** `id` and `class` lead, since a reader knows an element by them. */
function rank({ name }: Attribute): string {
  return name === 'id' ? ' ' : name === 'class' ? '!' : name;
}

/** For a handful of items, the built-in sort takes longer to set up than this takes to finish. */
const FEW = 12;

function insertionSort(attributes: Attribute[]): void {
  for (let next = 1; next < attributes.length; next++) {
    const attribute = attributes[next]!;
    let at = next;
    for (; at > 0 && rank(attributes[at - 1]!) > rank(attribute); at--) attributes[at] = attributes[at - 1]!;
    attributes[at] = attribute;
  }
}

/** Gives each attribute one spelling, and all of them one order. Changes the list that it is given. */
export function canonicalAttributes(attributes: Attribute[], element: Element): Attribute[] {
  for (const attribute of attributes) attribute.value = canonicalValue(attribute, element);
  let inOrder = true;
  for (let index = 1; index < attributes.length && inOrder; index++)
    inOrder = rank(attributes[index - 1]!) < rank(attributes[index]!);
  if (inOrder) return attributes;
  if (attributes.length > FEW) attributes.sort((a, b) => (a.name === b.name ? 0 : rank(a) < rank(b) ? -1 : 1));
  else insertionSort(attributes);
  return attributes.filter((attribute, index) => index === 0 || attribute.name !== attributes[index - 1]!.name);
}
