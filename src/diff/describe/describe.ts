import { startTag } from '../../page/print/tags.js';
import { visibleText } from '../../page/tree/text.js';
import { DOCUMENT, type Element, sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import type { Edit, PlacedChange } from '../match/change.js';
import { Contexts } from './context.js';
import { groupingDetails } from './grouping-details.js';
import { isStable, namingSteps } from './selector-steps.js';
import { Selectors } from './selectors.js';

const MAX_PLACE_CLIMB = 8;

/** The element's own name, or that of a near ancestor, without the numbers and positions that vary between pages. */
function placeOf(element: Element): string {
  let current: Element | null = element;
  for (let climbed = 0; current && climbed < MAX_PLACE_CLIMB; climbed++) {
    const name = namingSteps(current).find(isStable)?.text.replace(/\d+/g, '0');
    if (name) return current === element ? name : `${name} ${element.name}`;
    current = current.parent;
  }
  return element.name;
}

type Name = Pick<PlacedChange, 'selector' | 'context' | 'place'>;

/** Names elements of one page. */
class Namer {
  private readonly selectors: Selectors;
  private readonly contexts: Contexts;
  private last: { element: Element; name: Name } | undefined;

  constructor(view: View) {
    this.selectors = new Selectors(view.page.document);
    this.contexts = new Contexts(view.document);
  }

  name(element: Element): Name {
    // All edits of one element come in a row.
    if (this.last?.element !== element) this.last = { element, name: this.computeName(element) };
    return this.last.name;
  }

  private computeName(element: Element): Name {
    // The frame that `root` puts around its matches has no source.
    const selector = element.origin || element.name === DOCUMENT ? this.selectors.of(sourceOf(element)) : element.name;
    return { selector, context: this.contexts.of(element), place: placeOf(element) };
  }
}

function contentOf(element: Element | null): string | null {
  if (!element) return null;
  return visibleText(element) || startTag(element);
}

/** Puts edits into words. Their elements belong to the two views. */
export function describeEdits(edits: Edit[], before: View, after: View): PlacedChange[] {
  const beforeNamer = new Namer(before);
  const afterNamer = new Namer(after);
  return edits.map((edit) => {
    const { selector, context, place } = edit.after ? afterNamer.name(edit.after) : beforeNamer.name(edit.before!);
    const values = edit.values ?? [contentOf(edit.before), contentOf(edit.after)];
    const attribute = edit.attribute === undefined ? {} : { attribute: edit.attribute };
    return {
      kind: edit.kind,
      selector,
      context,
      ...attribute,
      before: values[0],
      after: values[1],
      place,
      ...groupingDetails(edit),
    };
  });
}
