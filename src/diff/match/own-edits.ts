// The edits of one pair of elements, without those of their children.
import type { WhiteSpace } from '../../page/tree/elements.js';
import { DOCUMENT, type Element, type Node, isElement } from '../../page/tree/tree.js';
import type { Alignment } from './alignment.js';
import type { Edit } from './change.js';
import { hasFirmEdges, movesSpace, outlines, ownText, sameLayout } from './own-text.js';

const ELEMENT_MARK = '\ufffc';

/** An element of the old page, and the one that it became. */
export interface Pair {
  before: Element;
  after: Element;
  mode: WhiteSpace;
  /** The parent's own edits explain a space gained or lost at this element's edge. */
  besideEdit: boolean;
}

/** Those of the new element's attributes in their order, then those that went. */
export function attributeEdits({ before, after }: Pick<Pair, 'before' | 'after'>): Edit[] {
  const edits: Edit[] = [];
  const add = (attribute: string, old: string | null, now: string | null): void => {
    if (old !== now) edits.push({ kind: 'attribute', before, after, attribute, values: [old, now] });
  };
  const [old, now] = [before.attributes, after.attributes];
  if (old.length === now.length && old.every(({ name }, index) => name === now[index]!.name)) {
    old.forEach(({ name, value }, index) => add(name, value, now[index]!.value));
    return edits;
  }
  const unmet = new Map(old.map(({ name, value }) => [name, value]));
  for (const { name, value } of now) {
    add(name, unmet.get(name) ?? null, value);
    unmet.delete(name);
  }
  for (const [name, value] of unmet) add(name, value, null);
  return edits;
}

/** The document's own text is its doctype and the like, which is added or removed as a whole. */
function documentEdit({ before, after }: Pair, beforeText: string, afterText: string): Edit {
  if (beforeText === '') return { kind: 'added', before, after, values: [null, afterText] };
  if (afterText === '') return { kind: 'removed', before, after, values: [beforeText, null] };
  return { kind: 'text', before, after, values: [beforeText, afterText] };
}

function textEdit({ before, after }: Pair, values: [string, string], nodes: [Node[], Node[]]): Edit {
  const edit: Edit = { kind: 'text', before, after, values };
  const [oldCount, newCount] = nodes.map((side) => side.filter(isElement).length);
  if (oldCount === 0 || oldCount !== newCount) return edit;
  const marked = (side: Node[]): string => side.map((node) => (isElement(node) ? ELEMENT_MARK : node.value)).join('');
  return { ...edit, marked: [marked(nodes[0]), marked(nodes[1])] };
}

/** One edit or none. `nodes` are the children of both sides, with wrappers replaced by their content. */
export function textEdits(pair: Pair, nodes: [Node[], Node[]], childrenChanged: boolean): Edit[] {
  const { before, mode } = pair;
  const beforeText = ownText(nodes[0], mode);
  const afterText = ownText(nodes[1], mode);
  if (beforeText !== afterText) {
    if (before.name === DOCUMENT) return [documentEdit(pair, beforeText, afterText)];
    const spacesOnly = mode === 'collapse' && beforeText.replaceAll(' ', '') === afterText.replaceAll(' ', '');
    if (!spacesOnly) return [textEdit(pair, [beforeText, afterText], nodes)];
  }
  // The words are the same. What is left to differ is spaces, and where the text stands among the children.
  if (childrenChanged || sameLayout(...nodes)) return [];
  const values = outlines(...nodes);
  if (pair.besideEdit && values[0].trim() === values[1].trim()) return [];
  return [textEdit(pair, values, nodes)];
}

/** What stands between each element and the next. */
function textsBetween(nodes: Node[]): Node[][] {
  const gaps: Node[][] = [];
  for (const node of nodes) {
    if (node.kind === 'element') gaps.push([]);
    else gaps.at(-1)?.push(node);
  }
  return gaps;
}

/**
 * A child that came or went explains the spaces beside it, but not what differs between two that stayed as they were.
 *   before: <b>Was</b> <i>20</i>    after: <b>Was</b><i>20</i> <a>Buy</a>    gives an edit for the lost space
 */
export function editsBetween(pair: Pair, nodes: [Node[], Node[]], { before, after, partners }: Alignment): Edit[] {
  const [oldGaps, newGaps] = [textsBetween(nodes[0]), textsBetween(nodes[1])];
  const isFirm = (index: number): boolean => {
    const [old, now] = [before[partners[index]!], after[index]!];
    return !movesSpace(old, now) && hasFirmEdges(now);
  };
  for (let index = 0; index + 1 < after.length; index++) {
    const old = partners[index]!;
    if (old < 0 || partners[index + 1] !== old + 1 || sameLayout(oldGaps[old]!, newGaps[index]!)) continue;
    if (!isFirm(index) || !isFirm(index + 1)) continue;
    const stretches: [Node[], Node[]] = [
      [before[old]!, ...oldGaps[old]!, before[old + 1]!],
      [after[index]!, ...newGaps[index]!, after[index + 1]!],
    ];
    return [textEdit(pair, outlines(...stretches), stretches)];
  }
  return [];
}
