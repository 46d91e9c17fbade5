import { groupBy } from '../../base/group-by.js';
import { visibleText } from '../../page/tree/text.js';
import type { Element } from '../../page/tree/tree.js';
import type { Edit } from './change.js';
import type { Similarity } from './similarity.js';

const MAX_TEXT = 200;

/**
 * Marks the removals and additions among the children of one parent that only give an element another tag.
 * `gaps` tells after how many of the children that stayed an element stands.
 *   before: <h4>Next</h4>    after: <h3>Next</h3>
 */
export function markRetagged(edits: Edit[], gaps: Map<Element, number>, similarity: Similarity): void {
  const removed = edits.filter(({ after }) => !after);
  const added = edits.filter(({ before }) => !before);
  if (removed.length === 0 || added.length === 0) return;
  const keyOf = ({ before, after, values }: Edit): string => {
    const element = (before ?? after)!;
    return JSON.stringify([values ? 'wrapper' : gaps.get(element), element.attributes, visibleText(element, MAX_TEXT)]);
  };
  const removals = groupBy(removed.reverse(), keyOf);
  for (const addition of added) {
    const candidates = removals.get(keyOf(addition)) ?? [];
    const [old, now] = [candidates.at(-1)?.before, addition.after!];
    if (!old || old.name === now.name) continue;
    // What is inside a wrapper has edits of its own.
    if (!addition.values && !similarity.equal({ ...old, name: now.name }, now)) continue;
    addition.tags = [old.name, now.name];
    candidates.pop()!.tags = addition.tags;
  }
}
