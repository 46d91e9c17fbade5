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

/** Splits two texts into alternating equal and changed spans. Both lists have the same length. */
export function changedSpans(before: string, after: string): [Span[], Span[]] {
  const [olds, news] = [before.match(WORD) ?? [], after.match(WORD) ?? []];
  const spans: [Span[], Span[]] = [[], []];
  let [oldAt, newAt] = [0, 0];
  const take = (oldEnd: number, newEnd: number, changed: boolean): void => {
    const texts = [olds.slice(oldAt, oldEnd).join(''), news.slice(newAt, newEnd).join('')];
    for (const side of [0, 1] as const) {
      const last = spans[side].at(-1);
      if (last?.changed === changed) last.text += texts[side]!;
      else spans[side].push({ text: texts[side]!, changed });
    }
    [oldAt, newAt] = [oldEnd, newEnd];
  };
  for (const { oldStart, oldEnd, newStart, newEnd } of replacements(olds, news)) {
    take(oldStart, newStart, spans[0].length > 0 && oldStart - oldAt <= MAX_BRIDGE && olds[oldAt] === ' ');
    take(oldEnd, newEnd, true);
  }
  take(olds.length, news.length, false);
  return spans;
}
