/** Finds the zebra classes and sequential numbers that shifted because an element came, went or moved. */
import type { Element } from '../../page/tree/tree.js';
import type { Edit } from '../match/change.js';
import { Renumbering } from './renumbering.js';
import { Stripes } from './stripes.js';

/** For each knock-on edit, the edit that explains it. */
export function knockOnEdits(edits: Edit[], documents: [before: Element, after: Element]): Map<Edit, Edit> {
  const explanations = new Map<Edit, Edit>();
  const blocks = new Map<Element, Edit>();
  for (const edit of edits.filter(({ values, tags }) => !values && !tags)) {
    if (edit.before) blocks.set(edit.before, edit);
    if (edit.after) blocks.set(edit.after, edit);
  }
  if (blocks.size === 0) return explanations;
  const stripes = new Stripes(blocks);
  const renumbering = new Renumbering(blocks, documents);
  const changed = edits.filter(({ kind }) => kind === 'attribute');
  // Ids go first, since references follow them.
  for (const edit of changed.toSorted((a, b) => Number(b.attribute === 'id') - Number(a.attribute === 'id'))) {
    const explanation = edit.attribute === 'class' ? stripes.explain(edit) : renumbering.explain(edit);
    if (explanation) explanations.set(edit, explanation);
  }
  return explanations;
}
