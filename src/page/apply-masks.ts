import { canonicalAttributes } from './attributes.js';
import { BuiltInMasks, hideLoopbackPort, isDebugBar } from './built-in-masks.js';
import { MASKED, type Mask, hideParameter } from './masks.js';
import type { TagTraits } from './tag-traits.js';
import { hideTimes } from './times.js';
import { type Attribute, Cursor, type Element, type Leaf, type Node, closest, copyElement } from './tree.js';
import { CollapsingBuilder } from './whitespace.js';

export interface MaskSet {
  masks: Mask[];
  /** What selects the scripts, styles and comments that stay. */
  keep: Mask[] | 'all';
  builtIn: boolean;
}

const NO_MASKS: Mask[] = [];

function hideValues(attributes: Attribute[], masks: Mask[]): void {
  for (const { hides, name } of masks) {
    for (const attribute of attributes) {
      if (hides === 'param') attribute.value = hideParameter(attribute, name);
      else if (hides === 'attr' && attribute.name.toLowerCase() === name.toLowerCase()) attribute.value = MASKED;
    }
  }
}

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
  private readonly builtIns: BuiltInMasks | null;
  /** Equal tags share their attributes, so each is masked once and its first copy serves the rest. Null: a debug bar. */
  private readonly masked = new Map<Attribute[] | TagTraits, Element | null>();
  private readonly hiddenText = new Set<Element | null>();
  private readonly hiddenTimes: Element[] = [];

  constructor(source: Element, set: MaskSet) {
    this.set = set;
    this.builder = new CollapsingBuilder(copyElement(source));
    this.builtIns = set.builtIn ? new BuiltInMasks() : null;
  }

  leaf(node: Leaf): void {
    if (node.kind === 'comment' && !isKept(node, this.set.keep)) return;
    if (node.kind === 'text' && this.hiddenText.size > 0 && this.hiddenText.has(node.parent)) return;
    this.builder.leaf(node.kind, this.builtIns ? hideLoopbackPort(node.value) : node.value);
  }

  leave(): void {
    this.builder.close();
  }

  finish(): Element {
    const document = this.builder.finish();
    this.builtIns?.finish();
    for (const element of this.hiddenTimes) {
      for (const node of element.children) if (node.kind === 'text') node.value = hideTimes(node.value);
    }
    return document;
  }

  open(element: Element): 'skip' | void {
    const { masks, keep } = this.set;
    if (element.traits.code && !isKept(element, keep)) return 'skip';
    const own = masks.length > 0 ? masks.filter((mask) => mask.matches(element)) : NO_MASKS;
    if (own.length > 0) return this.openMasked(element, own);
    const key = element.attributes.length > 0 ? element.attributes : element.traits;
    let first = this.masked.get(key);
    if (first === undefined) {
      const attributes = this.attributes(element, own);
      this.masked.set(key, (first = attributes && copyElement(element, attributes)));
      return first ? this.builder.open(first) : 'skip';
    }
    if (!first) return 'skip';
    const copy = copyElement(element, first.attributes);
    copy.layout = first.layout;
    this.builder.open(copy);
  }

  private openMasked(element: Element, own: Mask[]): 'skip' | void {
    const hides = (what: Mask['hides']): boolean => own.some((mask) => mask.hides === what);
    for (const mask of own) this.used.add(mask.source);
    const attributes = hides('element') ? null : this.attributes(element, own);
    if (!attributes) return 'skip';
    this.builder.open(copyElement(element, attributes));
    if (hides('time')) this.hiddenTimes.push(this.builder.current);
    if (!hides('text')) return;
    // One placeholder stands for all of an element's own text, so neither its length nor its place counts.
    this.hiddenText.add(element);
    if (element.traits.endTag !== '' && !element.traits.structural) this.builder.leaf('text', MASKED);
  }

  private attributes(element: Element, own: Mask[]): Attribute[] | null {
    const { builtIns } = this;
    if (builtIns && isDebugBar(element)) return null;
    if (element.attributes.length === 0) return element.attributes;
    const attributes: Attribute[] = [];
    for (const attribute of element.attributes) {
      attributes.push(builtIns ? builtIns.hide(attribute, element) : { name: attribute.name, value: attribute.value });
    }
    if (own.length > 0) hideValues(attributes, own);
    return canonicalAttributes(attributes, element);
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
