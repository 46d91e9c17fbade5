import { diffArrays } from 'diff';
import { longestIncreasingSubsequence, uniquePairs } from './anchors.js';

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

/** The lines or words of the two sides. */
export interface Sides {
  before: string[];
  after: string[];
}

/** A range without the items that are equal at its start and at its end. */
function withoutEqualEnds({ before, after }: Sides, range: Replacement): Replacement {
  let { oldStart, oldEnd, newStart, newEnd } = range;
  while (oldStart < oldEnd && newStart < newEnd && before[oldStart] === after[newStart]) {
    oldStart++;
    newStart++;
  }
  while (oldStart < oldEnd && newStart < newEnd && before[oldEnd - 1] === after[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  return { oldStart, oldEnd, newStart, newEnd };
}

function sliceSides({ before, after }: Sides, range: Replacement): Sides {
  return { before: before.slice(range.oldStart, range.oldEnd), after: after.slice(range.newStart, range.newEnd) };
}

/** The shortest diff of a range, or undefined when it takes more than `maxEditLength` edits. */
function shortestDiff(sides: Sides, range: Replacement, maxEditLength: number): Replacement[] | undefined {
  const oldCount = range.oldEnd - range.oldStart;
  const newCount = range.newEnd - range.newStart;
  if (oldCount + newCount === 0) return [];
  if (oldCount * newCount <= 1) return [range];
  const { before, after } = sliceSides(sides, range);
  const parts = diffArrays(before, after, { maxEditLength });
  if (!parts) return undefined;
  const found: Replacement[] = [];
  let { oldStart, newStart } = range;
  for (const { added, removed, count } of parts) {
    const oldEnd = added ? oldStart : oldStart + count;
    const newEnd = removed ? newStart : newStart + count;
    if (added || removed) {
      const last = found.at(-1);
      if (last?.oldEnd === oldStart && last.newEnd === newStart) Object.assign(last, { oldEnd, newEnd });
      else found.push({ oldStart, oldEnd, newStart, newEnd });
    }
    oldStart = oldEnd;
    newStart = newEnd;
  }
  return found;
}

/** A diff that keeps the items that are unique on both sides, and compares only the gaps between them. */
function anchoredDiff(sides: Sides, range: Replacement): Replacement[] {
  const { before, after } = sliceSides(sides, range);
  const unique = uniquePairs(before, after);
  const anchors = longestIncreasingSubsequence(unique.map(([position]) => position)).map((index) => unique[index]!);
  // The end of the range closes the last gap.
  anchors.push([before.length, after.length]);
  let { oldStart, newStart } = range;
  return anchors.flatMap(([oldOffset, newOffset]) => {
    const oldEnd = range.oldStart + oldOffset;
    const newEnd = range.newStart + newOffset;
    const gap = withoutEqualEnds(sides, { oldStart, oldEnd, newStart, newEnd });
    oldStart = oldEnd + 1;
    newStart = newEnd + 1;
    return shortestDiff(sides, gap, MAX_EDITS_IN_GAP) ?? [gap];
  });
}

/** Where two lists of lines or words differ, in order. */
export function replacements(before: string[], after: string[]): Replacement[] {
  const sides = { before, after };
  const range = withoutEqualEnds(sides, { oldStart: 0, oldEnd: before.length, newStart: 0, newEnd: after.length });
  return shortestDiff(sides, range, MAX_EDITS) ?? anchoredDiff(sides, range);
}
