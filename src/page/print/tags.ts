import { BOOLEAN_ATTRIBUTES } from '../masks/attribute-values.js';
import type { Attribute, Element } from '../tree/tree.js';
import { isIndentation } from '../tree/xml.js';

const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };

/** Characters that an editor would hide or alter. The parser reads no reference to U+0080 to U+009F as itself. */
const INVISIBLE = String.raw`\x01-\x08\x0b-\x1f\x7f\u00a0\u00ad\u2002-\u200b\u200e\u200f\u2028-\u202f\u2060\u2066-\u2069\ufeff`;
const IN_TEXT = new RegExp(`[&<>${INVISIBLE}]`);
const IN_ATTRIBUTE = new RegExp(`[&"<\\n\\t${INVISIBLE}]`);
const IN_VERBATIM = new RegExp(`${IN_TEXT.source}|[ \\t](?=\\n)`);
const ALL_IN_VERBATIM = new RegExp(IN_VERBATIM, 'g');
const ALL_IN_TEXT = new RegExp(IN_TEXT, 'g');
const ALL_IN_ATTRIBUTE = new RegExp(IN_ATTRIBUTE, 'g');

const reference = (character: string): string => NAMED[character] ?? `&#${character.charCodeAt(0)};`;

export function escapeText(text: string): string {
  return IN_TEXT.test(text) ? text.replace(ALL_IN_TEXT, reference) : text;
}

/** Preformatted text. A space that ends a line is spelled out, since editors trim those. */
export function escapeVerbatim(text: string): string {
  return IN_VERBATIM.test(text) ? text.replace(ALL_IN_VERBATIM, reference) : text;
}

/** Text of plain XML. Where it looks like indentation, a reference shows that it is not. */
export function escapeXmlData(text: string): string {
  const escaped = escapeVerbatim(text);
  return isIndentation(escaped) ? escaped.replace('\n', reference) : escaped;
}

/** Some markup, a space and an attribute. */
export function withAttribute(markup: string, { name, value }: Attribute): string {
  if (value === '' && BOOLEAN_ATTRIBUTES.has(name)) return `${markup} ${name}`;
  const escaped = IN_ATTRIBUTE.test(value) ? value.replace(ALL_IN_ATTRIBUTE, reference) : value;
  return `${markup} ${name}="${escaped}"`;
}

/** V8 keeps a joined string as its pieces until a character of it is read. */
export function flattened(text: string): string {
  return text.charCodeAt(0) >= 0 ? text : '';
}

export function startTag({ traits, attributes }: Element): string {
  let tag = traits.opening;
  for (const attribute of attributes) tag = withAttribute(tag, attribute);
  return `${tag}>`;
}
