// The edits of one pair of elements, without those of their children.
import type { WhiteSpace } from '../../page/tree/elements.js';
import { DOCUMENT, type Element, type Node } from '../../page/tree/tree.js';
import type { Edit } from './change.js';
import { outlines, ownText, sameLayout } from './own-text.js';

/** An element of the old page, and the one that it became. */
export interface Pair {
  before: Element;
  after: Element;
  mode: WhiteSpace;
  /** The parent's own edits explain a space gained or lost at this element's edge. */
  besideEdit: boolean;
}

function attributeValues({ attributes }: Element): Map<string, string> {
  return new Map(attributes.map(({ name, value }) => [name, value]));
}

export function attributeEdits({ before, after }: Pair): Edit[] {
  if (before.attributes.length + after.attributes.length === 0) return [];
  const beforeValues = attributeValues(before);
  const afterValues = attributeValues(after);
  const edits: Edit[] = [];
  for (const attribute of new Set([...afterValues.keys(), ...beforeValues.keys()])) {
    const beforeValue = beforeValues.get(attribute) ?? null;
    const afterValue = afterValues.get(attribute) ?? null;
    if (beforeValue === afterValue) continue;
    edits.push({ kind: 'attribute', before, after, attribute, values: [beforeValue, afterValue] });
  }
  return edits;
}

/** The document's own text is its doctype and the like, which is added or removed as a whole. */
function documentEdit({ before, after }: Pair, beforeText: string, afterText: string): Edit {
  if (beforeText === '') return { kind: 'added', before, after, values: [null, afterText] };
  if (afterText === '') return { kind: 'removed', before, after, values: [beforeText, null] };
  return { kind: 'text', before, after, values: [beforeText, afterText] };
}

/** One edit or none. `nodes` are the children of both sides, with wrappers replaced by their content. */
export function textEdits(pair: Pair, nodes: [Node[], Node[]], childrenChanged: boolean): Edit[] {
  const { before, after, mode } = pair;
  const beforeText = ownText(nodes[0], mode);
  const afterText = ownText(nodes[1], mode);
  if (beforeText !== afterText) {
    if (before.name === DOCUMENT) return [documentEdit(pair, beforeText, afterText)];
    const spacesOnly = mode === 'collapse' && beforeText.replaceAll(' ', '') === afterText.replaceAll(' ', '');
    if (!spacesOnly) return [{ kind: 'text', before, after, values: [beforeText, afterText] }];
  }
  // The words are the same. What is left to differ is spaces, and where the text stands among the children.
  if (childrenChanged || sameLayout(...nodes)) return [];
  const values = outlines(...nodes);
  if (pair.besideEdit && values[0].trim() === values[1].trim()) return [];
  return [{ kind: 'text', before, after, values }];
}
