import { matcherFor } from '../../page/tree/select.js';
import { type Attribute, type Element, attributeOf, closest, findAll, sameAttributes } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { type TreeMatch, matchTrees } from '../match/match-trees.js';

/** What one selector matches on the two sides. */
export interface Matched {
  before: Element[];
  after: Element[];
}

/** The elements of a view that a selector matches on the page as served. A match around the root covers the root. */
function matchedIn({ document }: View, selector: string): Element[] {
  const matches = matcherFor(selector);
  return findAll(document, ({ origin, parent }) => {
    if (!origin) return false;
    return parent!.origin ? matches(origin) : closest(origin, matches) !== null;
  });
}

/** Whether a selector would find the same elements in the golden of a view as it does on the page as served. */
function matchesSameInGolden({ document }: View, selector: string, served: Element[]): boolean {
  const inGolden = findAll(document, matcherFor(selector));
  return inGolden.length === served.length && inGolden.every((element, index) => element === served[index]);
}

/**
 * Whether a selector still matches an element when it has the attributes of its old self again. If not, it came into
 * the scope by a change, and its old self was outside.
 */
function wouldHaveMatched(old: Element, element: Element, selector: string): boolean {
  if (sameAttributes(old.attributes, element.attributes)) return true;
  const source = element.origin!;
  const { attributes } = source;
  const changed = ({ name }: Attribute): boolean => attributeOf(old, name) !== attributeOf(element, name);
  // The selector may count siblings, so the element is tried in its own place.
  source.attributes = [...attributes.filter((attribute) => !changed(attribute)), ...old.attributes.filter(changed)];
  const matched = closest(source, matcherFor(selector)) !== null;
  source.attributes = attributes;
  return matched;
}

/** For each selector, what it matches on the old side and on the new. */
export function scopeElements(before: View, after: View, selectors: string[]): Matched[] {
  let match: TreeMatch | undefined;
  return selectors.map((selector) => {
    const matches = matchedIn(after, selector);
    if (!before.page.recorded || matchesSameInGolden(after, selector, matches)) {
      return { before: matchedIn(before, selector), after: matches };
    }
    // The selector leans on what a golden leaves out (a script before it, an ancestor of the root, a generated id),
    // so on the golden it would match something else. The old selves of its matches stand in.
    match ??= matchTrees(before.document, after.document);
    const oldSelves = matches.flatMap((element) => {
      const old = match!.counterpart(element);
      return old && wouldHaveMatched(old, element, selector) ? old : [];
    });
    return { before: oldSelves, after: matches };
  });
}
