import { EATS_NEWLINE, type Flow, RAW_TEXT, flowOf, isCode, isVoid, whiteSpaceOf } from './elements.js';
import { fragmentOf } from './fragment.js';
import { LineWriter, type Piece, WIDTH } from './line-writer.js';
import { attributeMarkup, escapeText, escapeVerbatim, startTag } from './tags.js';
import { type Element, type Leaf, walk } from './tree.js';

interface Level {
  flow: Flow;
  /** Whether this element starts a stretch in which no line break may be added. */
  opensVerbatim: boolean;
  lineStart: boolean;
}

/** Lays a tree out as one block per line. Inline markup gathers in a run until a block begins or ends. */
class Serializer {
  readonly writer: LineWriter = new LineWriter();
  private readonly levels: Level[] = [];
  private run: Piece[] = [];
  private runMarkup = '';
  private runDepth = 0;
  /** The block whose start tag opens the run. If the run reaches its end tag and is short, they share a line. */
  private runBlock: Element | null = null;
  private verbatim = false;
  /** Nothing visible since the last block edge: a line break here adds no space. */
  private lineStart = true;
  private afterClose = false;

  open(element: Element): void {
    const flow = flowOf(element);
    const free = !this.verbatim;
    const isBreak = element.name === 'br';
    if (free && ((flow === 'block' && !isBreak) || (this.lineStart && this.afterClose))) this.flush();
    const opensVerbatim = free && !isCode(element) && whiteSpaceOf(element, 'collapse') !== 'collapse';
    const parts = (): { open: string; attributes: string[] } => ({
      open: `<${element.name}`,
      attributes: element.attributes.map(attributeMarkup),
    });
    this.add({ kind: 'tag', markup: startTag(element), parts });
    if (free && flow === 'block' && !opensVerbatim && !isBreak) this.runBlock = element;
    this.levels.push({ flow, opensVerbatim, lineStart: this.lineStart });
    this.verbatim ||= opensVerbatim;
    this.lineStart = flow === 'inline' ? this.lineStart && element.name !== 'q' : true;
    this.afterClose = false;
  }

  close(element: Element): void {
    const level = this.levels.at(-1)!;
    const endTag = isVoid(element) ? '' : `</${element.name}>`;
    const ownLines = level.flow === 'block' && !this.verbatim && endTag !== '';
    const fits = this.runBlock === element && (this.run.length === 1 || this.runMarkup.length + endTag.length <= WIDTH);
    if (ownLines && !fits) this.flush();
    this.levels.pop();
    if (this.runBlock === element) this.runBlock = null;
    if (endTag !== '') this.add({ kind: 'tag', markup: endTag });
    if (level.opensVerbatim) this.verbatim = false;
    if (level.flow === 'block' && !this.verbatim) this.flush();
    if (level.flow === 'hidden') this.lineStart = level.lineStart;
    else if (level.flow !== 'inline' || element.name === 'q') this.lineStart = level.flow === 'block';
    this.afterClose = true;
  }

  leaf({ kind, value, parent }: Leaf): void {
    if (kind === 'text') return this.text(value, parent!);
    if (!this.verbatim && this.lineStart) this.flush();
    this.add({ kind: 'verbatim', markup: kind === 'comment' ? `<!--${value}-->` : value });
    this.afterClose = true;
  }

  flush(): void {
    if (this.run.length === 0) return;
    if (this.runBlock) {
      const tag = this.run.shift()!;
      this.writer.wrap([tag], this.runDepth++);
      this.runMarkup = this.runMarkup.slice(tag.markup.length);
    }
    if (this.runMarkup.length > WIDTH) this.writer.wrap(this.run, this.runDepth);
    else if (this.runMarkup !== '') this.writer.write(this.runMarkup, this.runDepth);
    this.run = [];
    this.runMarkup = '';
    this.runBlock = null;
  }

  private text(value: string, parent: Element): void {
    const raw = parent.namespace === 'html' && RAW_TEXT.has(parent.name);
    if (isCode(parent)) {
      const lines = (raw ? value : escapeText(value)).split('\n');
      for (const markup of lines) {
        if (lines.length > 1) this.flush();
        this.add({ kind: 'verbatim', markup });
      }
      if (lines.length > 1) this.flush();
    } else if (this.verbatim || raw) {
      const opensWithLines = EATS_NEWLINE.has(parent.name) && !this.afterClose && value.includes('\n');
      this.add({ kind: 'verbatim', markup: (opensWithLines ? '\n' : '') + (raw ? value : escapeVerbatim(value)) });
    } else this.add({ kind: 'text', markup: escapeText(value) });
    this.lineStart = false;
  }

  private add(piece: Piece): void {
    if (this.run.length === 0) this.runDepth = this.levels.length;
    this.run.push(piece);
    this.runMarkup += piece.markup;
  }
}

/** The canonical text of a tree whose attributes and whitespace are canonical already. */
export function serialize(document: Element): string {
  const serializer = new Serializer();
  walk(
    { ...document, children: fragmentOf(document) ?? document.children },
    (node) => (node.kind === 'element' ? serializer.open(node) : serializer.leaf(node)),
    (element) => serializer.close(element),
  );
  serializer.flush();
  return serializer.writer.output.toWellFormed();
}
