import { LAYOUT, type Layout, type WhiteSpace, isQuotation } from './elements.js';
import { closableRawText } from './raw-text.js';
import type { Flow } from './tag-traits.js';
import { type Element, type Leaf, append, appendLeaf, copyElement, walk } from './tree.js';

const VISIBLE = /[^ \t\n\f\r]/;
const NEEDS_COLLAPSING = /[\t\n\f\r]| {2}/;
const SPACES = /[ \t\n\f\r]+/g;
const UNTIDY_SPACES = /[ \t\n\f\r]{2,}|[\t\n\f\r]/g;
const SPACE = 32;

/** An open element's flow, and the state before it. A hidden element leaves the line around it as it was. */
interface Level {
  flow: Flow;
  mode: WhiteSpace;
  dropsSpace: boolean;
  trailing: Leaf | null;
}

function collapsed(text: string, mode: WhiteSpace): string {
  if (!NEEDS_COLLAPSING.test(text)) return text;
  return mode === 'collapse'
    ? text.replace(UNTIDY_SPACES, ' ')
    : text.replace(SPACES, (gap) => gap.replace(/[^\n]/g, '') || ' ');
}

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Code has no meaningful indentation, and no meaningful blank lines. */
function trimmedLines(code: string): string {
  return code
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

/**
 * Builds a tree with only the spaces that a browser would show, as CSS collapses them: one for each run, also across
 * inline tags, and none at the ends of a line. Putting its result through it again changes nothing.
 */
export class CollapsingBuilder {
  current: Element;
  private readonly layout: Layout;
  private readonly levels: Level[] = [];
  private mode: WhiteSpace = 'collapse';
  /** At the start of a line, or after a space. */
  private dropsSpace = true;
  /** The text that ends in a space which nothing has followed yet. */
  private trailing: Leaf | null = null;
  /** Text waits for the next tag, since what was left out may have split it. */
  private buffer = '';
  private bufferIsBlank = true;

  constructor(document: Element, layout: Layout = LAYOUT) {
    this.current = document;
    this.layout = layout;
  }

  open(element: Element): void {
    if (this.buffer !== '') this.flushText();
    element.parent = this.current;
    const flow = this.layout.flowOf(element);
    this.levels.push({ flow, mode: this.mode, dropsSpace: this.dropsSpace, trailing: this.trailing });
    this.mode = this.layout.ownWhiteSpace(element) ?? this.mode;
    if (flow !== 'block' && (flow !== 'inline' || isQuotation(element))) this.noteContent();
    if (flow !== 'inline') this.endLine();
    this.current = append(this.current, element);
  }

  close(): void {
    if (this.buffer !== '') this.flushText();
    const { flow, mode, dropsSpace, trailing } = this.levels.pop()!;
    if (flow !== 'inline') this.endLine();
    if (flow === 'atom' || isQuotation(this.current)) this.noteContent();
    this.mode = mode;
    if (flow === 'hidden') {
      this.dropsSpace = dropsSpace;
      this.trailing = trailing;
    }
    this.current = this.current.parent!;
  }

  leaf(kind: Leaf['kind'], value: string): void {
    if (kind === 'text') return this.text({ value, parent: this.current });
    if (this.buffer !== '') this.flushText();
    appendLeaf(this.current, kind, kind === 'comment' ? ` ${value.replace(SPACES, ' ').trim()} ` : value);
  }

  /** `masks` get the text unless it is blank, as most are. */
  text(source: Pick<Leaf, 'value' | 'parent'>, masks?: { text(value: string, parent: Element): string }): void {
    let { value } = source;
    if (value.charCodeAt(0) > SPACE || VISIBLE.test(value)) {
      this.bufferIsBlank = false;
      value = masks?.text(value, source.parent!) ?? value;
    }
    this.buffer = this.buffer === '' ? value : this.buffer + value;
  }

  finish(): Element {
    if (this.buffer !== '') this.flushText();
    this.endLine();
    return this.current;
  }

  private flushText(): void {
    const { current: parent, mode, buffer, bufferIsBlank: blank } = this;
    const { code, structural, rawText } = parent.traits;
    this.buffer = '';
    this.bufferIsBlank = true;
    if (blank && (mode === 'collapse' ? this.dropsSpace : structural)) return;
    const verbatim = code || mode === 'preserve';
    let value = ' ';
    // Raw text cannot spell out a carriage return, which XHTML can put there as a reference.
    if (code) value = trimmedLines(rawText ? withLineFeeds(buffer) : buffer);
    else if (verbatim) value = withLineFeeds(buffer);
    else if (!blank || mode !== 'collapse') value = collapsed(buffer, mode);
    if (!verbatim && this.dropsSpace && value.charCodeAt(0) === SPACE) value = value.slice(1);
    if (value === '') return;
    if (rawText) value = closableRawText(value, parent.name);
    const leaf: Leaf = { kind: 'text', value, parent };
    append(parent, leaf);
    this.dropsSpace = !verbatim && value.charCodeAt(value.length - 1) === SPACE;
    this.trailing = this.dropsSpace ? leaf : null;
  }

  /** Something visible stands here, so the spaces on both sides of it show. */
  private noteContent(): void {
    this.trailing = null;
    this.dropsSpace = false;
  }

  private endLine(): void {
    const leaf = this.trailing;
    this.trailing = null;
    this.dropsSpace = true;
    if (!leaf) return;
    leaf.value = leaf.value.slice(0, -1);
    const siblings = leaf.parent!.children;
    if (leaf.value !== '') return;
    if (siblings[siblings.length - 1] === leaf) siblings.pop();
    else siblings.splice(siblings.lastIndexOf(leaf), 1);
  }
}

/** The same tree with its spaces collapsed afresh, after parts of it were taken away. Each element keeps its origin. */
export function recollapse(document: Element, layout: Layout = LAYOUT): Element {
  const copy = (element: Element): Element => ({ ...copyElement(element), origin: element.origin });
  const builder = new CollapsingBuilder(copy(document), layout);
  walk(
    document,
    (node) => (node.kind === 'element' ? builder.open(copy(node)) : builder.leaf(node.kind, node.value)),
    () => builder.close(),
  );
  return builder.finish();
}
