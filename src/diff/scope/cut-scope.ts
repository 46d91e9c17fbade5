import { flowOf } from '../../page/tree/elements.js';
import { renumberTree } from '../../page/built-in/generated-ids.js';
import { rawText, type Element, copyElement, walk } from '../../page/tree/tree.js';
import { CollapsingBuilder } from '../../page/tree/whitespace.js';

/** Where a space stands beside a scoped element: outside its tags, inside them, or nowhere. */
export type Gap = 'outside' | 'inside' | 'none';

/** A scoped element, and the place that it leaves. */
export interface Hole {
  element: Element;
  /** Equal on both sides for the same place, as long as all that is outside the scope is equal. */
  place: string;
  /** Null where no space could show: beside a block, an empty element or the end of a line. */
  gapBefore: Gap | null;
  gapAfter: Gap | null;
}

/** Stands for an element such as an image, which takes room on a line as a letter does. */
const ATOM_TEXT = '.';

/** What an element puts on the line that it stands in. */
function textOnLine(element: Element): string {
  const flow = flowOf(element);
  if (flow === 'atom') return ATOM_TEXT;
  return flow === 'inline' ? rawText(element) : '';
}

/** A page without its scoped elements. Each copy's `origin` is the element of the whole page. */
export function cutScope(document: Element, scoped: Set<Element>): { rest: Element; holes: Hole[] } {
  const builder = new CollapsingBuilder(copyElement(document));
  const holes: Hole[] = [];
  // The tags and letters so far give a hole its place.
  let tags = 0;
  let letters = 0;
  /** How the content so far on this line ends; null at the start of a line. */
  let gap: Gap | null = null;
  /** The hole that nothing has followed yet. */
  let lastHole: Hole | null = null;

  /** Notes content on the current line, and returns the gap between it and what came before. */
  const noteContent = (text: string, space: Gap): Gap | null => {
    const between = gap === 'none' && text.startsWith(' ') ? space : gap;
    if (lastHole) lastHole.gapAfter = between;
    lastHole = null;
    gap = text.endsWith(' ') ? space : 'none';
    return between;
  };
  const noteEdge = (element: Element): void => {
    const flow = flowOf(element);
    if (flow === 'block') {
      gap = null;
      lastHole = null;
    } else if (flow === 'atom') {
      noteContent(ATOM_TEXT, 'outside');
    }
  };
  const cut = (element: Element): void => {
    const hole: Hole = { element, place: `${tags} ${letters}`, gapBefore: null, gapAfter: null };
    holes.push(hole);
    if (flowOf(element) === 'block') noteEdge(element);
    const text = textOnLine(element);
    if (text === '') return;
    hole.gapBefore = noteContent(text, 'inside');
    lastHole = hole;
  };

  walk(
    document,
    (node) => {
      if (node.kind !== 'element') {
        builder.leaf(node.kind, node.value);
        letters += node.value.replace(/\s+/g, '').length;
        if (node.kind === 'text') noteContent(node.value, 'outside');
        return;
      }
      if (scoped.has(node)) {
        cut(node);
        return 'skip';
      }
      tags++;
      noteEdge(node);
      builder.open(copyElement(node));
    },
    (element) => {
      tags++;
      noteEdge(element);
      builder.close();
    },
  );
  const rest = builder.finish();
  renumberTree(rest);
  return { rest, holes };
}
