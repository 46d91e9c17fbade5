import { replacements } from '../match/unified-diff.js';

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

function appendSpan(spans: Span[], words: string[], changed: boolean): void {
  const text = words.join('');
  const last = spans.at(-1);
  if (last?.changed === changed) last.text += text;
  else spans.push({ text, changed });
}

/** Splits two texts into alternating equal and changed spans. Both lists have the same length. */
export function changedSpans(before: string, after: string): [Span[], Span[]] {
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
