import { checkDepth } from '../tree/rules.js';
import { type Namespace, words } from '../tree/tag-traits.js';
import {
  type Attribute,
  DOCUMENT,
  type Element,
  type Leaf,
  append,
  appendLeaf,
  attributeOf,
  createElement,
} from '../tree/tree.js';

const SVG_HOLDING_HTML = words('foreignobject desc title');
const MATH_HOLDING_TEXT = words('mi mo mn ms mtext');
const HTML_ENCODING = /^(?:text\/html|application\/xhtml\+xml)$/i;

/** Whether a tag in this SVG or MathML element is read by the rules of HTML: the standard's integration points. */
function readsAsHtml(name: string, parent: Element): boolean {
  if (parent.namespace === 'svg') return SVG_HOLDING_HTML.has(parent.name.toLowerCase());
  if (MATH_HOLDING_TEXT.has(parent.name)) return name !== 'mglyph' && name !== 'malignmark';
  if (parent.name !== 'annotation-xml') return false;
  return name === 'svg' || HTML_ENCODING.test(attributeOf(parent, 'encoding') ?? '');
}

/** Builds exactly the nesting that it is told. */
export class TreeBuilder {
  readonly document: Element = createElement(DOCUMENT);
  current: Element = this.document;
  /** That of the outermost elements. Inside plain XML it never changes. */
  topNamespace: 'html' | 'xml';
  private depth = 0;
  private eatsNewline = false;
  private readonly maxDepth: number;

  constructor(maxDepth: number, topNamespace: 'html' | 'xml' = 'html') {
    this.maxDepth = maxDepth;
    this.topNamespace = topNamespace;
  }

  open(name: string, attributes: Attribute[]): Element {
    const element = append(this.current, createElement(name, attributes, this.namespaceFor(name)));
    this.eatsNewline = element.traits.eatsNewline;
    if (element.traits.endTag === '') return element;
    this.current = element;
    this.depth++;
    checkDepth(this.depth, this.maxDepth);
    return element;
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

  leaf(kind: Leaf['kind'], value: string): void {
    const eaten = this.eatsNewline && kind === 'text' && value.startsWith('\n');
    this.eatsNewline = false;
    appendLeaf(this.current, kind, eaten ? value.slice(1) : value);
  }

  private namespaceFor(name: string): Namespace {
    const parent = this.current;
    if (this.topNamespace === 'xml') return 'xml';
    if (parent.namespace !== 'html' && !readsAsHtml(name, parent)) return parent.namespace;
    return name === 'svg' || name === 'math' ? name : 'html';
  }
}
