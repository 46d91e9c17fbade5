import { Parser, Tokenizer } from 'htmlparser2';
import { readDoctype } from './doctype.js';
import { EATS_NEWLINE, RAW_TEXT, isVoid, words } from './elements.js';
import { checkDepth } from './rules.js';
import { type Attribute, DOCUMENT, type Element, type Namespace, append, appendLeaf, createElement } from './tree.js';

const HOLDS_HTML = words('foreignobject desc title annotation-xml mi mo mn ms mtext');

function namespaceInside(parent: Element): Namespace {
  return parent.namespace === 'html' || HOLDS_HTML.has(parent.name.toLowerCase()) ? 'html' : parent.namespace;
}

/** Builds exactly the nesting that it is told. */
class Builder {
  readonly document: Element = createElement(DOCUMENT);
  current: Element = this.document;
  private depth = 0;
  private eatsNewline = false;
  private readonly maxDepth: number;

  constructor(maxDepth: number) {
    this.maxDepth = maxDepth;
  }

  open(name: string, attributes: Attribute[]): void {
    const namespace = name === 'svg' || name === 'math' ? name : namespaceInside(this.current);
    const element = append(this.current, createElement(name, attributes, namespace));
    this.eatsNewline = EATS_NEWLINE.has(name);
    if (isVoid(element)) return;
    this.current = element;
    checkDepth(++this.depth, this.maxDepth);
  }

  /** An end tag with no open element of its name is ignored. */
  close(name: string): void {
    this.eatsNewline = false;
    let levels = 1;
    for (let open = this.current; open.parent; open = open.parent, levels++) {
      if (open.name !== name) continue;
      this.current = open.parent;
      this.depth -= levels;
      return;
    }
  }

  leaf(kind: 'text' | 'comment' | 'doctype', value: string): void {
    const eaten = this.eatsNewline && kind === 'text' && value.startsWith('\n');
    this.eatsNewline = false;
    appendLeaf(this.current, kind, eaten ? value.slice(1) : value);
  }
}

/** Reads markup that we wrote (goldens, serialized DOM). Every tag means what it says; none is implied or moved. */
export function parseWritten(markup: string, maxDepth: number): Element {
  const builder = new Builder(maxDepth);
  let name = '';
  let attributes: Attribute[] = [];
  let attribute: Attribute = { name: '', value: '' };
  let cursor = 0;
  const nextTagIsRaw = (): boolean => {
    const start = markup.indexOf('<', cursor) + 1;
    const initial = markup[start];
    if ((initial !== 's' && initial !== 'x') || namespaceInside(builder.current) !== 'html') return false;
    return RAW_TEXT.has(/^[^\s/>]*/.exec(markup.slice(start, start + 8))![0]);
  };
  const tokenizer = new Tokenizer(
    {},
    {
      // Only scripts and styles are raw text here. An iframe holds the elements of its document.
      isInForeignContext: () => !nextTagIsRaw(),
      ontext: (start, end) => builder.leaf('text', markup.slice(start, (cursor = end))),
      ontextentity: (codePoint) => builder.leaf('text', String.fromCodePoint(codePoint)),
      onopentagname(start, end) {
        name = markup.slice(start, end);
        attributes = [];
      },
      onattribname: (start, end) => attributes.push((attribute = { name: markup.slice(start, end), value: '' })),
      onattribdata: (start, end) => (attribute.value += markup.slice(start, end)),
      onattribentity: (codePoint) => (attribute.value += String.fromCodePoint(codePoint)),
      onopentagend(end) {
        cursor = end;
        builder.open(name, attributes);
      },
      onselfclosingtag(end) {
        cursor = end;
        builder.open(name, attributes);
        if (builder.current.namespace !== 'html') builder.close(name);
      },
      onclosetag: (start, end) => builder.close(markup.slice(start, (cursor = end))),
      oncomment: (start, end, offset) => builder.leaf('comment', markup.slice(start, (cursor = end) - offset)),
      ondeclaration(start, end) {
        const doctype = readDoctype(markup.slice(start, (cursor = end)));
        if (doctype) builder.leaf('doctype', doctype);
      },
      oncdata: (_start, end) => (cursor = end),
      onprocessinginstruction: (_start, end) => (cursor = end),
      onattribend() {},
      onend() {},
    },
  );
  tokenizer.write(markup);
  tokenizer.end();
  return builder.document;
}

/**
 * Reads markup with no table rules: rows need no table, and nothing is moved. End tags may be left out.
 * `skips` names tags to pass over; it is told whether the parser made the tag up from a stray end tag.
 */
export function parseLoose(
  markup: string,
  maxDepth: number,
  skips?: (name: string, attributes: Attribute[], implied: boolean) => boolean,
): Element {
  const builder = new Builder(maxDepth);
  const skipped: boolean[] = [];
  new Parser({
    onopentag(name, values, implied) {
      const attributes = Object.entries(values).map(([key, value]) => ({ name: key, value }));
      skipped.push(skips?.(name, attributes, implied) ?? false);
      if (!skipped.at(-1)) builder.open(name, attributes);
    },
    onclosetag: (name) => skipped.pop() || builder.close(name),
    ontext: (text) => builder.leaf('text', text),
    oncomment: (text) => builder.leaf('comment', text),
    onprocessinginstruction(_name, declaration) {
      const doctype = readDoctype(declaration.slice(1));
      if (doctype && builder.current === builder.document) builder.leaf('doctype', doctype);
    },
  }).end(markup);
  return builder.document;
}
