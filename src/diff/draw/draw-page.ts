/** A page as markup for a frame of the report, with its changes marked. */
import { escapeHtml } from '../../base/safe-text.js';
import { type Element, type Leaf, walk } from '../../page/tree/tree.js';
import type { Span } from '../describe/words.js';
import type { Edit } from '../match/change.js';
import { type StandIn, standInFor } from './stand-ins.js';

const VOID = /^(?:br|hr|input)$/;

/** The elements of one side that the report outlines or scrolls to. */
export class Marks {
  private readonly marks = new Map<Element, { id: string; change?: Edit['kind'] }>();
  private readonly holders = new Set<Element>();
  readonly words: Map<Leaf, Span[]> = new Map();

  /** Answers the id that the element gets. With no `change` it is only a place to scroll to. */
  add(element: Element, change?: Edit['kind']): string {
    const mark = this.marks.get(element) ?? { id: `c${this.marks.size}` };
    if (change && (!mark.change || mark.change === 'attribute')) mark.change = change;
    this.marks.set(element, mark);
    for (let holder: Element | null = element; holder && !this.holders.has(holder); holder = holder.parent) {
      this.holders.add(holder);
    }
    return mark.id;
  }

  /** Whether it, or something in it, is marked. */
  holds(element: Element): boolean {
    return this.holders.has(element);
  }

  attributesOf(element: Element): string {
    const mark = this.marks.get(element);
    if (!mark) return '';
    return ` id="${mark.id}"${mark.change ? ` data-change="${mark.change}"` : ''}`;
  }
}

function opening({ tag, look, label, attributes = [] }: StandIn, marked: string): string {
  const kept = attributes.map(({ name, value }) => ` ${name}="${escapeHtml(value)}"`).join('');
  const start = `<${tag}${look ? ` class="${look}"` : ''}${marked}${kept}>`;
  return label ? `${start}<small>${escapeHtml(label)}</small>` : start;
}

function textMarkup(leaf: Leaf, marks: Marks): string {
  const spans = marks.words.get(leaf) ?? [{ text: leaf.value, changed: false }];
  return spans
    .map(({ text, changed }) => (changed && text ? `<mark>${escapeHtml(text)}</mark>` : escapeHtml(text)))
    .join('');
}

/** The doctype, where a change of the document itself needs something to outline. */
function doctypeMarkup(document: Element, marks: Marks): string {
  const marked = marks.attributesOf(document);
  const doctype = document.children.find((node): node is Leaf => node.kind === 'doctype');
  return marked && `${opening({ tag: 'div', look: 'unseen', label: doctype?.value ?? 'no doctype' }, marked)}</div>`;
}

export function drawPage(document: Element, marks: Marks): string {
  const parts = [doctypeMarkup(document, marks)];
  const open: string[] = [];
  walk(
    document,
    (node) => {
      if (node.kind !== 'element') {
        if (node.kind === 'text') parts.push(textMarkup(node, marks));
        return undefined;
      }
      const standIn = standInFor(node);
      if (standIn.unseen && !marks.holds(node)) return 'skip';
      parts.push(opening(standIn, marks.attributesOf(node)));
      open.push(standIn.tag);
      return undefined;
    },
    () => {
      const tag = open.pop()!;
      if (!VOID.test(tag)) parts.push(`</${tag}>`);
    },
  );
  return parts.join('');
}
