import { type Attribute, Cursor, type Element, type Leaf, type Node, closest, copyElement } from '../tree/tree.js';
import { CollapsingBuilder } from '../tree/whitespace.js';
import { markAsText } from '../tree/xml.js';
import { needsArranging } from './arrange.js';
import type { BuiltInMasks, CanonicalForm } from './canonical-form.js';
import { hideInAttribute, hideInLeaf, hidePatternsInAttribute } from './hide-values.js';
import type { Mask } from './masks.js';
import { MASKED } from './pattern.js';

export interface MaskSet {
  masks: Mask[];
  /** What selects the scripts, styles and comments that stay. */
  keep: Mask[] | 'all';
  builtIn: boolean;
  form: CanonicalForm;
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

function matching(masks: Mask[], element: Element): Mask[] {
  return masks.filter((mask) => mask.matches(element));
}

function hiddenAttributes(shown: Attribute[], element: Element, masks: Mask[], form: CanonicalForm): Attribute[] {
  const canonical = form.attributes(
    shown.map((attribute) => masks.reduce(hideInAttribute, attribute)),
    element,
  );
  if (!anyHides(masks, 'attr pattern')) return canonical;
  // A pattern is written for the value as a golden shows it. A class that it changes may then sort elsewhere.
  return form.attributes(
    canonical.map((attribute) => hidePatternsInAttribute(attribute, masks)),
    element,
  );
}

class Masker {
  /** The user's masks that matched. */
  readonly used: Set<string> = new Set();
  private readonly set: MaskSet;
  private readonly builder: CollapsingBuilder;
  private readonly builtIn: BuiltInMasks | undefined;
  /** The tree is a masked copy itself. Selectors and the new copies then go by its origins. */
  private readonly isCopy: boolean;
  private readonly hiddenText = new Set<Element | null>();
  /** The copies whose text has values to hide. They wait until their spaces are collapsed. */
  private readonly withValueMasks = new Map<Element, Mask[]>();
  private readonly toArrange: Element[] = [];

  constructor(source: Element, set: MaskSet, isCopy: boolean) {
    this.set = set;
    this.isCopy = isCopy;
    this.builtIn = set.builtIn ? set.form.builtInMasks(source) : undefined;
    this.builder = new CollapsingBuilder(this.copyOf(source, source.attributes), set.form.layout);
  }

  leaf(node: Leaf): void {
    if (node.kind === 'text') {
      if (this.hiddenText.size === 0 || !this.hiddenText.has(node.parent)) this.builder.text(node, this.builtIn);
    } else if (node.kind === 'doctype' || isKept(node, this.set.keep)) {
      this.builder.leaf(node.kind, this.builtIn?.text(node.value, node.parent!) ?? node.value);
    }
  }

  leave(): void {
    this.builder.close();
  }

  finish(): Element {
    const document = this.builder.finish();
    for (const [element, masks] of this.withValueMasks) {
      for (const node of element.children) if (node.kind !== 'element') node.value = hideInLeaf(node, masks);
    }
    this.builtIn?.finish(document);
    for (const element of this.toArrange) this.set.form.arrange?.(element);
    return document;
  }

  /** Opens the copy of an element. False when the element is left out, with all that is in it. */
  open(element: Element): boolean {
    if (element.traits.code && !isKept(element, this.set.keep)) return false;
    const source = this.isCopy ? element.origin : element;
    const own = this.set.masks.length > 0 && source ? matching(this.set.masks, source) : NO_MASKS;
    if (own.length > 0) return this.openMasked(element, own);
    if (this.builtIn?.omits(element)) return false;
    this.openCopy(this.copyOf(element, this.maskedAttributes(element, own)));
    return true;
  }

  private openMasked(element: Element, own: Mask[]): boolean {
    for (const mask of own) this.used.add(mask.source);
    if (anyHides(own, 'element') || this.builtIn?.omits(element)) return false;

    const copy = this.copyOf(element, this.maskedAttributes(element, own));
    if (anyHides(own, 'text')) markAsText(copy);
    this.openCopy(copy);
    if (anyHides(own, 'text')) {
      // One placeholder stands for all of an element's own text, so neither its length nor its place counts.
      this.hiddenText.add(element);
      if (element.traits.endTag !== '' && !element.traits.structural) this.builder.leaf('text', MASKED);
    } else if (anyHides(own, 'time') || anyHides(own, 'text pattern')) this.withValueMasks.set(copy, own);
    return true;
  }

  private openCopy(copy: Element): void {
    this.builder.open(copy);
    if (needsArranging(copy)) this.toArrange.push(copy);
  }

  private copyOf(element: Element, attributes: Attribute[]): Element {
    const copy = copyElement(element, attributes);
    if (this.isCopy) copy.origin = element.origin;
    return copy;
  }

  private maskedAttributes(element: Element, masks: Mask[]): Attribute[] {
    if (element.attributes.length === 0) return element.attributes;
    const { form } = this.set;
    const shown = this.builtIn?.attributes(element) ?? element.attributes;
    return masks.length === 0 ? form.attributes(shown, element) : hiddenAttributes(shown, element, masks, form);
  }
}

/**
 * Copies a tree without its noise, in one walk. Selectors are tested on the source, which never changes, so a
 * positional mask cannot slide onto a second element. `isCopy` says that the tree has been through this before.
 */
export function applyMasks(
  source: Element,
  set: MaskSet,
  { isCopy = false } = {},
): { document: Element; used: Set<string> } {
  const masker = new Masker(source, set, isCopy);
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
