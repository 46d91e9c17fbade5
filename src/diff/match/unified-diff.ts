import { type Replacement, type Sides, replacements } from './replacements.js';

const CONTEXT_LINES = 3;
const HEAD = ['--- before', '+++ after'];
/** The lines before the first hunk. */
export const HEAD_LINES: number = HEAD.length;

/** One side of a hunk's header. An empty range names the line before it. */
function headerRange(start: number, end: number): string {
  const length = end - start;
  if (length === 0) return `${start},0`;
  if (length === 1) return `${start + 1}`;
  return `${start + 1},${length}`;
}

/** Replacements that lie close together, and all that is shown of them with their context. */
interface Hunk extends Replacement {
  parts: Replacement[];
}

function linesOf(text: string): string[] {
  return text.split('\n').slice(0, -1);
}

function hunksOf({ before, after }: Sides): Hunk[] {
  const groups: Replacement[][] = [];
  for (const replacement of replacements(before, after)) {
    const group = groups.at(-1);
    if (group && replacement.oldStart - group.at(-1)!.oldEnd <= 2 * CONTEXT_LINES) group.push(replacement);
    else groups.push([replacement]);
  }
  return groups.map((parts) => {
    const [{ oldStart, newStart }, { oldEnd, newEnd }] = [parts[0]!, parts.at(-1)!];
    const lead = Math.min(CONTEXT_LINES, oldStart);
    const tail = Math.min(CONTEXT_LINES, before.length - oldEnd);
    return {
      parts,
      oldStart: oldStart - lead,
      oldEnd: oldEnd + tail,
      newStart: newStart - lead,
      newEnd: newEnd + tail,
    };
  });
}

function lineCountOf({ parts, oldStart, oldEnd }: Hunk): number {
  return parts.reduce((lines, { newStart, newEnd }) => lines + newEnd - newStart, 1 + oldEnd - oldStart);
}

/** A unified diff of two canonical texts. It can be twice as long as a page, so nothing is done until it is asked for. */
export class UnifiedDiff implements Iterable<string> {
  private readonly texts: [before: string, after: string];
  private found: (Sides & { hunks: Hunk[] }) | undefined;

  constructor(before: string, after: string) {
    this.texts = before === after ? ['', ''] : [before, after];
  }

  /** 0 for equal texts. */
  get lineCount(): number {
    const head = this.texts[0] === this.texts[1] ? 0 : HEAD_LINES;
    return this.find().hunks.reduce((lines, hunk) => lines + lineCountOf(hunk), head);
  }

  private find(): Sides & { hunks: Hunk[] } {
    if (this.found) return this.found;
    const sides = { before: linesOf(this.texts[0]), after: linesOf(this.texts[1]) };
    this.found = { ...sides, hunks: hunksOf(sides) };
    return this.found;
  }

  *[Symbol.iterator](): Generator<string> {
    const { before, after, hunks } = this.find();
    if (this.lineCount > 0) yield* HEAD;
    for (const { parts, ...hunk } of hunks) {
      yield `@@ -${headerRange(hunk.oldStart, hunk.oldEnd)} +${headerRange(hunk.newStart, hunk.newEnd)} @@`;
      let old = hunk.oldStart;
      for (const { oldStart, oldEnd, newStart, newEnd } of parts) {
        while (old < oldStart) yield ` ${before[old++]}`;
        while (old < oldEnd) yield `-${before[old++]}`;
        for (let now = newStart; now < newEnd; now++) yield `+${after[now]}`;
      }
      while (old < hunk.oldEnd) yield ` ${before[old++]}`;
    }
  }

  /** Its first lines, with no final newline. */
  text(maxLines = Infinity): string {
    const lines: string[] = [];
    for (const line of this) {
      if (lines.length >= maxLines) break;
      lines.push(line);
    }
    return lines.join('\n');
  }
}

export const NO_DIFF: UnifiedDiff = new UnifiedDiff('', '');

/** The whole text of that diff. */
export function unifiedDiff(before: string, after: string): string {
  return new UnifiedDiff(before, after).text();
}
