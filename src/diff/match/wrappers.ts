import { startTag } from '../../page/print/tags.js';
import { visibleText } from '../../page/tree/text.js';
import { type Element, type Node, childElements } from '../../page/tree/tree.js';
import { groupBy } from '../../base/group-by.js';
import { ALIKE, type Similarity } from './similarity.js';

/** How far into a wrapper its old content is looked for. */
const MAX_SEARCHED = 30;
const MAX_RIVALS = 20;
const MAX_WRAPPED_TEXT = 500;
/** Searching the parent's text for each of more candidates than this would be quadratic. */
const MAX_TEXT_SEARCHES = 200;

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

/**
 * The children on one side that only wrap what the other side holds directly, or that replace another wrapper.
 *   other: <p>a</p> <p>b</p>        side: <section><p>a</p> <p>b</p></section>    gives the section
 */
export function findWrappers(side: Side, other: Side, similarity: Similarity): Element[] {
  const candidates = side.unpaired.filter((element) => element.children.length > 0);
  if (candidates.length === 0) return [];
  const [byTag, ownByTag] = [groupBy(other.unpaired, startTag), groupBy(side.unpaired, startTag)];
  const newTags = candidates.filter((element) => !byTag.has(startTag(element)));
  if (newTags.length === 0) return [];
  // One that differs from an element on the other side only in attributes is that element.
  const contentOf = (element: Element): number => similarity.prints.of(element).content;
  const contents = new Set(other.unpaired.map(contentOf).filter((content) => content !== 0));
  const strangers = newTags.filter((element) => !contents.has(contentOf(element)));
  if (strangers.length === 0) return [];
  const byName = groupBy(other.unpaired, (element) => element.name);
  const byPrint = groupBy(other.unpaired, (element) => similarity.prints.of(element).exact);
  const [textHere, textThere] = [ownText(side), ownText(other)];

  const oldSelf = (inner: Element): Element | undefined => {
    if (inner.children.length + inner.attributes.length === 0) return undefined;
    const tag = startTag(inner);
    const similar = ownByTag.has(tag) ? undefined : byTag.get(tag)?.slice(0, MAX_RIVALS);
    return (
      byPrint.get(similarity.prints.of(inner).exact)?.[0] ??
      similar?.find(
        (old) => (inner.attributes.length > 0 && similar.length === 1) || similarity.score(old, inner) >= ALIKE,
      )
    );
  };
  const wrapsElements = (wrapper: Element): boolean => {
    const wrapped = new Set<Element>();
    const queue = childElements(wrapper).slice(0, MAX_SEARCHED);
    for (const inner of queue) {
      const old = oldSelf(inner);
      if (old) wrapped.add(old);
      else queue.push(...childElements(inner).slice(0, MAX_SEARCHED - queue.length));
    }
    const rivals = byName.get(wrapper.name)?.slice(0, MAX_RIVALS) ?? [];
    const isRival = (old: Element): boolean => !wrapped.has(old) && similarity.score(old, wrapper) >= ALIKE + 0.2;
    return wrapped.size > 0 && !rivals.some(isRival);
  };
  const wrapsText = (wrapper: Element): boolean => {
    const text = strangers.length > MAX_TEXT_SEARCHES ? '' : visibleText(wrapper, MAX_WRAPPED_TEXT);
    return text !== '' && textThere.split(text).length > textHere.split(text).length;
  };
  const changedTag = (wrapper: Element): boolean =>
    !byName.has(wrapper.name) &&
    childElements(wrapper).length > 0 &&
    other.unpaired
      .slice(0, MAX_RIVALS)
      .some(
        (old) =>
          childElements(old).length > 0 &&
          !side.unpaired.slice(0, MAX_RIVALS).some(({ name }) => name === old.name) &&
          similarity.score(old, wrapper) >= ALIKE + 0.1 &&
          !holds(old, wrapper),
      );
  const holds = (outer: Element, inner: Element): boolean =>
    childElements(outer)
      .slice(0, MAX_SEARCHED)
      .some(({ name }) => name === inner.name);

  return strangers.filter((element) => wrapsElements(element) || wrapsText(element) || changedTag(element));
}
