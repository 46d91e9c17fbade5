/** What sets XML apart from HTML in a tree. */
import { DOCUMENT, type Element, type Node, append, createElement } from './tree.js';

/**
 * The kinds of XML, told apart by the root element. In `xhtml` and `svg` a name means what it means in HTML.
 * In `xml` it means nothing: a feed's `link` holds text, and its `script` is data.
 */
export type XmlSyntax = (typeof XML_SYNTAXES)[number];

export const XML_SYNTAXES = ['xml', 'xhtml', 'svg'] as const;

/** Whitespace with a line break in it. Any other text in XML is data. */
export function isIndentation(text: string): boolean {
  return text.includes('\n') && !/[^ \t\n]/.test(text);
}

/** Notes that an element holds text of its own. No stylesheet says which of its spaces show, so all count. */
export function markAsText(element: Element): void {
  if (element.namespace !== 'xml' || element.name === DOCUMENT || element.traits.preservesSpace) return;
  element.traits = { ...element.traits, preservesSpace: true };
}

/** A document of plain XML, which has no html, head or body around its nodes. */
export function asXmlDocument(nodes: Node[]): Element {
  const document = createElement(DOCUMENT, [], 'xml');
  for (const node of nodes) append(document, node);
  return document;
}
