import { equalStart } from '../base/equal-ends.js';
import { clip, count } from '../base/safe-text.js';

const MAX_WIDTH = 140;

export interface Hunk {
  header: string;
  lines: string[];
}

export function hunksOf(diff: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of diff.split('\n').slice(2)) {
    if (line.startsWith('@@')) hunks.push({ header: line, lines: [] });
    else hunks.at(-1)?.lines.push(line);
  }
  return hunks;
}

/** The indent that all lines of a diff share, after their signs. Blank lines do not count. */
export function commonIndent(lines: string[]): number {
  let least = Infinity;
  for (const line of lines) {
    const spaces = /^.( *)\S/.exec(line)?.[1];
    if (spaces !== undefined) least = Math.min(least, spaces.length);
  }
  return least;
}

/** A long changed line is cut around the place where it first differs from its other version. */
function narrow(line: string, hunk: string[]): string {
  if (line.length <= MAX_WIDTH) return line;
  if (line[0] === ' ') return clip(line, MAX_WIDTH);
  const otherSign = line[0] === '-' ? '+' : '-';
  const sharedStart = (other: string): number => 1 + equalStart(line.slice(1), other.slice(1));
  const others = hunk.filter((other) => other[0] === otherSign);
  const firstDifference = Math.max(0, ...others.map(sharedStart));
  if (firstDifference < MAX_WIDTH / 2) return clip(line, MAX_WIDTH);
  return clip(`${line[0]}…${line.slice(firstDifference - MAX_WIDTH / 4)}`, MAX_WIDTH);
}

/** Keeps the start of each long block of removed or added lines, which leaves room for the other side. */
function shortenBlocks(lines: string[], most: number): string[] {
  const kept: string[] = [];
  let blockLength = 0;
  for (const [index, line] of lines.entries()) {
    const continuesBlock = line[0] === lines[index - 1]?.[0];
    blockLength = continuesBlock ? blockLength + 1 : 1;
    if (blockLength <= most || line[0] === ' ') kept.push(line);
  }
  return kept;
}

/** A diff for a message: at most `limit` lines, moved to the left, with a last line that says how much was cut. */
export function diffLines(diff: string, limit: number, cutBefore = 0): string[] {
  const lines: string[] = [];
  let total = cutBefore;
  for (const hunk of hunksOf(diff)) {
    total += hunk.lines.length + 1;
    if (lines.length >= limit) continue;
    const room = limit - lines.length - 1;
    const shortened = hunk.lines.length > room ? shortenBlocks(hunk.lines, Math.ceil(room / 2) - 1) : hunk.lines;
    const shown = shortened.slice(0, room);
    const indent = commonIndent(shown);
    const moved = shown.map((line) => line[0]! + line.slice(1 + indent));
    if (moved.some((line) => line[0] !== ' ')) lines.push(hunk.header, ...moved.map((line) => narrow(line, moved)));
  }
  return total > lines.length ? [...lines, `… ${count(total - lines.length, 'more diff line')} cut`] : lines;
}
