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

/** A long changed line is cut around the place where it first differs from its other version. */
function narrow(line: string, hunk: string[]): string {
  if (line.length <= MAX_WIDTH) return line;
  const sign = line[0] === '-' ? '+' : '-';
  const sharedStart = (other: string): number => {
    let at = 1;
    while (at < line.length && line[at] === other[at]) at++;
    return at;
  };
  const at = line[0] === ' ' ? 0 : Math.max(0, ...hunk.filter((other) => other[0] === sign).map(sharedStart));
  return clip(at < MAX_WIDTH / 2 ? line : `${line[0]}…${line.slice(at - MAX_WIDTH / 4)}`, MAX_WIDTH);
}

/** Of a long run of removed or added lines the start is enough, and leaves room for the other side. */
function shortenRuns(lines: string[], most: number): string[] {
  let run = 0;
  return lines.filter(
    (line, index) => (run = line[0] === lines[index - 1]?.[0] ? run + 1 : 1) <= most || line[0] === ' ',
  );
}

/** A diff for a message: at most `limit` lines, moved to the left, with a last line that says how much was cut. */
export function diffLines(diff: string, limit: number, cutBefore = 0): string[] {
  const lines: string[] = [];
  let total = cutBefore;
  for (const hunk of hunksOf(diff)) {
    total += hunk.lines.length + 1;
    if (lines.length >= limit) continue;
    const room = limit - lines.length - 1;
    const shown = (hunk.lines.length > room ? shortenRuns(hunk.lines, Math.ceil(room / 2) - 1) : hunk.lines).slice(
      0,
      room,
    );
    const indent = Math.min(...shown.map((line) => /^.( *)\S/.exec(line)?.[1]!.length ?? Infinity));
    const moved = shown.map((line) => line[0]! + line.slice(1 + indent));
    if (moved.some((line) => line[0] !== ' ')) lines.push(hunk.header, ...moved.map((line) => narrow(line, moved)));
  }
  return total > lines.length ? [...lines, `… ${count(total - lines.length, 'more diff line')} cut`] : lines;
}
