import { startTag } from '../../page/print/tags.js';
import { visibleText } from '../../page/tree/text.js';
import type { Element } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { causeKey } from '../causes/cause.js';
import type { Change, Edit, PlacedChange } from '../match/change.js';
import { blockIdentity } from './block-identity.js';
import { effectText } from './change-text.js';
import { type ElementName, Namer } from './element-name.js';
import { brokenValuesIn } from './identity.js';
import { type ValueChange, type ValueEdit, valueEdit } from './value-edits.js';

/** A change whose element has not been named yet. A page can have thousands, of which few are shown. */
export interface Described extends Omit<Change, 'selector' | 'context'>, Pick<PlacedChange, 'cause' | 'knockOn'> {
  name: ElementName;
  /** What the edit was. Changes that are alike share it. */
  what: ValueEdit;
  /** False for the removal that goes with a new tag, which is one edit, told by its addition. */
  counts: boolean;
}

export function placedChange({ kind, name, attribute, before, after, cause, knockOn }: Described): PlacedChange {
  const where = { selector: name.selector(), context: name.context() };
  const values = { ...(attribute !== undefined && { attribute }), before, after };
  return { kind, ...where, ...values, place: name.place, cause, ...(knockOn && { knockOn }) };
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
export function describeEdits(edits: Edit[], [beforeView, afterView]: [View, View]): Described[] {
  const beforeNamer = new Namer(beforeView);
  const afterNamer = new Namer(afterView);
  // A template makes the same change many times over.
  const known = new Map<string, ValueEdit>();
  const valueEditOf = (change: ValueChange): ValueEdit => {
    const key = JSON.stringify(change);
    if (!known.has(key)) known.set(key, valueEdit(change));
    return known.get(key)!;
  };
  return edits.map((edit) => {
    const { kind, attribute } = edit;
    const name = edit.after ? afterNamer.name(edit.after) : beforeNamer.name(edit.before!);
    const [before, after] = edit.values ?? [contentOf(edit.before), contentOf(edit.after)];
    const what =
      kind === 'text' || kind === 'attribute'
        ? valueEditOf({ attribute, before, after, place: name.place, marked: edit.marked })
        : blockEdit(edit, effectText({ kind, before, after }));
    return { kind, name, attribute, before, after, cause: what.key, what, counts: !edit.tags || kind === 'added' };
  });
}
