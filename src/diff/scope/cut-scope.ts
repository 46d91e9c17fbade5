import { flowOf } from '../../page/tree/elements.js';
import { renumberTree } from '../../page/masks/generated-ids.js';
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

/** A page without its scoped elements. Each copy's `origin` is the element of the whole page. */
export function cutScope(document: Element, scoped: Set<Element>): { rest: Element; holes: Hole[] } {
  const builder = new CollapsingBuilder(copyElement(document));
  const holes: Hole[] = [];
  let [tags, letters] = [0, 0];
  /** How the content so far on this line ends; null at the start of a line. */
  let gap: Gap | null = null;
  /** The hole that nothing has followed yet. */
  let open: Hole | null = null;

  const content = (text: string, space: Gap): Gap | null => {
    const between = gap === 'none' && text.startsWith(' ') ? space : gap;
    if (open) open.gapAfter = between;
    open = null;
    gap = text.endsWith(' ') ? space : 'none';
    return between;
  };
  const edge = (element: Element): void => {
    if (flowOf(element) === 'block') [gap, open] = [null, null];
    else if (flowOf(element) === 'atom') content('.', 'outside');
  };
  const cut = (element: Element): void => {
    const hole: Hole = { element, place: `${tags} ${letters}`, gapBefore: null, gapAfter: null };
    holes.push(hole);
    const flow = flowOf(element);
    if (flow === 'block') return edge(element);
    const text = flow === 'atom' ? '.' : flow === 'inline' ? rawText(element) : '';
    if (text === '') return;
    hole.gapBefore = content(text, 'inside');
    open = hole;
  };

  walk(
    document,
    (node) => {
      if (node.kind !== 'element') {
        builder.leaf(node.kind, node.value);
        letters += node.value.replace(/\s+/g, '').length;
        if (node.kind === 'text') content(node.value, 'outside');
        return;
      }
      if (scoped.has(node)) {
        cut(node);
        return 'skip';
      }
      tags++;
      edge(node);
      builder.open(copyElement(node));
    },
    (element) => {
      tags++;
      edge(element);
      builder.close();
    },
  );
  const rest = builder.finish();
  renumberTree(rest);
  return { rest, holes };
}
