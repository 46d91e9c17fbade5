import { decodeName, hideParameter } from '../../page/masks/hide-values.js';
import { hideTimes } from '../../page/masks/times.js';
import { sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import type { Edit } from '../match/change.js';
import { Selectors } from './selectors.js';

const MAX_SUGGESTIONS = 5;
const MAX_EXAMINED = 200;
/** Long random strings, UUIDs, Unix times and render times. */
const NOISE =
  /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|1\d{9}(?:\d{3})?|\d+(?:[.,]\d+)?\s?(?:ms|µs|s|sec|seconds))\b|(?=[A-Za-z]{0,30}\d)(?=\d{0,30}[A-Za-z])[A-Za-z\d]{12,}/g;

/** The query parameters that changed, or null when hiding them would not make the two values equal. */
function changedParameters(name: string, before: string, after: string): string[] | null {
  const pairs = (value: string): string[] => value.match(/[?&][^?&=#\s]+=[^&#]*/g) ?? [];
  const beforePairs = new Set(pairs(before));
  const changedPairs = pairs(after).filter((pair) => !beforePairs.has(pair));
  const keys = [...new Set(changedPairs.map((pair) => decodeName(pair.slice(1, pair.indexOf('=')))))];
  const fitsInMask = (key: string): boolean => /^[^()\\'"\s]+$/.test(key);
  if (keys.length === 0 || !keys.every(fitsInMask)) return null;
  const hide = (value: string): string =>
    keys.reduce((hidden, key) => hideParameter({ name, value: hidden }, key), value);
  return hide(before) === hide(after) ? keys : null;
}

/** The narrowest mask suffixes that hide an edit, such as `::time`. It is null when only hiding an element will do. */
export function narrowestSuffixes({ kind, attribute, values }: Edit): string[] | null {
  const [before, after] = values ?? [];
  if (before == null || after == null) return null;
  if (kind === 'text') return [hideTimes(before) === hideTimes(after) ? '::time' : '::text'];
  const parameters = changedParameters(attribute!, before, after);
  return parameters ? parameters.map((key) => `::param(${key})`) : [`::attr(${attribute})`];
}

/** Whether the two values differ only in clocks and long random strings. */
function looksLikeNoise({ values }: Edit): boolean {
  const [before, after] = values ?? [];
  const withoutNoise = (value: string): string => hideTimes(value).replace(NOISE, '~');
  if (before == null || after == null) return false;
  // An edit of words alone is spared the patterns, which are slow to compile.
  const digits = (value: string): string => value.replace(/\D+/g, '');
  return (digits(before) !== digits(after) || /ago|now/i.test(after)) && withoutNoise(before) === withoutNoise(after);
}

/** The words that an attribute gained. A selector must not rest on them. */
function newAttributeWords({ kind, values }: Edit): string[] {
  if (kind !== 'attribute') return [];
  const [before, after] = values!;
  const beforeWords = before!.split(' ');
  return after!.split(' ').filter((word) => !beforeWords.includes(word));
}

/** Masks to offer for the edits that look like noise. Nothing is masked until the user pastes one. */
export function suggestMasks(edits: Edit[], after: View): string[] {
  const noisy = edits
    .slice(0, MAX_EXAMINED)
    .filter((edit) => edit.after?.origin && looksLikeNoise(edit))
    .slice(0, MAX_SUGGESTIONS);
  const varying = noisy.flatMap(newAttributeWords);
  const selectors = new Selectors(after.page.document, ({ value }) => !varying.includes(value));
  return noisy.flatMap((edit) =>
    narrowestSuffixes(edit)!.map((suffix) => selectors.of(sourceOf(edit.after!)) + suffix),
  );
}
