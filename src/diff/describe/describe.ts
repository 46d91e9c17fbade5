import { startTag } from '../../page/print/tags.js';
import { visibleText } from '../../page/tree/text.js';
import { DOCUMENT, type Element, sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { type Cause, causeKey } from '../causes/cause.js';
import type { Edit, PlacedChange } from '../match/change.js';
import { blockIdentity } from './block-identity.js';
import { effectText, shortSelector } from './change-text.js';
import { Contexts } from './context.js';
import { brokenValuesIn } from './identity.js';
import { placeOf } from './selector-steps.js';
import { Selectors } from './selectors.js';
import { type ValueChange, type ValueEdit, valueEdit } from './value-edits.js';

/** An edit in words: as a change, and as a cause that has only this change. */
export interface Described {
  change: PlacedChange;
  cause: Cause;
}

type Name = Pick<PlacedChange, 'selector' | 'context' | 'place'> & Pick<Cause, 'places'>;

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
    const source = element.origin || element.name === DOCUMENT ? sourceOf(element) : undefined;
    const selector = source ? this.selectors.of(source) : element.name;
    const outline = source ? this.selectors.outlineOf(source) : element.name;
    const place = placeOf(element);
    const places = [[shortSelector(selector)], [shortSelector(outline)], [place], [element.name]];
    return { selector, context: this.contexts.of(element), place, places };
  }
}

function contentOf(element: Element | null): string | null {
  if (!element) return null;
  return visibleText(element) || startTag(element);
}

function blockEdit(edit: Edit, effect: string): ValueEdit {
  if (edit.tags) return { key: causeKey('tag', edit.tags), effects: [`tag ${edit.tags.join(' → ')}`] };
  const { fault, ...identity } = blockIdentity(edit);
  const isUnsaid = fault !== undefined && brokenValuesIn(effect).length === 0;
  return { ...identity, effects: [isUnsaid ? `${effect} with ${fault}` : effect] };
}

/** Puts edits into words, one for one. Their elements belong to the two views. */
export function describeEach(edits: Edit[], before: View, after: View): Described[] {
  const beforeNamer = new Namer(before);
  const afterNamer = new Namer(after);
  // A template makes the same change many times over.
  const known = new Map<string, ValueEdit>();
  const valueEditOf = (change: ValueChange): ValueEdit => {
    const key = JSON.stringify(change);
    if (!known.has(key)) known.set(key, valueEdit(change));
    return known.get(key)!;
  };
  return edits.map((edit) => {
    const { kind, attribute } = edit;
    const { selector, context, place, places } = edit.after
      ? afterNamer.name(edit.after)
      : beforeNamer.name(edit.before!);
    const [old, now] = edit.values ?? [contentOf(edit.before), contentOf(edit.after)];
    const values = { ...(attribute !== undefined && { attribute }), before: old, after: now };
    const what =
      kind === 'text' || kind === 'attribute'
        ? valueEditOf({ ...values, place, marked: edit.marked })
        : blockEdit(edit, effectText({ kind, ...values }));
    return {
      change: { kind, selector, context, ...values, place, cause: what.key },
      // A new tag is one edit, which its addition tells.
      cause: { ...what, places, context: context ?? undefined, count: Number(!edit.tags || kind === 'added') },
    };
  });
}

export function describeEdits(edits: Edit[], before: View, after: View): PlacedChange[] {
  return describeEach(edits, before, after).map(({ change }) => change);
}
