import { attributeMarkup, flattened } from './tags.js';
import type { Element } from '../tree/tree.js';

/** Indentation does not count towards the width, so moving a block deeper never rewraps it. */
export const WIDTH = 100;
/** Past this depth lines stop moving right: the size of a golden stays linear in the size of its page. */
const MAX_INDENT = 24;
/** What goes between two lines, for each depth. */
const BREAKS = Array.from({ length: MAX_INDENT + 1 }, (_, depth) => '\n'.padEnd(1 + 2 * depth));
/** A sentence this long ends its line, so that an edit rewraps its own sentence and no other. */
const MIN_SENTENCE = 30;

/** Joined this often, the small pieces of a large page are garbage before they grow old and costly to collect. */
const CHUNK = 8192;

/** Where a line may break in a piece: at the spaces of `text`, inside the start tag of an element, never in `fixed`. */
export type Breaks = 'text' | 'fixed' | Element;

/** Inline markup that has not been written yet. Its lists are used again for each run. */
export interface Run {
  pieces: string[];
  breaks: Breaks[];
  count: number;
  written: number;
}

/** Turns runs of inline markup into short lines, breaking only where that adds no space to the page. */
export class LineWriter {
  private readonly chunks: string[] = [];
  private output = '';
  private lineBreak = '';
  private line = '';
  /** What has come since the last space, and so must stay together. */
  private word = '';
  /** The length of that word's last line: preformatted text has line breaks of its own. */
  private column = 0;

  get text(): string {
    return [...this.chunks, this.output, '\n'].join('').slice(1);
  }

  /** Writes the next pieces up to `end`, which are `length` characters in all. */
  write(run: Run, end: number, length: number, depth: number): void {
    const { pieces, breaks, written: start } = run;
    run.written = end;
    if (this.output.length > CHUNK) {
      this.chunks.push(flattened(this.output));
      this.output = '';
    }
    this.lineBreak = BREAKS[Math.min(depth, MAX_INDENT)]!;
    if (length <= WIDTH) {
      if (length > 0) this.output += this.lineBreak;
      for (let index = start; index < end; index++) this.output += pieces[index]!;
      return;
    }
    for (let index = start; index < end; index++) {
      const piece = pieces[index]!;
      const kind = breaks[index]!;
      if (kind === 'text') this.addText(piece, index + 1 < end && typeof breaks[index + 1] !== 'string');
      else if (kind !== 'fixed' && this.column + piece.length > WIDTH) this.addBrokenTag(piece, kind);
      else {
        this.word += piece;
        const newline = kind === 'fixed' && piece.includes('\n') ? piece.lastIndexOf('\n') : -1;
        this.column = newline < 0 ? this.column + piece.length : piece.length - newline - 1;
      }
    }
    this.endWord();
    this.endLine();
  }

  /** Words that go on the same line are cut from the text together. */
  private addText(text: string, beforeStartTag: boolean): void {
    let space = text.indexOf(' ');
    let start = 0;
    if (space >= 0) {
      this.word += text.slice(0, space);
      this.endWord();
      if (text === ' ' && beforeStartTag) this.endLine();
      let uncut = space;
      for (; space >= 0; space = text.indexOf(' ', start)) {
        const length = this.line.length + start - 1 - uncut;
        if (start > 0 && (this.line === '' || length + space - start >= WIDTH)) {
          if (this.line !== '') this.line += text.slice(uncut, start - 1);
          this.endLine();
          this.line = text.slice(start, (uncut = space));
        }
        const last = space > 0 ? text.charCodeAt(space - 1) : 0;
        if ((last === 46 || last === 33 || last === 63) && this.line.length + space - uncut >= MIN_SENTENCE) {
          this.line += text.slice(uncut, space);
          this.endLine();
        }
        start = space + 1;
      }
      if (this.line !== '') this.line += text.slice(uncut, start - 1);
    }
    this.word += text.slice(start);
    this.column += text.length - start;
  }

  private addBrokenTag(markup: string, { name, attributes }: Element): void {
    if (this.word === '' && attributes.length < 2) this.word = markup;
    else {
      this.word += `<${name}`;
      this.endWord();
      this.endLine();
      const rows = markup.length > WIDTH ? attributes.map(attributeMarkup) : [markup.slice(name.length + 2, -1)];
      this.word = `  ${rows.pop() ?? ''}>`;
      for (const row of rows) this.output += `${this.lineBreak}  ${row}`;
    }
    this.column = this.word.length;
  }

  private endWord(): void {
    if (this.line.length + this.word.length >= WIDTH) this.endLine();
    this.line = this.line === '' ? this.word : `${this.line} ${this.word}`;
    this.word = '';
    this.column = 0;
  }

  private endLine(): void {
    if (this.line !== '') this.output += this.lineBreak + this.line;
    this.line = '';
  }
}
