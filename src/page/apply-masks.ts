import { canonicalAttributes } from './attributes.js';
import { BuiltInMasks, hideLoopbackPort, isDebugBar } from './built-in-masks.js';
import { STRUCTURAL, isCode, isVoid } from './elements.js';
import { MASKED, type Mask, hideParameter } from './masks.js';
import { hideTimes } from './times.js';
import { type Attribute, type Element, type Node, append, appendLeaf, closest, copyElement, walk } from './tree.js';
import { collapseWhitespace } from './whitespace.js';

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

/** One placeholder stands for all of an element's own text, so neither its length nor its place counts. */
function hideOwnText(element: Element): void {
  element.children = element.children.filter((node) => node.kind !== 'text');
  if (!isVoid(element) && !STRUCTURAL.has(element.name))
    element.children.unshift({ kind: 'text', value: MASKED, parent: element });
}

/**
 * Copies a tree without its noise, in one walk. Selectors are tested on the source, which never changes, so a
 * positional mask cannot slide onto a second element. `used` gains each mask that matched.
 */
export function applyMasks(source: Element, { masks, keep, builtIn }: MaskSet, used: Set<string>): Element {
  const builtIns = builtIn ? new BuiltInMasks() : null;
  const document = copyElement(source);
  const hiddenText: Element[] = [];
  const hiddenTimes: Element[] = [];
  let parent = document;

  const copy = (element: Element): 'skip' | void => {
    if (isCode(element) && !isKept(element, keep)) return 'skip';
    const own = masks.length > 0 ? masks.filter((mask) => mask.matches(element)) : NO_MASKS;
    for (const mask of own) used.add(mask.source);
    if (own.some((mask) => mask.hides === 'element') || (builtIn && isDebugBar(element))) return 'skip';
    let { attributes } = element;
    if (attributes.length > 0) {
      attributes = attributes.map((attribute) => builtIns?.hide(attribute, element) ?? { ...attribute });
      hideValues(attributes, own);
      attributes = canonicalAttributes(attributes, element);
    }
    parent = append(parent, copyElement(element, attributes));
    for (const { hides } of own) (hides === 'text' ? hiddenText : hides === 'time' ? hiddenTimes : null)?.push(parent);
  };

  walk(
    source,
    (node) => {
      if (node.kind === 'element') return copy(node);
      if (node.kind === 'comment' && !isKept(node, keep)) return;
      appendLeaf(parent, node.kind, builtIn ? hideLoopbackPort(node.value) : node.value);
    },
    () => (parent = parent.parent!),
  );
  builtIns?.finish();
  hiddenText.forEach(hideOwnText);
  collapseWhitespace(document);
  for (const element of hiddenTimes) {
    for (const node of element.children) if (node.kind === 'text') node.value = hideTimes(node.value);
  }
  return document;
}
