import { equalEnds } from '../../base/equal-ends.js';
import { replacements } from '../match/replacements.js';

/** A stretch of a text, and whether it is one that differs. */
export interface Span {
  text: string;
  changed: boolean;
}

/** A number with its separators is one word, and so is a run of letters. Scripts without spaces go by character. */
const WORD =
  /\p{N}+(?:[.,:]\p{N}+)*|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]|[\p{L}\p{M}_][\p{L}\p{M}\p{N}_]{0,39}|[ \t]+|[^]/gu;
/** Changes this close together read better as one. */
const MAX_BRIDGE = 1;
/** Of a longer text, only the stretch that differs is split into words. */
export const LONG_TEXT = 100_000;
/** Equal characters taken along on each side of that stretch, so that its first and last words are whole. */
const MARGIN = 200;

function appendSpan(spans: Span[], words: string[], changed: boolean): void {
  const text = words.join('');
  const last = spans.at(-1);
  if (last?.changed === changed) last.text += text;
  else spans.push({ text, changed });
}

function spansOfWords(before: string, after: string): [Span[], Span[]] {
  const beforeWords = before.match(WORD) ?? [];
  const afterWords = after.match(WORD) ?? [];
  const beforeSpans: Span[] = [];
  const afterSpans: Span[] = [];
  let oldAt = 0;
  let newAt = 0;
  const advanceTo = (oldEnd: number, newEnd: number, changed: boolean): void => {
    appendSpan(beforeSpans, beforeWords.slice(oldAt, oldEnd), changed);
    appendSpan(afterSpans, afterWords.slice(newAt, newEnd), changed);
    oldAt = oldEnd;
    newAt = newEnd;
  };
  for (const { oldStart, oldEnd, newStart, newEnd } of replacements(beforeWords, afterWords)) {
    const bridgesChanges = beforeSpans.length > 0 && oldStart - oldAt <= MAX_BRIDGE && beforeWords[oldAt] === ' ';
    advanceTo(oldStart, newStart, bridgesChanges);
    advanceTo(oldEnd, newEnd, true);
  }
  advanceTo(beforeWords.length, afterWords.length, false);
  return [beforeSpans, afterSpans];
}

/** Splits two texts into alternating equal and changed spans. Both lists have the same length. */
export function changedSpans(before: string, after: string): [Span[], Span[]] {
  const longer = Math.max(before.length, after.length);
  if (longer <= LONG_TEXT) return spansOfWords(before, after);
  const ends = equalEnds(before, after);
  const isTooLong = longer - ends[0] - ends[1] > LONG_TEXT;
  const [start, end] = isTooLong ? ends : [Math.max(0, ends[0] - MARGIN), Math.max(0, ends[1] - MARGIN)];
  const middle = (text: string): string => text.slice(start, text.length - end);
  const whole = (text: string): Span[] => [{ text: middle(text), changed: true }];
  const withEnds = (inner: Span[]): Span[] => {
    const spans: Span[] = [{ text: before.slice(0, start), changed: false }];
    for (const { text, changed } of inner) appendSpan(spans, [text], changed);
    appendSpan(spans, [before.slice(before.length - end)], false);
    return spans;
  };
  const [old, now] = isTooLong ? [whole(before), whole(after)] : spansOfWords(middle(before), middle(after));
  return [withEnds(old), withEnds(now)];
}
