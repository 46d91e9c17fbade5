/** Masks to offer for the edits that look like noise. Nothing is masked until the user takes one. */
import { parseMasks } from '../../page/masks/masks.js';
import { sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import type { Edit } from '../match/change.js';
import { namesThatVary, noiseUnder } from '../noise/coverage.js';
import { endingsFor } from '../noise/endings.js';
import { looksLikeNoise } from '../noise/evidence.js';
import { type NoisyValue, noisyValuesOfEdit } from '../noise/noisy-values.js';
import type { VaryingSpan } from '../noise/varying-spans.js';
import { Selectors } from './selectors.js';
import { LONG_TEXT } from './words.js';

const MAX_SUGGESTIONS = 5;
const MAX_EXAMINED = 200;

/** An edit of words alone is spared the patterns, which are slow to compile. */
function mayBeNoise({ values }: Edit): boolean {
  const [before, after] = values ?? [];
  if (before == null || after == null || Math.max(before.length, after.length) > LONG_TEXT) return false;
  const known = new Set(before.split(/[^\p{L}\d]+/u));
  const fresh = after.split(/[^\p{L}\d]+/u).filter((word) => !known.has(word));
  const digits = (value: string): string => value.replace(/\D+/g, '');
  return (
    digits(before) !== digits(after) || fresh.some((word) => /\d|[a-z][A-Z]{2}|^(?:ago|now|minute|hour)$/.test(word))
  );
}

/** The first ending that hides the span, and nothing of its element that did not change. */
function endingFor(value: NoisyValue, span: VaryingSpan, all: NoisyValue[]): string | undefined {
  return endingsFor(value, span).find((ending) => {
    const found = noiseUnder(parseMasks([`*${ending}`])[0]!, [value.element], new Map([[value.element, all]]));
    return found?.includes(span);
  });
}

export function maskHints(edits: Edit[], after: View): string[] {
  const noisy: NoisyValue[][] = [];
  for (const edit of edits.slice(0, MAX_EXAMINED)) {
    const values = edit.after?.origin && mayBeNoise(edit) ? noisyValuesOfEdit(edit, 'after') : undefined;
    if (values?.every((value) => value.spans.every((span) => looksLikeNoise(value, span, 'after')))) noisy.push(values);
    if (noisy.length === MAX_SUGGESTIONS) break;
  }
  // A selector must not rest on a name that varies.
  const varying = noisy.flat().flatMap(namesThatVary);
  const selectors = new Selectors(after.page.document, ({ value }) => !varying.includes(value));
  const masks = noisy.flatMap((values) => {
    const selector = selectors.of(sourceOf(values[0]!.element));
    const endings = values.flatMap((value) => value.spans.flatMap((span) => endingFor(value, span, values) ?? []));
    return endings.map((ending) => selector + ending);
  });
  return [...new Set(masks)];
}
