import { type Layout, type WhiteSpace, whiteSpaceOf } from '../tree/elements.js';
import { asDocument } from '../tree/fragment.js';
import type { Matcher } from '../tree/select.js';
import { type Element, type Node, append, createElement, findAll, walk } from '../tree/tree.js';
import { recollapse } from '../tree/whitespace.js';
import { asXmlDocument } from '../tree/xml.js';

function inheritedWhiteSpace(element: Element, layout: Layout): WhiteSpace {
  const ancestors: Element[] = [];
  for (let above = element.parent; above; above = above.parent) ancestors.push(above);
  return ancestors.reduceRight<WhiteSpace>((mode, ancestor) => whiteSpaceOf(ancestor, mode, layout), 'collapse');
}

/** Wraps an element in what it needs of its ancestors to read the same without them. */
function withNeededAncestors(element: Element, layout: Layout): Element {
  const mode = inheritedWhiteSpace(element, layout);
  const wrappers: Element[] = [];
  if (element.namespace !== 'html' && element.name !== element.namespace) {
    wrappers.push(createElement(element.namespace, [], element.namespace));
  }
  if (whiteSpaceOf(element, mode, layout) !== whiteSpaceOf(element, 'collapse', layout)) {
    const value = mode === 'lines' ? 'white-space: pre-line' : 'white-space: pre';
    wrappers.push(createElement('div', [{ name: 'style', value }]));
  }
  let outermost = element;
  for (const wrapper of wrappers) {
    append(wrapper, outermost);
    outermost = wrapper;
  }
  return outermost;
}

/** Plain XML has no html or body, so a root that names one, as for a whole site, takes all of it. */
function narrowXml(masked: Element, roots: Element[], matches: Matcher): Element | null {
  if (roots.length > 0) return recollapse(asXmlDocument(roots));
  const frame = findAll(asDocument([]), ({ name }) => name !== 'head');
  return frame.some(matches) ? masked : null;
}

/** A document of the outermost elements that match, taken out of a masked tree. Null when there is none. */
export function narrowToRoot(masked: Element, matches: Matcher, layout: Layout): Element | null {
  const roots: Element[] = [];
  walk(masked, (node) => {
    if (node.kind !== 'element' || !node.origin || !matches(node.origin)) return;
    roots.push(node);
    return 'skip';
  });
  if (masked.namespace === 'xml') return narrowXml(masked, roots, matches);
  if (roots.length === 0) return null;
  const nodes = roots.flatMap((element): Node[] => [
    withNeededAncestors(element, layout),
    { kind: 'text', value: ' ', parent: null },
  ]);
  return recollapse(asDocument(nodes), layout);
}
