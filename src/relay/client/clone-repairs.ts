// modern-screenshot draws a styled clone of the DOM. These repairs keep changes that it would lose.
import type { Options } from 'modern-screenshot';

/** The frame that the library keeps in the body while it works. */
export const HELPER_FRAME = 'iframe[id^="__SANDBOX__"]';

/** The library swaps these for one another, so their clones cannot be paired with them. */
const SWAPPED = /^(canvas|video|img|iframe|html)$/;

/** The clone is drawn from its markup, which lacks what the user typed, ticked or chose. */
function keepFormState(original: Element, clone: Element): void {
  const { checked, selected, value } = original as HTMLInputElement & HTMLOptionElement;
  if (original.localName === 'input') clone.toggleAttribute('checked', checked);
  else if (original.localName === 'option') clone.toggleAttribute('selected', selected);
  else if (original.localName === 'textarea') clone.textContent = value;
}

/** With the fixed height that each clone gets, the bottom margin of a last child would push nothing down. */
function keepCollapsedMargin(original: Element, clone: Element): void {
  if (!original.lastElementChild || !(clone instanceof HTMLElement) || !('computedStyleMap' in original)) return;
  const style = original.computedStyleMap();
  const has = (name: string, values: RegExp): boolean => values.test(style.get(name)?.toString() ?? '');
  if (has('height', /^auto$/) && has('display', /^(block|list-item)$/) && has('overflow-y', /^visible$/)) {
    clone.style.removeProperty('height');
    clone.style.removeProperty('block-size');
  }
}

/** Hooks for one capture. The library filters a node before its children and reports its clone after them. */
export function cloneRepairs(root: Element): Pick<Options, 'filter' | 'onCloneEachNode'> {
  const isPaired = (node: Node): node is Element =>
    node.nodeType === Node.ELEMENT_NODE && !SWAPPED.test((node as Element).localName);
  const open = [root].filter(isPaired);
  return {
    filter(node) {
      // An image runs no scripts, so it would show a noscript.
      if ((node as Partial<Element>).matches?.(`${HELPER_FRAME}, noscript`)) return false;
      if (isPaired(node)) open.push(node);
      return true;
    },
    onCloneEachNode(clone) {
      if (!isPaired(clone) || open.length === 0) return;
      const original = open.pop()!;
      keepFormState(original, clone);
      if (original !== root) keepCollapsedMargin(original, clone);
    },
  };
}
