import { checkDepth } from '../tree/rules.js';
import { type Namespace, words } from '../tree/tag-traits.js';
import { type Attribute, DOCUMENT, type Element, type Leaf, append, appendLeaf, createElement } from '../tree/tree.js';

const HOLDS_HTML = words('foreignobject desc title annotation-xml mi mo mn ms mtext');

/** Builds exactly the nesting that it is told. */
export class TreeBuilder {
  readonly document: Element = createElement(DOCUMENT);
  current: Element = this.document;
  private depth = 0;
  private eatsNewline = false;
  private readonly maxDepth: number;

  constructor(maxDepth: number) {
    this.maxDepth = maxDepth;
  }

  open(name: string, attributes: Attribute[]): Element {
    const parent = this.current;
    const inherited: Namespace =
      parent.namespace === 'html' || HOLDS_HTML.has(parent.name.toLowerCase()) ? 'html' : parent.namespace;
    const element = append(
      parent,
      createElement(name, attributes, name === 'svg' || name === 'math' ? name : inherited),
    );
    this.eatsNewline = element.traits.eatsNewline;
    if (element.traits.endTag === '') return element;
    this.current = element;
    checkDepth(++this.depth, this.maxDepth);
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
}
