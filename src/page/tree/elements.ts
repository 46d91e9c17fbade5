/** How one element is laid out, given its tag and its own attributes. */
import type { Flow } from './tag-traits.js';
import { type Element, attributeOf } from './tree.js';

export type WhiteSpace = 'collapse' | 'preserve' | 'lines';

const WHITE_SPACE_STYLE = /(?:^|;)\s*white-space(?:-collapse)?\s*:\s*([a-z-]+)/gi;

function whiteSpaceNamed(value: string): WhiteSpace | undefined {
  if (/^(?:normal|nowrap|collapse|initial)$/i.test(value)) return 'collapse';
  if (/^(?:pre|pre-wrap|break-spaces|preserve|preserve-spaces)$/i.test(value)) return 'preserve';
  return /^(?:pre-line|preserve-breaks)$/i.test(value) ? 'lines' : undefined;
}

export function isCell({ name }: Element): boolean {
  return name === 'td' || name === 'th';
}

/** A browser puts quotation marks around it, so it shows something even when it is empty. */
export function isQuotation({ name, namespace }: Element): boolean {
  return name === 'q' && namespace === 'html';
}

export function isHiddenInput(element: Element): boolean {
  return element.name === 'input' && attributeOf(element, 'type')?.toLowerCase() === 'hidden';
}

export function flowOf(element: Element): Flow {
  const { flow } = element.traits;
  if (element.namespace === 'xml') return flow;
  const closed = element.name === 'dialog' && attributeOf(element, 'open') === undefined;
  if (closed || (attributeOf(element, 'hidden') !== undefined && element.namespace === 'html')) return 'hidden';
  if (flow === 'atom') return isHiddenInput(element) ? 'hidden' : flow;
  const style = flow === 'block' ? attributeOf(element, 'style') : undefined;
  if (style === undefined || element.name === 'br' || element.namespace !== 'html') return flow;
  // A block styled into a line shows the spaces beside it, so they must count.
  const inline = /(?:^|;)\s*display\s*:\s*inline(-)?/i.exec(style);
  if (!inline) return flow;
  return inline[1] ? 'atom' : 'inline';
}

/** The mode that an element sets, or null when it inherits its parent's. */
export function ownWhiteSpace(element: Element): WhiteSpace | null {
  const isXml = element.namespace === 'xml';
  const obeysXmlSpace = isXml || element.name === 'text';
  const preserves =
    element.traits.preservesSpace || (obeysXmlSpace && attributeOf(element, 'xml:space') === 'preserve');
  let mode: WhiteSpace | null = preserves ? 'preserve' : null;
  const style = attributeOf(element, 'style');
  if (style === undefined || isXml || element.name === 'textarea') return mode;
  for (const [, value] of style.matchAll(WHITE_SPACE_STYLE)) mode = whiteSpaceNamed(value!) ?? mode;
  return mode;
}

export function whiteSpaceOf(element: Element, inherited: WhiteSpace): WhiteSpace {
  return ownWhiteSpace(element) ?? inherited;
}
