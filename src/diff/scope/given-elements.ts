/** A scope that is an element of the new page. No selector says what it was in the old one, so tree matching does. */
import { positionOf } from '../../page/tree/position.js';
import { type Element, childElements, findAll, rawText, sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { matchTrees } from '../match/match-trees.js';

export interface GivenElement {
  /** What messages call it. */
  label: string;
  /** Its key in the `marked` of the new page. */
  mark: string;
  /** For one that is in no document, and so may have been removed. */
  gone?: { name: string; text: string };
  /** It need not match. */
  optional: boolean;
}

const letters = (text: string): string => text.replace(/\s+/g, '');

/** Finds the old selves of elements. A wrong answer can only fail a check, since all the rest must still be equal. */
export class OldSelves {
  private readonly counterpart: (element: Element) => Element | undefined;
  /** The old elements that became no new one, and that no scope has taken yet. */
  private readonly left: Set<Element>;

  constructor(before: View, after: View) {
    const match = matchTrees(before.document, after.document);
    this.counterpart = (element) => match.counterpart(element);
    this.left = new Set(findAll(before.document));
    for (const element of findAll(after.document)) this.left.delete(this.counterpart(element)!);
  }

  /** What an element was, or else what stood in its place. */
  of(element: Element): Element[] {
    const same = this.counterpart(element);
    if (same) return [same];
    const parent = this.counterpart(element.parent!);
    const { siblings, index } = positionOf(element);
    const olds = parent ? childElements(parent) : [];
    return this.take(olds.length === siblings.length ? olds[index] : undefined);
  }

  /** The removed element that has this name and text. */
  ofGone({ name, text }: NonNullable<GivenElement['gone']>): Element[] {
    const fits = (old: Element): boolean => old.name === name && letters(rawText(sourceOf(old))) === letters(text);
    return this.take([...this.left].find(fits));
  }

  private take(old: Element | undefined): Element[] {
    return old && this.left.delete(old) ? [old] : [];
  }
}
