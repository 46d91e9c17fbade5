import { diffArrays } from 'diff';
import { longestIncreasingRun, uniquePairs } from './increasing-run.js';

const CONTEXT_LINES = 3;
/** The shortest diff costs the square of its length. Past this many edits, unique lines anchor a longer one. */
const MAX_EDITS = 400;
const MAX_EDITS_IN_GAP = 30;

/** A stretch of old lines replaced by a stretch of new ones. Either may be empty. */
export interface Replacement {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

function trimmed(olds: string[], news: string[], range: Replacement): Replacement {
  let { oldStart, oldEnd, newStart, newEnd } = range;
  for (; oldStart < oldEnd && newStart < newEnd && olds[oldStart] === news[newStart]; oldStart++) newStart++;
  for (; oldStart < oldEnd && newStart < newEnd && olds[oldEnd - 1] === news[newEnd - 1]; oldEnd--) newEnd--;
  return { oldStart, oldEnd, newStart, newEnd };
}

function shortest(
  olds: string[],
  news: string[],
  range: Replacement,
  maxEditLength: number,
): Replacement[] | undefined {
  const [oldCount, newCount] = [range.oldEnd - range.oldStart, range.newEnd - range.newStart];
  if (oldCount + newCount === 0) return [];
  if (oldCount * newCount <= 1) return [range];
  const parts = diffArrays(olds.slice(range.oldStart, range.oldEnd), news.slice(range.newStart, range.newEnd), {
    maxEditLength,
  });
  if (!parts) return undefined;
  const found: Replacement[] = [];
  let [oldAt, newAt] = [range.oldStart, range.newStart];
  for (const { added, removed, count } of parts) {
    const [oldEnd, newEnd] = [added ? oldAt : oldAt + count, removed ? newAt : newAt + count];
    const last = found.at(-1);
    if (added || removed) {
      if (last?.oldEnd === oldAt && last.newEnd === newAt) Object.assign(last, { oldEnd, newEnd });
      else found.push({ oldStart: oldAt, oldEnd, newStart: newAt, newEnd });
    }
    [oldAt, newAt] = [oldEnd, newEnd];
  }
  return found;
}

function anchored(olds: string[], news: string[], range: Replacement): Replacement[] {
  const unique = uniquePairs(olds.slice(range.oldStart, range.oldEnd), news.slice(range.newStart, range.newEnd));
  const anchors = longestIncreasingRun(unique.map(([old]) => old)).map((index) => unique[index]!);
  anchors.push([range.oldEnd - range.oldStart, range.newEnd - range.newStart]);
  let [oldStart, newStart] = [range.oldStart, range.newStart];
  return anchors.flatMap(([old, now]) => {
    const [oldEnd, newEnd] = [range.oldStart + old, range.newStart + now];
    const gap = trimmed(olds, news, { oldStart, oldEnd, newStart, newEnd });
    [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
    return shortest(olds, news, gap, MAX_EDITS_IN_GAP) ?? [gap];
  });
}

/** Where two lists of lines or words differ, in order. */
export function replacements(olds: string[], news: string[]): Replacement[] {
  const range = trimmed(olds, news, { oldStart: 0, oldEnd: olds.length, newStart: 0, newEnd: news.length });
  return shortest(olds, news, range, MAX_EDITS) ?? anchored(olds, news, range);
}

function span(start: number, end: number): string {
  return end - start === 1 ? `${end}` : `${end === start ? start : start + 1},${end - start}`;
}

/** A unified diff of two canonical texts, with no final newline. Empty when they are equal. */
export function unifiedDiff(before: string, after: string): string {
  if (before === after) return '';
  const [olds, news] = [before.split('\n').slice(0, -1), after.split('\n').slice(0, -1)];
  const hunks: Replacement[][] = [];
  for (const replacement of replacements(olds, news)) {
    const hunk = hunks.at(-1);
    if (hunk && replacement.oldStart - hunk.at(-1)!.oldEnd <= 2 * CONTEXT_LINES) hunk.push(replacement);
    else hunks.push([replacement]);
  }
  const lines = ['--- before', '+++ after'];
  const copy = (sign: string, source: string[], start: number, end: number): void => {
    for (let index = start; index < end; index++) lines.push(sign + source[index]!);
  };
  for (const hunk of hunks) {
    const [first, last] = [hunk[0]!, hunk.at(-1)!];
    const [lead, tail] = [Math.min(CONTEXT_LINES, first.oldStart), Math.min(CONTEXT_LINES, olds.length - last.oldEnd)];
    lines.push(
      `@@ -${span(first.oldStart - lead, last.oldEnd + tail)} +${span(first.newStart - lead, last.newEnd + tail)} @@`,
    );
    let shown = first.oldStart - lead;
    for (const { oldStart, oldEnd, newStart, newEnd } of hunk) {
      copy(' ', olds, shown, oldStart);
      copy('-', olds, oldStart, oldEnd);
      copy('+', news, newStart, newEnd);
      shown = oldEnd;
    }
    copy(' ', olds, shown, shown + tail);
  }
  return lines.join('\n');
}
