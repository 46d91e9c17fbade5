/** Tells children that are known by their place, as a form's fields are, from items that can change places. */
import { isCell } from '../../page/tree/elements.js';
import { visibleText } from '../../page/tree/text.js';
import { type Element, type Node, closest, isElement, sameAttributes } from '../../page/tree/tree.js';
import { sameLayout } from './own-text.js';
import type { Similarity } from './similarity.js';

const LETTER = /\p{L}/u;
const MAX_LABEL = 80;

const holdsOnlyText = ({ children }: Element): boolean => !children.some(isElement);

function firstRow(cell: Element): Element | undefined {
  const part = closest(cell, ({ name }) => name === 'table')?.children.find(
    (node): node is Element => isElement(node) && /^(?:thead|tbody|tr)$/.test(node.name),
  );
  return part?.name === 'tr' ? part : part?.children.find(isElement);
}

/** Whether words, or an element of another kind such as a `dt`, stand before the node and say what it is. */
function isLabelled(nodes: Node[], index: number, changed: Set<number>): boolean {
  const previous = nodes[index - 1];
  if (previous?.kind === 'text' && LETTER.test(previous.value)) return true;
  const at = previous?.kind === 'text' ? index - 2 : index - 1;
  const label = nodes[at];
  if (label?.kind !== 'element' || changed.has(at) || label.name === (nodes[index] as Element).name) return false;
  return LETTER.test(visibleText(label, MAX_LABEL));
}

/** The positions whose content changed, or null when the two lists differ in more than that. */
function changedContents(beforeNodes: Node[], afterNodes: Node[], similarity: Similarity): Set<number> | null {
  if (!sameLayout(beforeNodes, afterNodes)) return null;
  const changed = new Set<number>();
  for (const [index, before] of beforeNodes.entries()) {
    if (before.kind !== 'element') continue;
    const after = afterNodes[index] as Element;
    if (before.name !== after.name || !sameAttributes(before.attributes, after.attributes)) return null;
    if (!similarity.equal(before, after)) changed.add(index);
  }
  return changed;
}

/**
 * Whether each child is the one that stood in its place, even if it took over a neighbour's value.
 *   Was <b>20</b>, now <b>15</b>  to  Was <b>15</b>, now <b>10</b>   gives two edits
 * With `anyText`, so is every element that holds only text, except the items of a list.
 */
export function keptPlaces(
  [beforeNodes, afterNodes]: [Node[], Node[]],
  similarity: Similarity,
  anyText: boolean,
): boolean {
  const changed = changedContents(beforeNodes, afterNodes, similarity);
  if (!changed) return false;
  return [...changed].every((index) => {
    const before = beforeNodes[index] as Element;
    const after = afterNodes[index] as Element;
    if (anyText && holdsOnlyText(before) && holdsOnlyText(after) && !/^(?:li|option)$/.test(before.name)) return true;
    if (!isCell(before)) return isLabelled(afterNodes, index, changed);
    // Where the first row is as it was, no column has moved.
    const beforeTop = firstRow(before);
    const afterTop = firstRow(after);
    return beforeTop !== undefined && afterTop !== undefined && similarity.equal(beforeTop, afterTop);
  });
}

/**
 * A cell belongs to its column, even when a neighbour takes over its value. Only a reordering counts as moves.
 *   before: 5 | 7        after: 7 | 9    gives two edits
 */
export function cellsKeptColumns(
  [before, after]: [Element[], Element[]],
  columns: number[],
  similarity: Similarity,
): boolean {
  const cells =
    before.length === after.length && before.every((cell, index) => isCell(cell) && cell.name === after[index]!.name);
  if (!cells) return false;
  const contents = (row: Element[]): string =>
    columns
      .map((index) => similarity.fingerprints.of(row[index]!).exact)
      .sort((a, b) => a - b)
      .join();
  return contents(before) !== contents(after);
}
