import { hideLoopbackPort } from './built-in-masks.js';
import { type CanonicalTag, canonicalTag } from './canonical-tag.js';
import { renumberIds } from './generated-ids.js';
import { MASKED, type Mask } from './masks.js';
import { hideTimes } from './times.js';
import { hideTokenCopies } from './token-copies.js';
import { Cursor, type Element, type Leaf, type Node, closest, copyElement } from '../tree/tree.js';
import { CollapsingBuilder } from '../tree/whitespace.js';

export interface MaskSet {
  masks: Mask[];
  /** What selects the scripts, styles and comments that stay. */
  keep: Mask[] | 'all';
  builtIn: boolean;
}

const NO_MASKS: Mask[] = [];

let walks = 0;

function isKept(node: Node, keep: MaskSet['keep']): boolean {
  if (keep === 'all') return true;
  const start = node.kind === 'element' ? node : node.parent;
  return keep.some(({ hides, matches }) => (hides === 'element' || node.kind === 'comment') && closest(start, matches));
}

class Masker {
  /** The user's masks that matched. */
  readonly used: Set<string> = new Set();
  private readonly set: MaskSet;
  private readonly builder: CollapsingBuilder;
  private readonly walk = ++walks;
  private readonly distinctTags: CanonicalTag[] = [];
  private readonly withIds: Element[] = [];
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
    hideTokenCopies(document, this.distinctTags);
    if (this.withIds.length > 0) renumberIds(this.withIds);
    for (const element of this.hiddenTimes) {
      for (const node of element.children) if (node.kind === 'text') node.value = hideTimes(node.value);
    }
    return document;
  }

  open(element: Element): 'skip' | void {
    const { masks, keep } = this.set;
    if (element.traits.code && !isKept(element, keep)) return 'skip';
    const own = masks.length > 0 ? masks.filter((mask) => mask.matches(element)) : NO_MASKS;
    return own.length > 0 ? this.openMasked(element, own) : this.openCopy(element, own);
  }

  private openCopy(element: Element, own: Mask[]): 'skip' | void {
    const tag = canonicalTag(element, this.set.builtIn, own);
    if (tag.debugBar) return 'skip';
    if (tag.visit !== this.walk) this.distinctTags.push(tag);
    tag.visit = this.walk;
    const copy = copyElement(element, tag.attributes);
    copy.layout = tag.layout;
    if (tag.holdsIds) this.withIds.push(copy);
    this.builder.open(copy);
  }

  private openMasked(element: Element, own: Mask[]): 'skip' | void {
    const hides = (what: Mask['hides']): boolean => own.some((mask) => mask.hides === what);
    for (const mask of own) this.used.add(mask.source);
    if (hides('element') || this.openCopy(element, own) === 'skip') return 'skip';
    if (hides('time')) this.hiddenTimes.push(this.builder.current);
    if (!hides('text')) return;
    // One placeholder stands for all of an element's own text, so neither its length nor its place counts.
    this.hiddenText.add(element);
    if (element.traits.endTag !== '' && !element.traits.structural) this.builder.leaf('text', MASKED);
  }
}

/**
 * Copies a tree without its noise, in one walk. Selectors are tested on the source, which never changes, so a
 * positional mask cannot slide onto a second element.
 */
export function applyMasks(source: Element, set: MaskSet): { document: Element; used: Set<string> } {
  const masker = new Masker(source, set);
  for (const cursor = new Cursor(source); ;) {
    const node = cursor.next();
    if (node === null) {
      if (!cursor.leave()) return { document: masker.finish(), used: masker.used };
      masker.leave();
    } else if (node.kind !== 'element') masker.leaf(node);
    else if (masker.open(node) !== 'skip') cursor.enter(node);
  }
}
