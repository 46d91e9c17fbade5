/** Which changes of style lie outside some elements. */
import { matcherFor } from '../page/tree/select.js';
import { closest } from '../page/tree/tree.js';
import type { StyleChange } from './changes.js';
import type { StyleEdit } from './edits.js';
import { isPseudoElement } from './tree.js';

/** Both trees must come from pages that were read. An element that only now matches was never in scope. */
export function splitByScope(changes: StyleChange[], selectors: string[]): { outside: StyleChange[]; changedInside: boolean } {
  const matchers = selectors.map((selector) => matcherFor(selector));
  const isInside = ({ pair: { before, after } }: StyleEdit): boolean => {
    const { element } = (before ?? after)!.source!;
    return closest(element, (one) => matchers.some((matches) => matches(one))) !== null;
  };
  // The check of the markup judges elements that came or went.
  const isOfMarkup = ({ type, pair: { before, after } }: StyleEdit): boolean =>
    type === 'kind' || ((!before || !after) && !isPseudoElement((before ?? after)!));
  const edits = changes.flatMap((change) => change.edits).filter((edit) => !isOfMarkup(edit));
  const leaks = new Set(edits.filter((edit) => !isInside(edit)));
  const outside = changes.map((change) => ({ ...change, edits: change.edits.filter((edit) => leaks.has(edit)) }));
  return { outside: outside.filter((change) => change.edits.length > 0), changedInside: leaks.size < edits.length };
}
