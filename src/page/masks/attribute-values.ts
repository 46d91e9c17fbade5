/** One spelling for the value of an attribute. */
import { words } from '../tree/tag-traits.js';
import { type Attribute, type Element, mapAttributes, withValue } from '../tree/tree.js';
import { canonicalClasses, inCanonicalOrder } from './attribute-order.js';

const MEDIA = 'audio video';
const FIELDS = 'input select textarea';

/** For each boolean attribute, the elements on which it is one. Elsewhere, its value is the page's own business. */
const BOOLEAN_ON: Record<string, string> = {
  allowfullscreen: 'iframe',
  async: 'script',
  autofocus: '*',
  autoplay: MEDIA,
  checked: 'input',
  compact: 'dir dl menu ol ul',
  controls: MEDIA,
  declare: 'object',
  default: 'track',
  defer: 'script',
  disabled: `button fieldset link optgroup option ${FIELDS}`,
  formnovalidate: 'button input',
  hidden: '*',
  inert: '*',
  ismap: 'img input',
  itemscope: '*',
  loop: MEDIA,
  multiple: 'input select',
  muted: MEDIA,
  nohref: 'area',
  nomodule: 'script',
  noresize: 'frame',
  noshade: 'hr',
  novalidate: 'form',
  nowrap: 'td th',
  open: 'details dialog',
  playsinline: 'video',
  readonly: 'input textarea',
  required: FIELDS,
  reversed: 'ol',
  selected: 'option',
  shadowrootclonable: 'template',
  shadowrootdelegatesfocus: 'template',
  shadowrootserializable: 'template',
};

export const BOOLEAN_ATTRIBUTES: Map<string, Set<string>> = new Map(
  Object.entries(BOOLEAN_ON).map(([name, elements]) => [name, words(elements)]),
);

/** Lists and code, in which a line break with its indentation is one space. */
const REFLOWED = words('sizes media d points transform viewBox rel accept allow');

/** Strings, URLs, comments and escapes, in which spaces count. */
const STYLE_LITERAL =
  /("[^"\\]*(?:\\[^][^"\\]*)*"?|'[^'\\]*(?:\\[^][^'\\]*)*'?|url\(\s*[^\s"')][^)]*\)?|\/\*[^]*?(?:\*\/|$)|\\[^]?)/i;
const AFTER_MARK: Record<string, string> = { ':': ': ', ';': '; ', ',': ', ', '/': ' / ', '!': ' !' };

/** A URL ends at a space, or at commas before one. Its descriptors end at a comma. */
const SRCSET_CANDIDATE = /([^ \t\n\f,](?:[^ \t\n\f]*[^ \t\n\f,])?)(?:,+|([^,]*))/g;

export function onOneLine(text: string): string {
  return text.includes('\n') ? text.replace(/[ \t\n]+/g, (gap) => (gap.includes('\n') ? ' ' : gap)) : text;
}

function evenlySpaced(css: string): string {
  return css
    .replace(/[ \t\n\f]+/g, ' ')
    .replace(/ ?;[ ;]*/g, ';')
    .replace(/ ?[:;,/!] ?/g, (mark) => AFTER_MARK[mark.trim()]!)
    .replace(/ {2}/g, ' ')
    .replace(/\( | \)/g, (bracket) => bracket.trim());
}

/** `color:red ;margin:0;` becomes `color: red; margin: 0`. */
function canonicalStyle(style: string): string {
  return style
    .split(STYLE_LITERAL)
    .map((part, index) => (index % 2 === 1 ? onOneLine(part) : evenlySpaced(part)))
    .join('')
    .replace(/^;? ?|(?<!\\);? ?$/g, '');
}

function canonicalSrcset(srcset: string): string {
  const candidates = Array.from(srcset.matchAll(SRCSET_CANDIDATE), ([, url, descriptors = '']) =>
    [url, ...(descriptors.match(/[^ \t\n\f]+/g) ?? [])].join(' '),
  );
  return candidates.join(', ');
}

function canonicalBoolean({ name, value }: Attribute, element: Element, elements: Set<string>): string {
  // A custom element gives its own meaning to a value.
  const isBoolean = elements.has(element.name) || (elements.has('*') && !element.name.includes('-'));
  return value === name || (isBoolean && value !== 'until-found') ? '' : value;
}

export function canonicalValue(attribute: Attribute, element: Element): string {
  const { name, value } = attribute;
  if (value === '' || element.namespace === 'xml') return value;
  if (name === 'class') return canonicalClasses(value);
  const booleanOn = BOOLEAN_ATTRIBUTES.get(name);
  const text = value.includes('\r') ? value.replace(/\r\n?/g, '\n') : value;
  if (booleanOn) return canonicalBoolean({ name, value: text }, element, booleanOn);
  if (name === 'style') return canonicalStyle(text);
  if (name === 'srcset' || name === 'imagesrcset') return canonicalSrcset(text);
  return REFLOWED.has(name) ? onOneLine(text).trim() : text;
}

function saysNothing({ name, value }: Attribute): boolean {
  return value === '' && (name === 'class' || name === 'style');
}

function canonicalAttribute(attribute: Attribute, element: Element): Attribute {
  return withValue(attribute, canonicalValue(attribute, element));
}

export function canonicalAttributes(given: Attribute[], element: Element): Attribute[] {
  const attributes = mapAttributes(given, canonicalAttribute, element);
  const dropsSome = element.namespace !== 'xml' && attributes.some(saysNothing);
  return inCanonicalOrder(dropsSome ? attributes.filter((attribute) => !saysNothing(attribute)) : attributes);
}
