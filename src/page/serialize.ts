import { flowOf, whiteSpaceOf } from './elements.js';
import { fragmentOf } from './fragment.js';
import { type Breaks, LineWriter, type Run, WIDTH } from './line-writer.js';
import type { Flow } from './tag-traits.js';
import { escapeText, escapeVerbatim, startTag } from './tags.js';
import { type Attribute, Cursor, type Element, type Leaf, copyElement } from './tree.js';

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
  /** Equal tags share their attributes. */
  private readonly startTags = new Map<Attribute[], string>();
  private readonly run: Run = { pieces: [], breaks: [], count: 0, written: 0 };
  private runLength = 0;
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
    const block = flow === 'block' && element.name !== 'br';
    if (free && (block || (this.lineStart && this.afterClose))) this.flush();
    const opensVerbatim = free && !element.traits.code && whiteSpaceOf(element, 'collapse') !== 'collapse';
    let tag = element.attributes.length > 0 ? this.startTags.get(element.attributes) : element.traits.bareTag;
    if (tag === undefined) this.startTags.set(element.attributes, (tag = startTag(element)));
    this.add(tag, element);
    if (free && block && !opensVerbatim) this.runBlock = element;
    this.levels.push({ flow, opensVerbatim, lineStart: this.lineStart });
    this.verbatim ||= opensVerbatim;
    this.lineStart = flow === 'inline' ? this.lineStart && element.name !== 'q' : true;
    this.afterClose = false;
  }

  close(element: Element): void {
    const { flow, opensVerbatim, lineStart } = this.levels[this.levels.length - 1]!;
    const { endTag } = element.traits;
    const fits = this.runBlock === element && (this.run.count === 1 || this.runLength + endTag.length <= WIDTH);
    if (flow === 'block' && !this.verbatim && endTag !== '' && !fits) this.flush();
    this.levels.pop();
    if (this.runBlock === element) this.runBlock = null;
    if (endTag !== '') this.add(endTag, 'fixed');
    if (opensVerbatim) this.verbatim = false;
    if (flow === 'block' && !this.verbatim) this.flush();
    if (flow === 'hidden') this.lineStart = lineStart;
    else if (flow !== 'inline' || element.name === 'q') this.lineStart = flow === 'block';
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
    const head = this.runBlock ? run.pieces[0]!.length : 0;
    if (head > 0) this.writer.write(run, 1, head, this.runDepth++);
    this.writer.write(run, run.count, this.runLength - head, this.runDepth);
    run.count = run.written = this.runLength = 0;
    this.runBlock = null;
  }

  private text(value: string, { traits: { code, rawText, eatsNewline } }: Element): void {
    if (code) {
      const lines = (rawText ? value : escapeText(value)).split('\n');
      for (const line of lines) {
        if (lines.length > 1) this.flush();
        this.add(line, 'fixed');
      }
      if (lines.length > 1) this.flush();
    } else if (this.verbatim || rawText) {
      const opensWithLines = eatsNewline && !this.afterClose && value.includes('\n');
      this.add((opensWithLines ? '\n' : '') + (rawText ? value : escapeVerbatim(value)), 'fixed');
    } else this.add(escapeText(value), 'text');
    this.lineStart = false;
  }

  private add(piece: string, breaks: Breaks): void {
    const { run } = this;
    if (run.count === 0) this.runDepth = this.levels.length;
    run.pieces[run.count] = piece;
    run.breaks[run.count++] = breaks;
    this.runLength += piece.length;
  }
}

/** The canonical text of a tree whose attributes and whitespace are canonical already. */
export function serialize(document: Element): string {
  const serializer = new Serializer();
  const top = copyElement(document);
  top.children = fragmentOf(document) ?? document.children;
  for (const cursor = new Cursor(top); ;) {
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
  return serializer.writer.text.toWellFormed();
}
