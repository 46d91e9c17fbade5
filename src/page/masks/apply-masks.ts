import { canonicalAttributes } from './attributes.js';
import { hideBuiltIn, hideLoopbackPort, isDebugBar } from './built-in-masks.js';
import { holdsGeneratedId, renumberIds } from './generated-ids.js';
import { MASKED, type Mask, hideInAttribute } from './masks.js';
import { hideTimes } from './times.js';
import { hideTokenCopies } from './token-copies.js';
import { TOKEN } from './tokens.js';
import { type Attribute, Cursor, type Element, type Leaf, type Node, closest, copyElement } from '../tree/tree.js';
import { CollapsingBuilder } from '../tree/whitespace.js';
import { markAsText } from '../tree/xml.js';

export interface MaskSet {
  masks: Mask[];
  /** What selects the scripts, styles and comments that stay. */
  keep: Mask[] | 'all';
  builtIn: boolean;
}

const NO_MASKS: Mask[] = [];

function isKept(node: Node, keep: MaskSet['keep']): boolean {
  if (keep === 'all') return true;
  const start = node.kind === 'element' ? node : node.parent;
  return keep.some(({ hides, matches }) => (hides === 'element' || node.kind === 'comment') && closest(start, matches));
}

function anyHides(masks: Mask[], what: Mask['hides']): boolean {
  return masks.some((mask) => mask.hides === what);
}

class Masker {
  /** The user's masks that matched. */
  readonly used: Set<string> = new Set();
  private readonly set: MaskSet;
  private readonly builder: CollapsingBuilder;
  private readonly tokens = new Set<string>();
  private readonly withGeneratedIds: Element[] = [];
  private readonly hiddenText = new Set<Element | null>();
  private readonly hiddenTimes: Element[] = [];

  constructor(source: Element, set: MaskSet) {
    this.set = set;
    this.builder = new CollapsingBuilder(copyElement(source));
  }

  leaf(node: Leaf): void {
    const hide = this.set.builtIn ? hideLoopbackPort : undefined;
    if (node.kind === 'text') {
      if (this.hiddenText.size === 0 || !this.hiddenText.has(node.parent)) this.builder.text(node.value, hide);
    } else if (node.kind === 'doctype' || isKept(node, this.set.keep)) {
      this.builder.leaf(node.kind, hide?.(node.value) ?? node.value);
    }
  }

  leave(): void {
    this.builder.close();
  }

  finish(): Element {
    const document = this.builder.finish();
    hideTokenCopies(document, this.tokens);
    if (this.withGeneratedIds.length > 0) renumberIds(this.withGeneratedIds);
    for (const element of this.hiddenTimes) {
      for (const node of element.children) if (node.kind === 'text') node.value = hideTimes(node.value);
    }
    return document;
  }

  /** Opens the copy of an element. False when the element is left out, with all that is in it. */
  open(element: Element): boolean {
    const { masks, keep, builtIn } = this.set;
    if (element.traits.code && !isKept(element, keep)) return false;
    const own = masks.length > 0 ? masks.filter((mask) => mask.matches(element)) : NO_MASKS;
    for (const mask of own) this.used.add(mask.source);
    if (anyHides(own, 'element') || (builtIn && isDebugBar(element))) return false;

    const copy = copyElement(element, this.maskedAttributes(element, own));
    if (builtIn && copy.attributes.some(holdsGeneratedId)) this.withGeneratedIds.push(copy);
    if (anyHides(own, 'text')) markAsText(copy);
    this.builder.open(copy);
    if (anyHides(own, 'time')) this.hiddenTimes.push(copy);
    if (anyHides(own, 'text')) {
      // One placeholder stands for all of an element's own text, so neither its length nor its place counts.
      this.hiddenText.add(element);
      if (element.traits.endTag !== '' && !element.traits.structural) this.builder.leaf('text', MASKED);
    }
    return true;
  }

  private maskedAttributes(element: Element, masks: Mask[]): Attribute[] {
    if (element.attributes.length === 0) return element.attributes;
    const hidden = element.attributes.map((source) => {
      const attribute = this.set.builtIn ? hideBuiltIn(source, element, this.hideToken) : source;
      return masks.reduce(hideInAttribute, attribute);
    });
    return canonicalAttributes(hidden, element);
  }

  private readonly hideToken = (token: string): string => {
    this.tokens.add(token);
    return TOKEN;
  };
}

/**
 * Copies a tree without its noise, in one walk. Selectors are tested on the source, which never changes, so a
 * positional mask cannot slide onto a second element.
 */
export function applyMasks(source: Element, set: MaskSet): { document: Element; used: Set<string> } {
  const masker = new Masker(source, set);
  const cursor = new Cursor(source);
  while (true) {
    const node = cursor.next();
    if (node === null) {
      if (!cursor.leave()) break;
      masker.leave();
    } else if (node.kind !== 'element') masker.leaf(node);
    else if (masker.open(node)) cursor.enter(node);
  }
  return { document: masker.finish(), used: masker.used };
}
