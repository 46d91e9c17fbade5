import { groupBy } from '../../base/group-by.js';
import { startTag } from '../../page/print/tags.js';
import { visibleText } from '../../page/tree/text.js';
import { type Element, type Node, childElements } from '../../page/tree/tree.js';
import { ALIKE, type Similarity } from './similarity.js';

/** How far into a wrapper its old content is looked for. */
const MAX_SEARCHED = 30;
/** How many elements of the other side are compared with one candidate. */
const MAX_COMPARED = 20;
const MAX_WRAPPED_TEXT = 500;
/** Searching the parent's text for each of more candidates than this would be quadratic. */
const MAX_TEXT_SEARCHES = 200;
/** A candidate this similar to an element of its own tag on the other side is that element, and no wrapper. */
const SAME_ELEMENT = ALIKE + 0.2;
/** A candidate this similar to an element of another tag has replaced it. */
const REPLACED_ELEMENT = ALIKE + 0.1;

/** One side of a parent: all its content, and the children that have found no partner. */
export interface Side {
  nodes: Node[];
  unpaired: Element[];
}

function ownText({ nodes }: Side): string {
  return nodes
    .map((node) => (node.kind === 'text' ? node.value : ' '))
    .join('')
    .replace(/\s+/g, ' ');
}

function hasChildElements(element: Element): boolean {
  return childElements(element).length > 0;
}

function hasChildNamed(parent: Element, name: string): boolean {
  const searched = childElements(parent).slice(0, MAX_SEARCHED);
  return searched.some((child) => child.name === name);
}

/**
 * The children on one side that only wrap what the other side holds directly, or that replace another wrapper.
 *   other: <p>a</p> <p>b</p>        side: <section><p>a</p> <p>b</p></section>    gives the section
 */
export function findWrappers(side: Side, other: Side, similarity: Similarity): Element[] {
  const nonEmpty = side.unpaired.filter((element) => element.children.length > 0);
  if (nonEmpty.length === 0) return [];
  const otherByTag = groupBy(other.unpaired, startTag);
  const newTags = nonEmpty.filter((element) => !otherByTag.has(startTag(element)));
  if (newTags.length === 0) return [];
  // One that differs from an element on the other side only in attributes is that element.
  const contentOf = (element: Element): number => similarity.fingerprints.of(element).content;
  const contents = new Set(other.unpaired.map(contentOf).filter((content) => content !== 0));
  const candidates = newTags.filter((element) => !contents.has(contentOf(element)));
  if (candidates.length === 0) return [];
  const ownTags = new Set(side.unpaired.map((element) => startTag(element)));
  const otherByName = groupBy(other.unpaired, (element) => element.name);
  const otherByFingerprint = groupBy(other.unpaired, (element) => similarity.fingerprints.of(element).exact);
  const textHere = ownText(side);
  const textThere = ownText(other);

  /** The element that the other side holds directly, for one that lies inside a candidate. */
  const counterpartOf = (inner: Element): Element | undefined => {
    if (inner.children.length + inner.attributes.length === 0) return undefined;
    const equal = otherByFingerprint.get(similarity.fingerprints.of(inner).exact);
    if (equal) return equal[0];
    const tag = startTag(inner);
    if (ownTags.has(tag)) return undefined;
    const sameTag = otherByTag.get(tag)?.slice(0, MAX_COMPARED) ?? [];
    if (inner.attributes.length > 0 && sameTag.length === 1) return sameTag[0];
    return sameTag.find((element) => similarity.score(element, inner) >= ALIKE);
  };
  const wrapsElements = (wrapper: Element): boolean => {
    const wrapped = new Set<Element>();
    const queue = childElements(wrapper).slice(0, MAX_SEARCHED);
    for (const inner of queue) {
      const counterpart = counterpartOf(inner);
      if (counterpart) wrapped.add(counterpart);
      else queue.push(...childElements(inner).slice(0, MAX_SEARCHED - queue.length));
    }
    if (wrapped.size === 0) return false;
    const sameName = otherByName.get(wrapper.name)?.slice(0, MAX_COMPARED) ?? [];
    return !sameName.some((element) => !wrapped.has(element) && similarity.score(element, wrapper) >= SAME_ELEMENT);
  };
  const wrapsText = (wrapper: Element): boolean => {
    if (candidates.length > MAX_TEXT_SEARCHES) return false;
    const text = visibleText(wrapper, MAX_WRAPPED_TEXT);
    return text !== '' && textThere.split(text).length > textHere.split(text).length;
  };
  const replacesWrapper = (wrapper: Element): boolean => {
    if (otherByName.has(wrapper.name) || !hasChildElements(wrapper)) return false;
    const siblings = side.unpaired.slice(0, MAX_COMPARED);
    const isReplaced = (element: Element): boolean =>
      hasChildElements(element) &&
      !siblings.some(({ name }) => name === element.name) &&
      similarity.score(element, wrapper) >= REPLACED_ELEMENT &&
      !hasChildNamed(element, wrapper.name);
    return other.unpaired.slice(0, MAX_COMPARED).some(isReplaced);
  };

  return candidates.filter((element) => wrapsElements(element) || wrapsText(element) || replacesWrapper(element));
}
