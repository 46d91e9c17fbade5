import { decodeName, hideParameter } from '../../page/masks/masks.js';
import { hideTimes } from '../../page/masks/times.js';
import { sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view.js';
import type { Edit } from '../match/change.js';
import { Selectors } from './selectors.js';

const MAX_SUGGESTIONS = 5;
const MAX_EXAMINED = 200;
/** Long random strings, UUIDs, Unix times and render times. */
const NOISE =
  /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|1\d{9}(?:\d{3})?|\d+(?:[.,]\d+)?\s?(?:ms|µs|s|sec|seconds))\b|(?=[A-Za-z]{0,30}\d)(?=\d{0,30}[A-Za-z])[A-Za-z\d]{12,}/g;

function changedParameters(name: string, before: string, after: string): string[] | null {
  const pairs = (value: string): string[] => value.match(/[?&][^?&=#\s]+=[^&#]*/g) ?? [];
  const olds = new Set(pairs(before));
  const keys = [
    ...new Set(
      pairs(after)
        .filter((pair) => !olds.has(pair))
        .map((pair) => decodeName(pair.slice(1, pair.indexOf('=')))),
    ),
  ];
  const hide = (value: string): string =>
    keys.reduce((hidden, key) => hideParameter({ name, value: hidden }, key), value);
  return keys.length > 0 && keys.every((key) => /^[^()\\'"\s]+$/.test(key)) && hide(before) === hide(after)
    ? keys
    : null;
}

/** The narrowest mask endings that hide an edit, such as `::time`. Null when only hiding an element will do. */
export function narrowestEndings({ kind, attribute, values }: Edit): string[] | null {
  const [before, after] = values ?? [];
  if (before == null || after == null) return null;
  if (kind === 'text') return [hideTimes(before) === hideTimes(after) ? '::time' : '::text'];
  return changedParameters(attribute!, before, after)?.map((key) => `::param(${key})`) ?? [`::attr(${attribute})`];
}

/** Whether the two values differ only in clocks and long random strings. */
function looksLikeNoise({ values }: Edit): boolean {
  const [before, after] = values ?? [];
  const quiet = (value: string): string => hideTimes(value).replace(NOISE, '~');
  if (before == null || after == null) return false;
  // An edit of words alone is spared the patterns, which are slow to compile.
  const digits = (value: string): string => value.replace(/\D+/g, '');
  return (digits(before) !== digits(after) || /ago|now/i.test(after)) && quiet(before) === quiet(after);
}

/** Masks to offer for the edits that look like noise. Nothing is masked until the user pastes one. */
export function suggestMasks(edits: Edit[], after: View): string[] {
  const noisy = edits
    .slice(0, MAX_EXAMINED)
    .filter((edit) => edit.after?.origin && looksLikeNoise(edit))
    .slice(0, MAX_SUGGESTIONS);
  const varying = noisy.flatMap(({ kind, values }) =>
    kind === 'attribute' ? values![1]!.split(' ').filter((word) => !values![0]!.split(' ').includes(word)) : [],
  );
  const selectors = new Selectors(after.page.document, ({ value }) => !varying.includes(value));
  return noisy.flatMap((edit) => narrowestEndings(edit)!.map((ending) => selectors.of(sourceOf(edit.after!)) + ending));
}
