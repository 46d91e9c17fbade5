/** How the elements of one page are named in changes and causes. */
import { DOCUMENT, type Element, sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import type { PlacedChange } from '../match/change.js';
import { Contexts } from './context.js';
import { placeOf } from './selector-steps.js';
import { Selectors } from './selectors.js';

/** The names of an element, from the most exact to the most general. Most are never shown, so each waits to be asked for. */
export interface ElementName {
  selector(): string;
  outline(): string;
  readonly place: string;
  readonly tag?: string;
  context(): string | null;
}

/** For an element of which only these are known. */
export function givenName({
  selector,
  context,
  place,
}: Pick<PlacedChange, 'selector' | 'context' | 'place'>): ElementName {
  return { selector: () => selector, outline: () => place, place, context: () => context };
}

class NameOnPage implements ElementName {
  readonly element: Element;
  readonly place: string;
  readonly tag: string;
  private readonly namer: Namer;
  /** The frame that `root` puts around its matches has no source. */
  private readonly source: Element | undefined;

  constructor(element: Element, namer: Namer) {
    this.element = element;
    this.place = placeOf(element);
    this.tag = element.name;
    this.namer = namer;
    this.source = element.origin || element.name === DOCUMENT ? sourceOf(element) : undefined;
  }

  selector(): string {
    return this.source ? this.namer.selectors.of(this.source) : this.tag;
  }

  outline(): string {
    return this.source ? this.namer.selectors.outlineOf(this.source) : this.tag;
  }

  context(): string | null {
    return this.namer.contexts.of(this.element);
  }
}

export class Namer {
  readonly selectors: Selectors;
  readonly contexts: Contexts;
  private last: NameOnPage | undefined;

  constructor(view: View) {
    this.selectors = new Selectors(view.page.document);
    this.contexts = new Contexts(view.document);
  }

  name(element: Element): ElementName {
    // All edits of one element come in a row.
    if (this.last?.element !== element) this.last = new NameOnPage(element, this);
    return this.last;
  }
}
