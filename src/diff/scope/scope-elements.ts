import { matcherFor } from '../../page/tree/select.js';
import { type Element, closest, findAll } from '../../page/tree/tree.js';
import type { View } from '../../page/view.js';
import { type TreeMatch, matchTrees } from '../match/match-trees.js';

/** The elements of a view that a selector matches on the page as served. A match around the root covers the root. */
function matchedIn({ document }: View, selector: string): Element[] {
  const matches = matcherFor(selector);
  return findAll(document, ({ origin, parent }) => {
    if (!origin) return false;
    return parent!.origin ? matches(origin) : closest(origin, matches) !== null;
  });
}

/** For each selector, what it matches on the old side and on the new. */
export function scopeElements(before: View, after: View, selectors: string[]): [Element[], Element[]][] {
  let match: TreeMatch | undefined;
  return selectors.map((selector) => {
    const news = matchedIn(after, selector);
    if (!before.page.recorded) return [matchedIn(before, selector), news];
    const asInGolden = findAll(after.document, matcherFor(selector));
    if (asInGolden.length === news.length && asInGolden.every((element, index) => element === news[index])) {
      return [matchedIn(before, selector), news];
    }
    // The selector leans on what a golden leaves out (a script before it, an ancestor of the root, a generated id),
    // so on the golden it would match something else. The old selves of its matches stand in.
    match ??= matchTrees(before.document, after.document);
    return [news.flatMap((element) => match!.counterpart(element) ?? []), news];
  });
}
