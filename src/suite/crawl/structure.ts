/** How a page is built, whatever it says. */
import { detached } from '../../base/detached.js';
import { words } from '../../page/tree/tag-traits.js';
import { type Element, attributeOf, walk } from '../../page/tree/tree.js';

/** What an author writes into a template. */
const PROSE = words(`a abbr b bdi blockquote br cite code dd del dfn dl dt em h2 h3 h4 h5 h6 hr i ins kbd mark option p
  pre q s samp small span strong sub sup svg time u var wbr head`);
const LISTS = words('ul ol li tbody thead tfoot tr th td');
const MAX_PARTS = 400;
const MAX_NAME = 40;

/** Later classes tell of the item or its state, as in `post category-news`. */
function nameOf(element: Element): string {
  const [first = ''] =
    attributeOf(element.origin ?? element, 'class')
      ?.trim()
      .split(/\s/, 1) ?? [];
  const own = element.name === 'html' || element.name === 'body' ? '' : first.slice(0, MAX_NAME).replace(/\d+/g, '');
  const type = element.name === 'input' ? attributeOf(element, 'type') : undefined;
  return [element.name, own || type].filter(Boolean).join('.');
}

/** Gives each kind of part a number, so that a page is a short list of them. */
export class Structures {
  private readonly numbers = new Map<string, number>();

  /** The kinds of block that a page has, such as `main > div.price`. How often each comes does not count. */
  of(document: Element): number[] {
    const parts = new Set<string>();
    walk(document, (node) => {
      if (node.kind !== 'element') return undefined;
      if (node.name === 'head' || node.name === 'svg') return 'skip';
      const name = nameOf(node);
      const isOwn = name !== node.name && /^(?:p|h\d|dl)$/.test(node.name);
      const isPlainList = LISTS.has(name);
      if (isOwn || !(PROSE.has(node.name) || isPlainList)) parts.add(name);
      return parts.size < MAX_PARTS ? undefined : 'stop';
    });
    return [...parts].map((part) => this.numberOf(part));
  }

  private numberOf(part: string): number {
    if (!this.numbers.has(part)) this.numbers.set(detached(part), this.numbers.size);
    return this.numbers.get(part)!;
  }
}
