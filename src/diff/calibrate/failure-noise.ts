/** Finds the noise in the difference between a golden and what its check received. */
import { type Element, closest } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { describeEdits, placedChange } from '../describe/describe.js';
import type { Edit, PlacedChange } from '../match/change.js';
import { matchViews } from '../match/match-views.js';
import { looksLikeNoise } from '../noise/evidence.js';
import { type NoisyValue, noisyValuesOfEdit } from '../noise/noisy-values.js';
import { type MaskOptions, addNoise, maskOptions } from './mask-options.js';
import { type DatePart, splitDates } from './split-dates.js';
import { masksOfElement } from './wide-masks.js';

/** How much proof a change needs. `vouched` is for one that the user has called noise, which may be a bare number. */
export type Standing = 'left out' | 'needs evidence' | 'vouched';

export interface FailureNoise extends MaskOptions {
  /** The changes that a pattern could hide, if the user vouched for them. */
  doubtful: PlacedChange[];
  /** How many changes no mask is offered for, those among them. */
  left: number;
}

/** Three numbers may spell a date by chance. With a clock time after them, they do not. */
function dateParts({ document }: View): Map<Element, DatePart> {
  const dates = splitDates(document).filter(({ clock }) => clock.length > 0);
  return new Map(dates.flatMap(({ date, clock }) => [...date, ...clock]).map((part) => [part.element, part]));
}

/** The list in which an edit chose another option. */
function listOf({ attribute, before }: Edit): Element | null {
  return attribute === 'selected' ? closest(before, ({ name }) => name === 'select') : null;
}

export function failureNoise(
  views: [golden: View, received: View],
  standingOf: (change: PlacedChange) => Standing,
  banned: Set<string>,
): FailureNoise {
  const [before, after] = views;
  const { edits } = before.text === after.text ? { edits: [] } : matchViews(views, { textStays: true });
  const changes = describeEdits(edits, views).map(placedChange);
  const oldParts = dateParts(before);
  const newParts = dateParts(after);
  const isProven = (value: NoisyValue): boolean => value.spans.every((span) => looksLikeNoise(value, span, 'before'));

  const values: NoisyValue[] = [];
  const lists = new Set<Element>();
  const doubtful: PlacedChange[] = [];
  let left = 0;
  for (const [index, edit] of edits.entries()) {
    const standing = standingOf(changes[index]!);
    const noisy = standing === 'left out' ? undefined : noisyValuesOfEdit(edit, 'before');
    const list = standing === 'left out' ? null : listOf(edit);
    const isDatePart = oldParts.has(edit.before!) && newParts.has(edit.after!);
    if (list && oldParts.has(list)) lists.add(list);
    else if (noisy && (standing === 'vouched' || isDatePart || noisy.every(isProven))) values.push(...noisy);
    else {
      if (noisy) doubtful.push(changes[index]!);
      left++;
    }
  }
  const found = maskOptions(views, values, banned);
  for (const list of lists) {
    addNoise(
      found,
      masksOfElement(list, views).filter(({ mask }) => !banned.has(mask)),
    );
  }
  return { ...found, doubtful, left };
}
