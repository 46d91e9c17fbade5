import { type Matcher, matcherFor } from '../../page/tree/select.js';
import { type Element, closest, findAll } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { type GivenElement, OldSelves } from './given-elements.js';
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
function matchedIn({ document }: View, matches: Matcher, pages: Served[]): Element[] {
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
    before: matchedIn(before, matcherFor(selector), oldPages),
    after: matchedIn(after, matcherFor(selector), [origin]),
  }));
}

/** The same for elements that were given in place of selectors. */
export function givenElements(before: View, after: View, given: GivenElement[]): Matched[] {
  if (given.length === 0) return [];
  const oldSelves = new OldSelves(before, after);
  return given.map(({ mark, gone }) => {
    const marked = new Set(after.page.marked?.filter(([, name]) => name === mark).map(([element]) => element));
    if (gone && marked.size === 0) return { before: oldSelves.ofGone(gone), after: [] };
    const found = matchedIn(after, (element) => marked.has(element), [origin]);
    return { before: found.flatMap((element) => oldSelves.of(element)), after: found };
  });
}
