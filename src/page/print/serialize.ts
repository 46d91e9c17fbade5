import { fragmentOf } from '../tree/fragment.js';
import { flowOf, isQuotation, whiteSpaceOf } from '../tree/elements.js';
import { type Breaks, LineWriter, type Run, WIDTH } from './line-writer.js';
import { escapeText, escapeVerbatim, escapeXmlData, startTag } from './tags.js';
import type { Flow } from '../tree/tag-traits.js';
import { Cursor, type Element, type Leaf, copyElement } from '../tree/tree.js';

/** Lays a tree out as one block per line. Inline markup gathers in a run until a block begins or ends. */
class Serializer {
  readonly writer: LineWriter = new LineWriter();
  /** For each open element, `lineStart` as it found it. */
  private readonly levels: boolean[] = [];
  private readonly flows: Flow[] = [];
  private readonly run: Run = { pieces: [], breaks: [], count: 0, written: 0 };
  private runLength = 0;
  private runDepth = 0;
  /** The block whose start tag opens the run. If the run reaches its end tag and is short, they share a line. */
  private runBlock: Element | null = null;
  /** The element that began a stretch in which no line break may be added. */
  private verbatim: Element | null = null;
  /** Nothing visible since the last block edge: a line break here adds no space. */
  private lineStart = true;
  private afterClose = false;

  open(element: Element): void {
    const flow = flowOf(element);
    const mayBreak = !this.verbatim;
    const block = flow === 'block' && (element.name !== 'br' || element.namespace === 'xml');
    if (mayBreak && (block || (this.lineStart && this.afterClose))) this.flush();
    this.add(startTag(element), element);
    const keepsSpaces = !element.traits.code && whiteSpaceOf(element, 'collapse') !== 'collapse';
    if (mayBreak && keepsSpaces) this.verbatim = element;
    else if (mayBreak && block) this.runBlock = element;
    this.levels.push(this.lineStart);
    this.flows.push(flow);
    this.lineStart = flow === 'inline' ? this.lineStart && !isQuotation(element) : true;
    this.afterClose = false;
  }

  close(element: Element): void {
    const flow = this.flows.pop()!;
    const { endTag } = element.traits;
    const fits = this.runBlock === element && (this.run.count === 1 || this.runLength + endTag.length <= WIDTH);
    if (flow === 'block' && !this.verbatim && endTag !== '' && !fits) this.flush();
    const lineStart = this.levels.pop()!;
    if (this.runBlock === element) this.runBlock = null;
    if (endTag !== '') this.add(endTag, 'fixed');
    if (this.verbatim === element) this.verbatim = null;
    if (flow === 'block' && !this.verbatim) this.flush();
    if (flow === 'hidden') this.lineStart = lineStart;
    else if (flow !== 'inline' || isQuotation(element)) this.lineStart = flow === 'block';
    this.afterClose = true;
  }

  leaf({ kind, value, parent }: Leaf): void {
    if (kind === 'text') return this.text(value, parent!);
    if (!this.verbatim && this.lineStart) this.flush();
    this.add(kind === 'comment' ? `<!--${value}-->` : value, 'fixed');
    this.afterClose = true;
  }

  flush(): void {
    const { run } = this;
    if (run.count === 0) return;
    if (this.runBlock) {
      // The block's start tag gets a line of its own, and its content goes one level deeper.
      const tagLength = run.pieces[0]!.length;
      this.writer.write(run, 1, tagLength, this.runDepth);
      this.runLength -= tagLength;
      this.runDepth++;
    }
    this.writer.write(run, run.count, this.runLength, this.runDepth);
    run.count = 0;
    run.written = 0;
    this.runLength = 0;
    this.runBlock = null;
  }

  private text(value: string, { namespace, traits }: Element): void {
    const { code, rawText, eatsNewline } = traits;
    if (code) this.code(rawText ? value : escapeText(value));
    else if (rawText) this.add(value, 'fixed');
    else if (!this.verbatim) this.add(escapeText(value), 'text');
    else if (namespace === 'xml') this.add(escapeXmlData(value), 'fixed');
    else {
      const opensWithLines = eatsNewline && !this.afterClose && value.includes('\n');
      this.add((opensWithLines ? '\n' : '') + escapeVerbatim(value), 'fixed');
    }
    this.lineStart = false;
  }

  /** One line stays between its tags. Of several, each gets its own. */
  private code(text: string): void {
    if (!text.includes('\n')) return this.add(text, 'fixed');
    for (const line of text.split('\n')) {
      this.flush();
      this.add(line, 'fixed');
    }
    this.flush();
  }

  private add(piece: string, breaks: Breaks): void {
    const { run } = this;
    if (run.count === 0) this.runDepth = this.levels.length;
    run.pieces[run.count] = piece;
    run.breaks[run.count] = breaks;
    run.count++;
    this.runLength += piece.length;
  }
}

/** The canonical text of a tree whose attributes and whitespace are canonical already. */
export function serialize(document: Element): string {
  const serializer = new Serializer();
  const top = copyElement(document);
  top.children = fragmentOf(document) ?? document.children;
  const cursor = new Cursor(top);
  while (true) {
    const node = cursor.next();
    if (node === null) {
      const left = cursor.leave();
      if (!left) break;
      serializer.close(left);
    } else if (node.kind !== 'element') serializer.leaf(node);
    else {
      serializer.open(node);
      cursor.enter(node);
    }
  }
  serializer.flush();
  return serializer.writer.text;
}
