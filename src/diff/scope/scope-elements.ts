import { matcherFor } from '../../page/tree/select.js';
import { type Element, closest, findAll } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { restoredPages } from './restore-page.js';

/** What one selector matches on the two sides. */
export interface Matched {
  before: Element[];
  after: Element[];
}

/** The element of the page as served that one of a view stands for. */
type Served = (element: Element) => Element | null | undefined;

const origin: Served = (element) => element.origin;

/** The elements of a view that a selector matches on each of these pages. A match around the root covers the root. */
function matchedIn({ document }: View, selector: string, pages: Served[]): Element[] {
  const matches = matcherFor(selector);
  return findAll(document, (element) =>
    pages.every((servedAs) => {
      const served = servedAs(element);
      if (!served) return false;
      return servedAs(element.parent!) ? matches(served) : closest(served, matches) !== null;
    }),
  );
}

/** For each selector, what it matches on the old side and on the new. */
export function scopeElements(before: View, after: View, selectors: string[]): Matched[] {
  const oldPages: Served[] = before.page.recorded
    ? restoredPages(before, after).map((restored) => (element) => restored.get(element))
    : [origin];
  return selectors.map((selector) => ({
    before: matchedIn(before, selector, oldPages),
    after: matchedIn(after, selector, [origin]),
  }));
}
