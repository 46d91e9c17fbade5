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

/** Words, or an element of another kind such as a `dt`, stand before the node and say what it is. */
function isLabelled(nodes: Node[], index: number, changed: Set<number>): boolean {
  const previous = nodes[index - 1];
  if (previous?.kind === 'text' && LETTER.test(previous.value)) return true;
  const at = previous?.kind === 'text' ? index - 2 : index - 1;
  const label = nodes[at];
  if (label?.kind !== 'element' || changed.has(at) || label.name === (nodes[index] as Element).name) return false;
  return LETTER.test(visibleText(label, MAX_LABEL));
}

/** The positions whose content changed, or null when the two lists differ in more than that. */
function refilled(olds: Node[], news: Node[], similarity: Similarity): Set<number> | null {
  if (!sameLayout(olds, news)) return null;
  const changed = new Set<number>();
  for (const [index, old] of olds.entries()) {
    if (old.kind !== 'element') continue;
    const now = news[index] as Element;
    if (old.name !== now.name || !sameAttributes(old.attributes, now.attributes)) return null;
    if (!similarity.equal(old, now)) changed.add(index);
  }
  return changed;
}

/**
 * Whether each child is the one that stood in its place, even if it took over a neighbour's value.
 *   Was <b>20</b>, now <b>15</b>  to  Was <b>15</b>, now <b>10</b>   gives two edits
 * With `anyText`, so is every element that holds only text, but for the items of a list.
 */
export function areSlots([olds, news]: [Node[], Node[]], similarity: Similarity, anyText: boolean): boolean {
  const changed = refilled(olds, news, similarity);
  if (!changed) return false;
  return [...changed].every((index) => {
    const [old, now] = [olds[index] as Element, news[index] as Element];
    if (anyText && holdsOnlyText(old) && holdsOnlyText(now) && !/^(?:li|option)$/.test(old.name)) return true;
    if (!isCell(old)) return isLabelled(news, index, changed);
    // Where the first row is as it was, no column has moved.
    const [oldTop, newTop] = [firstRow(old), firstRow(now)];
    return oldTop !== undefined && newTop !== undefined && similarity.equal(oldTop, newTop);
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
      .map((index) => similarity.prints.of(row[index]!).exact)
      .sort((a, b) => a - b)
      .join();
  return contents(before) !== contents(after);
}
