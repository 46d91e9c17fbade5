/** Indentation does not count towards the width, so moving a block deeper never rewraps it. */
export const WIDTH = 100;
/** Past this depth lines stop moving right: the size of a golden stays linear in the size of its page. */
const MAX_INDENT = 24;
const INDENTS = Array.from({ length: MAX_INDENT + 1 }, (_, depth) => '  '.repeat(depth));
/** A sentence this long ends its line, so that an edit rewraps its own sentence and no other. */
const MIN_SENTENCE = 30;

/** A start tag in parts, for when it must be broken between them. */
export interface TagParts {
  open: string;
  attributes: string[];
}

/** A line may break at the spaces of `text`, inside a tag, and nowhere in `verbatim`. */
export interface Piece {
  kind: 'text' | 'verbatim' | 'tag';
  markup: string;
  parts?: () => TagParts;
}

/** Turns runs of inline markup into short lines, breaking only where that adds no space to the page. */
export class LineWriter {
  output = '';
  private indent = '';
  private line = '';
  /** What has come since the last space, and so must stay together. */
  private word = '';

  write(markup: string, depth: number): void {
    this.output += `${INDENTS[Math.min(depth, MAX_INDENT)]}${markup}\n`;
  }

  wrap(pieces: Piece[], depth: number): void {
    this.indent = INDENTS[Math.min(depth, MAX_INDENT)]!;
    for (const [index, piece] of pieces.entries()) {
      if (piece.kind === 'text') this.text(piece.markup, pieces[index + 1]?.parts !== undefined);
      else if (piece.parts && this.column() + piece.markup.length > WIDTH) this.brokenTag(piece, piece.parts());
      else this.word += piece.markup;
    }
    this.endWord();
    this.endLine();
  }

  private column(): number {
    const tail = this.word.length > WIDTH ? this.word.slice(-WIDTH) : this.word;
    return tail.length - tail.lastIndexOf('\n') - 1;
  }

  private text(text: string, beforeStartTag: boolean): void {
    let start = 0;
    for (let space = text.indexOf(' '); space >= 0; space = text.indexOf(' ', start)) {
      const last = space > start ? text[space - 1] : '';
      this.word += text.slice(start, space);
      this.endWord();
      const endsSentence = (last === '.' || last === '!' || last === '?') && this.line.length >= MIN_SENTENCE;
      if (endsSentence || (text === ' ' && beforeStartTag)) this.endLine();
      start = space + 1;
    }
    this.word += text.slice(start);
  }

  private brokenTag({ markup }: Piece, { open, attributes }: TagParts): void {
    if (this.word === '' && attributes.length < 2) {
      this.word = markup;
      return;
    }
    this.word += open;
    this.endWord();
    this.endLine();
    const rows = markup.length > WIDTH ? attributes : [attributes.join(' ')];
    for (const row of rows.slice(0, -1)) this.output += `${this.indent}  ${row}\n`;
    this.word = `  ${rows.at(-1) ?? ''}>`;
  }

  private endWord(): void {
    if (this.line.length + this.word.length >= WIDTH) this.endLine();
    this.line = this.line === '' ? this.word : `${this.line} ${this.word}`;
    this.word = '';
  }

  private endLine(): void {
    if (this.line !== '') this.output += `${this.indent}${this.line}\n`;
    this.line = '';
  }
}
