/** How one element is laid out, given its tag and its own attributes. */
import type { Flow } from './tag-traits.js';
import { type Element, attributeOf, closest } from './tree.js';

export type WhiteSpace = 'collapse' | 'preserve' | 'lines';

/** The two questions that collapsing spaces asks of an element. */
export interface Layout {
  flowOf(element: Element): Flow;
  ownWhiteSpace(element: Element): WhiteSpace | null;
}

const OUT_OF_FLOW_STYLE =
  /(?:^|;)\s*(?:display\s*:\s*none|position\s*:\s*(?:absolute|fixed)|float\s*:\s*(?:left|right|inline-))/i;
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

/** By its tag, `hidden`, and an inline `display: inline`. */
export function flowByDefault(element: Element): Flow {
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

/** Most elements have no attribute that bears on their layout, and one look at each shows that. */
function goesByTag({ name: tag, attributes }: Element): boolean {
  for (const { name } of attributes) if (name === 'style' || name === 'hidden' || name === 'popover') return false;
  return tag !== 'dialog' && tag !== 'input';
}

export function flowOf(element: Element): Flow {
  if (goesByTag(element)) return element.traits.flow;
  const flow = flowByDefault(element);
  if (flow !== 'block' || element.attributes.length === 0 || element.namespace !== 'html') return flow;
  // A block that takes no room in the flow ends no line, so the text on its two sides meets.
  if (element.name === 'dialog' || attributeOf(element, 'popover') !== undefined) return 'hidden';
  const style = attributeOf(element, 'style');
  if (style === undefined) return flow;
  if (OUT_OF_FLOW_STYLE.test(style)) return 'hidden';
  return /(?:^|;)\s*display\s*:\s*contents/i.test(style) ? 'inline' : flow;
}

/** The mode that an element's own tag and attributes set, or null when they set none. */
export function declaredWhiteSpace(element: Element): WhiteSpace | null {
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

/** The mode that an element sets, or null when it inherits its parent's. */
export function ownWhiteSpace(element: Element): WhiteSpace | null {
  const declared = declaredWhiteSpace(element);
  if (declared || element.name !== 'text' || element.namespace !== 'svg') return declared;
  // `xml:space` on a drawing is for its texts. Between its shapes, spaces never show.
  const setter = closest(element, (above) => attributeOf(above, 'xml:space') !== undefined);
  return setter && attributeOf(setter, 'xml:space') === 'preserve' ? 'preserve' : null;
}

export const LAYOUT: Layout = { flowOf, ownWhiteSpace };

export function whiteSpaceOf(element: Element, inherited: WhiteSpace, layout: Layout = LAYOUT): WhiteSpace {
  return layout.ownWhiteSpace(element) ?? inherited;
}
