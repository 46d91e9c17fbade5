import { canonicalAttributes } from './attributes.js';
import { hideBuiltIn, isDebugBar } from './built-in-masks.js';
import { holdsGeneratedId } from './generated-ids.js';
import { type Layout, layoutOf } from '../tree/layout.js';
import { type Mask, hideInAttribute } from './masks.js';
import type { TagTraits } from '../tree/tag-traits.js';
import { type Attribute, type Element, copyElement, sameAttributes } from '../tree/tree.js';

/** A start tag after its masks. It depends on nothing else in the page, so equal tags share one, also across pages. */
export interface CanonicalTag {
  /** These three decide all the rest. */
  readonly source: Attribute[];
  readonly traits: TagTraits;
  readonly builtIn: boolean;
  readonly attributes: Attribute[];
  readonly layout: Layout;
  readonly debugBar: boolean;
  /** The tokens that were hidden in it. Their copies in other tags are left for the page to hide. */
  readonly tokens: string[] | null;
  /** Its generated ids are left for the page to number. */
  readonly holdsIds: boolean;
  /** Free for a walk to note that it has been here. */
  visit: number;
}

function workOut(element: Element, builtIn: boolean, masks: Mask[]): CanonicalTag {
  let tokens: string[] | null = null;
  const found = (token: string): void => void (tokens ??= []).push(token);
  const hidden: Attribute[] = [];
  for (let attribute of element.attributes) {
    if (builtIn) attribute = hideBuiltIn(attribute, element, found);
    for (const mask of masks) attribute = hideInAttribute(attribute, mask);
    hidden.push(attribute);
  }
  const attributes = canonicalAttributes(hidden, element);
  return {
    source: element.attributes,
    traits: element.traits,
    builtIn,
    attributes,
    layout: layoutOf(copyElement(element, attributes)),
    debugBar: builtIn && isDebugBar(element),
    tokens,
    holdsIds: builtIn && attributes.some(holdsGeneratedId),
    visit: 0,
  };
}

/** `masks` are the user's masks that match this element. */
export function canonicalTag(element: Element, builtIn: boolean, masks: Mask[]): CanonicalTag {
  const { tag } = element;
  if (tag === null || masks.length > 0) return workOut(element, builtIn, masks);
  const known = tag.canonical;
  // The same markup can give another element: in SVG, or when a second body tag adds its attributes.
  if (known?.traits === element.traits && known.builtIn === builtIn && sameAttributes(known.source, element.attributes))
    return known;
  return (tag.canonical = workOut(element, builtIn, masks));
}
