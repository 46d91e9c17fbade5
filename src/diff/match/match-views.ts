/** The memory that work on the changes of large pages takes. It is measured as that of a page is. */
import { equalEnds } from '../../base/equal-ends.js';
import { WHILE_MATCHING, checkHeap, fitsHeap } from '../../page/tree/memory.js';
import type { View } from '../../page/view/view.js';
import { type MatchOptions, type TreeMatch, matchTrees } from './match-trees.js';

/** A scope, a calibration or a drawing holds further copies of the pages. */
const WITH_COPIES = 2.4;
const PER_EDIT = 6000;
/** So many can be described in what the estimates leave over. */
const FEW_EDITS = 1000;

function heapOf(views: View[]): number {
  return views.reduce((bytes, { page }) => bytes + (page.heap ?? 0), 0);
}

/** What is equal at the two ends costs nothing more. */
export function heapToMatch([before, after]: [View, View]): number {
  const bytes = heapOf([before, after]);
  if (bytes === 0) return 0;
  const [start, end] = equalEnds(before.text, after.text);
  const between = 1 - (start + end) / Math.max(before.text.length, after.text.length);
  return bytes * (1 + (WHILE_MATCHING - 1) * between);
}

export function heapToWorkOn(views: View[], edits = 0): number {
  return heapOf(views) * WITH_COPIES + edits * PER_EDIT;
}

export function hasHeapToDescribe(views: [View, View], edits: number): boolean {
  return edits <= FEW_EDITS || fitsHeap(heapToMatch(views) + edits * PER_EDIT);
}

/** Matches two views for work that needs every edit. Throws if the heap has no room for that. */
export function matchViews(views: [View, View], options?: MatchOptions): TreeMatch {
  checkHeap(heapToWorkOn(views));
  const match = matchTrees(views[0].document, views[1].document, options);
  checkHeap(heapToWorkOn(views, match.edits.length));
  return match;
}
