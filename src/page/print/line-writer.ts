import { flattened, withAttribute } from './tags.js';
import type { Attribute, Element } from '../tree/tree.js';

/** Indentation does not count towards the width, so moving a block deeper never rewraps it. */
export const WIDTH = 100;
/** Past this depth lines stop moving right: the size of a golden stays linear in the size of its page. */
const MAX_INDENT = 24;
/** What goes between two lines, for each depth. */
const LINE_BREAKS = Array.from({ length: MAX_INDENT + 1 }, (_, depth) => '\n'.padEnd(1 + 2 * depth));
/** A sentence this long ends its line, so that an edit rewraps its own sentence and no other. */
const MIN_SENTENCE = 30;

/** Joined this often, the small pieces of a large page are garbage before they grow old and costly to collect. */
const CHUNK_LENGTH = 8192;

/** Where a line may break in a piece: at the spaces of `text`, inside the start tag of an element, never in `fixed`. */
export type Breaks = 'text' | 'fixed' | Element;

/** Inline markup that has not been written yet. Its lists are used again for each run. */
export interface Run {
  pieces: string[];
  breaks: Breaks[];
  count: number;
  written: number;
}

function ownRow(attribute: Attribute): string {
  return withAttribute(' ', attribute);
}

function endsSentence(character: string): boolean {
  return character === '.' || character === '!' || character === '?';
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
    if (this.output.length > CHUNK_LENGTH) {
      this.chunks.push(flattened(this.output));
      this.output = '';
    }
    this.lineBreak = LINE_BREAKS[Math.min(depth, MAX_INDENT)]!;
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
      else this.addUnbroken(piece, kind === 'fixed');
    }
    this.endWord();
    this.endLine();
  }

  private addUnbroken(piece: string, mayHoldLines: boolean): void {
    this.word += piece;
    if (mayHoldLines && piece.includes('\n')) this.column = piece.length - piece.lastIndexOf('\n') - 1;
    else this.column += piece.length;
  }

  /** What follows the last space stays open, since the next piece may continue that word. */
  private addText(text: string, beforeStartTag: boolean): void {
    const firstSpace = text.indexOf(' ');
    let lastWord = text;
    if (firstSpace >= 0) {
      this.word += text.slice(0, firstSpace);
      this.endWord();
      if (text === ' ' && beforeStartTag) this.endLine();
      lastWord = text.slice(this.addWholeWords(text, firstSpace));
    }
    this.word += lastWord;
    this.column += lastWord.length;
  }

  /**
   * Adds the words between the first and the last space, and answers where the last word starts.
   * Words that go on the same line are cut from the text together.
   */
  private addWholeWords(text: string, firstSpace: number): number {
    let wordStart = 0;
    /** The current line is `this.line` and the text from here on. */
    let copiedTo = firstSpace;
    for (let space = firstSpace; space >= 0; space = text.indexOf(' ', wordStart)) {
      const overflows = this.line.length + space - copiedTo > WIDTH;
      if (wordStart > 0 && (this.line === '' || overflows)) {
        if (this.line !== '') this.line += text.slice(copiedTo, wordStart - 1);
        this.endLine();
        this.line = text.slice(wordStart, space);
        copiedTo = space;
      }
      if (space > 0 && endsSentence(text[space - 1]!) && this.line.length + space - copiedTo >= MIN_SENTENCE) {
        this.line += text.slice(copiedTo, space);
        this.endLine();
      }
      wordStart = space + 1;
    }
    if (this.line !== '') this.line += text.slice(copiedTo, wordStart - 1);
    return wordStart;
  }

  private addBrokenTag(markup: string, { name, attributes }: Element): void {
    if (this.word === '' && attributes.length < 2) this.word = markup;
    else {
      this.word += `<${name}`;
      this.endWord();
      this.endLine();
      const rows = markup.length > WIDTH ? attributes.map(ownRow) : [`  ${markup.slice(name.length + 2, -1)}`];
      this.word = `${rows.pop() ?? '  '}>`;
      for (const row of rows) this.output += this.lineBreak + row;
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
