import type { Element, Leaf } from '../../page/tree/tree.js';
import type { Edit } from '../match/change.js';
import { type VaryingSpan, varyingClassSpans, varyingSpans } from './varying-spans.js';

/** One text, kept comment or attribute of an element in a masked tree. */
export interface PageValue {
  element: Element;
  /** The attribute's name, or the node. */
  place: string | Leaf;
  text: string;
}

export interface NoisyValue extends PageValue {
  spans: VaryingSpan[];
}

export function attributeName({ place }: PageValue): string | undefined {
  return typeof place === 'string' ? place : undefined;
}

export function ownLeaves(element: Element): PageValue[] {
  return element.children.flatMap((node) =>
    node.kind === 'element' ? [] : { element, place: node, text: node.value },
  );
}

export function attributeValues(element: Element): PageValue[] {
  return element.attributes.map(({ name, value }) => ({ element, place: name, text: value }));
}

/**
 * What varies in one attribute, or in the own text, of the first of these versions of an element.
 * Undefined when holes cannot take all of it.
 */
export function noisyValuesOf(versions: Element[], attribute: string | undefined): NoisyValue[] | undefined {
  const all = versions.map((element) =>
    attribute === undefined ? ownLeaves(element) : attributeValues(element).filter(({ place }) => place === attribute),
  );
  const first = all[0]!;
  if (all.some(({ length }) => length !== first.length)) return undefined;
  const noisy: NoisyValue[] = [];
  for (const [index, value] of first.entries()) {
    const texts = all.map((values) => values[index]!.text);
    if (texts.every((text) => text === value.text)) continue;
    const spans = attribute === 'class' ? varyingClassSpans(texts) : varyingSpans(texts);
    if (!spans) return undefined;
    noisy.push({ ...value, spans });
  }
  return noisy.length > 0 ? noisy : undefined;
}

/** The same for one edit, on its old side or its new. */
export function noisyValuesOfEdit(
  { kind, before, after, attribute }: Edit,
  side: 'before' | 'after',
): NoisyValue[] | undefined {
  if (kind !== 'text' && kind !== 'attribute') return undefined;
  return noisyValuesOf(side === 'before' ? [before!, after!] : [after!, before!], attribute);
}
