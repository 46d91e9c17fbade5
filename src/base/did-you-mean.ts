import { closest, distance } from 'fastest-levenshtein';

/** ` Did you mean "mask"?`, or nothing when no known word is close. */
export function didYouMean(word: string, known: string[]): string {
  if (known.length === 0) return '';
  const nearest = closest(word, known);
  return distance(word, nearest) <= Math.max(2, word.length / 3) ? ` Did you mean "${nearest}"?` : '';
}
