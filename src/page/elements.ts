/** What HTML and its default stylesheet say about each element. */
import { type Element, attributeOf } from './tree.js';

/** A set from a list of words. */
export function words(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

/**
 * How an element meets the spaces around it.
 * `block` ends a line. `atom` sits in a line like a word, with lines of its own inside. `hidden` takes no room.
 */
export type Flow = 'block' | 'inline' | 'atom' | 'hidden';

export type WhiteSpace = 'collapse' | 'preserve' | 'lines';

const FLOWS = new Map<string, Flow>();
for (const [flow, names] of Object.entries({
  block: `address article aside blockquote body br caption center col colgroup dd details dialog dir div dl dt fieldset
    figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li listing main
    menu nav ol optgroup option p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp`,
  atom: 'audio button canvas embed iframe img input marquee meter object progress select textarea video',
  hidden: `area base basefont datalist link meta noembed noframes noscript param rp script source style template title
    track`,
})) {
  for (const name of words(names)) FLOWS.set(name, flow as Flow);
}

const VOID = words(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
);
const PRESERVING = words('listing plaintext pre textarea xmp');
const SVG_INLINE = words('a tspan textPath');
const WHITE_SPACE_STYLE = /(?:^|;)\s*white-space(?:-collapse)?\s*:\s*([a-z-]+)/gi;
const WHITE_SPACE_VALUES = new Map<string, WhiteSpace>([
  ...[...words('normal nowrap collapse initial')].map((value) => [value, 'collapse'] as const),
  ...[...words('pre pre-wrap break-spaces preserve preserve-spaces')].map((value) => [value, 'preserve'] as const),
  ...[...words('pre-line preserve-breaks')].map((value) => [value, 'lines'] as const),
]);

/** Elements that hold only other elements: a browser shows no text of their own. */
export const STRUCTURAL = words('colgroup frameset head html optgroup select table tbody tfoot thead tr');
/** Elements whose text is written and read with no entities. */
export const RAW_TEXT = words('script style xmp');
/** A parser drops one newline straight after these start tags. */
export const EATS_NEWLINE = words('listing pre textarea');
export const HEAD_CONTENT = words('base basefont bgsound link meta noframes noscript script style template title');

export function isVoid(element: Element): boolean {
  return element.namespace === 'html' && VOID.has(element.name);
}

export function isCode(element: Element): boolean {
  return element.name === 'script' || element.name === 'style';
}

export function isHiddenInput(element: Element): boolean {
  return element.name === 'input' && attributeOf(element, 'type')?.toLowerCase() === 'hidden';
}

export function flowOf(element: Element): Flow {
  const { name } = element;
  if (element.namespace !== 'html') {
    if (name === 'svg' || name === 'math') return 'atom';
    return SVG_INLINE.has(name) ? 'inline' : 'block';
  }
  const flow = FLOWS.get(name) ?? 'inline';
  if (flow === 'atom') return isHiddenInput(element) ? 'hidden' : flow;
  if (flow !== 'block' || name === 'br') return flow;
  // A block styled into a line shows the spaces beside it, so they must count.
  const inline = /(?:^|;)\s*display\s*:\s*inline(-)?/i.exec(attributeOf(element, 'style') ?? '');
  return inline ? (inline[1] ? 'atom' : 'inline') : flow;
}

export function whiteSpaceOf(element: Element, inherited: WhiteSpace): WhiteSpace {
  if (element.name === 'textarea') return 'preserve';
  let mode = PRESERVING.has(element.name) ? 'preserve' : inherited;
  if (element.namespace === 'svg' && element.name === 'text' && attributeOf(element, 'xml:space') === 'preserve') {
    mode = 'preserve';
  }
  const style = attributeOf(element, 'style');
  if (style === undefined) return mode;
  for (const [, value] of style.matchAll(WHITE_SPACE_STYLE))
    mode = WHITE_SPACE_VALUES.get(value!.toLowerCase()) ?? mode;
  return mode;
}
