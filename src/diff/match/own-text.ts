import { type WhiteSpace, flowOf } from '../../page/tree/elements.js';
import { visibleText } from '../../page/tree/text.js';
import type { Element, Leaf, Node } from '../../page/tree/tree.js';

const MAX_CHILD_TEXT = 200;
const MAX_EDGE_DEPTH = 8;

function leafText({ kind, value }: Leaf): string {
  return kind === 'comment' ? `<!--${value}-->` : value;
}

/** The text of these nodes without their elements. */
export function ownText(nodes: Node[], mode: WhiteSpace): string {
  let text = '';
  for (const node of nodes) {
    if (node.kind !== 'element') text += leafText(node);
    else if (mode === 'collapse' && text !== '' && flowOf(node) === 'block') text += ' ';
  }
  return mode === 'collapse' ? text.replace(/ {2,}/g, ' ').replace(/^ | $/g, '') : text;
}

const takesRoom = (node: Node): boolean => node.kind !== 'element' || flowOf(node) !== 'hidden';

function edgeOf(element: Element, end: 0 | -1): 'empty' | 'space' | 'content' {
  let node: Node | undefined = element;
  for (let depth = 0; node?.kind === 'element' && depth < MAX_EDGE_DEPTH; depth++) {
    node = end === 0 ? node.children.find(takesRoom) : node.children.findLast(takesRoom);
  }
  if (!node) return 'empty';
  return node.kind === 'text' && node.value.at(end) === ' ' ? 'space' : 'content';
}

/**
 * Whether the change of a child can explain a space that came or went beside it. That is so when the child is new,
 * is laid out differently, was filled or emptied, or has gained or lost a space at its edge.
 */
export function movesSpace(before: Element | undefined, after: Element): boolean {
  if (!before || flowOf(before) !== flowOf(after)) return true;
  if (flowOf(after) !== 'inline') return false;
  return edgeOf(before, 0) !== edgeOf(after, 0) || edgeOf(before, -1) !== edgeOf(after, -1);
}

/** Whether the spaces beside an element depend on nothing beyond it. */
export function hasFirmEdges(element: Element): boolean {
  const flow = flowOf(element);
  return flow === 'inline' ? edgeOf(element, 0) === 'content' && edgeOf(element, -1) === 'content' : flow !== 'hidden';
}

/** Whether the text stands in the same places among the elements. */
export function sameLayout(before: Node[], after: Node[]): boolean {
  return (
    before.length === after.length &&
    before.every((node, index) => {
      const other = after[index]!;
      if (node.kind === 'element') return other.kind === 'element';
      return other.kind === node.kind && other.value === node.value;
    })
  );
}

/** Both sides with their elements in place, for a change of spaces or order that own text does not show. */
export function outlines(before: Node[], after: Node[]): [string, string] {
  const outline = (nodes: Node[], tagged: boolean): string =>
    nodes
      .map((node) => {
        if (node.kind !== 'element') return leafText(node);
        const text = visibleText(node, MAX_CHILD_TEXT);
        if (text === '') return `<${node.name}>`;
        return tagged || flowOf(node) !== 'inline' ? `<${node.name}>${text}</${node.name}>` : text;
      })
      .join('');
  const tagged = outline(before, false) === outline(after, false);
  return [outline(before, tagged), outline(after, tagged)];
}
