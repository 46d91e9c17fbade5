// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { PageView } from '../page-view.js';
import type { Overrides } from './overrides.js';

export interface Bars {
  /** Puts sticky elements in their place in the flow. */
  unstick(target: Element | null): void;
  /** Takes fixed bars off the content of this element or of the whole page, which must have been scrolled to. */
  clear(target: Element | null): void;
}

/** A bar covers whatever happens to be scrolled under it, and a reader just scrolls on. A screenshot cannot. */
export function createBars(view: PageView, overrides: Overrides): Bars {
  /** Chat buttons and toasts keep about this far from the edge of the viewport. */
  const EDGE = 48;
  /** These are in front on purpose, and belong in the picture. */
  const POPUP = ':modal, :popover-open, [role=menu], [role=listbox], [role=tooltip]';

  const positioned = (target: Element | null, position: string): Element[] => {
    const around = target ? [target, ...view.ancestorsOf(target)] : [document.documentElement];
    const roots = new Set(around.map((element) => element.ownerDocument.documentElement));
    const elements = Array.from(roots).flatMap((root) => view.descendantsOf(root));
    return elements.filter((element) => getComputedStyle(element).position === position);
  };

  const holdsPopup = (element: Element): boolean =>
    [element, ...element.querySelectorAll(POPUP)].some((one) => one.matches(POPUP) && view.shownBoxes(one).length > 0);

  /** A bar, or the bars in a layer that lets clicks through to the page. */
  const barsIn = (element: Element, depth = 0): Element[] => {
    const { innerWidth: width, innerHeight: height } = element.ownerDocument.defaultView!;
    const box = element.getBoundingClientRect();
    if (box.height > height / 2) {
      const isClear = getComputedStyle(element).pointerEvents === 'none';
      const children = isClear && depth === 0 ? view.childrenOf(element).filter(view.isElement) : [];
      return children.flatMap((child) => barsIn(child, 1));
    }
    const spans = box.width > width * 0.9;
    const atEdge = Math.min(box.top, box.left, width - box.right, height - box.bottom) <= EDGE;
    const isPopup = spans ? element.matches(':modal') : holdsPopup(element);
    return atEdge && !isPopup ? [element] : [];
  };

  /** Where a reader sees it at the start of the page, or at the end for a bar in the lower half. */
  const moveToItsEnd = (bar: Element): void => {
    const { innerHeight: height, scrollY: scrolled } = bar.ownerDocument.defaultView!;
    const { top, bottom } = bar.getBoundingClientRect();
    const rest = bar.ownerDocument.documentElement.scrollHeight - height - scrolled;
    if (getComputedStyle(bar).position === 'static') overrides.set(bar, { position: 'relative', inset: 'auto' });
    overrides.shift(bar, 0, top > height / 2 && height - bottom <= EDGE ? Math.max(0, rest) : -scrolled);
  };

  return {
    unstick(target) {
      for (const element of positioned(target, 'sticky')) {
        // A whole page is taken from its top, where only what sticks to the bottom is out of its place.
        if (!target && getComputedStyle(element).bottom === 'auto') continue;
        overrides.set(element, { position: 'relative', inset: 'auto' });
      }
    },
    clear(target) {
      const around = new Set(target ? [target, ...view.ancestorsOf(target)] : []);
      const fixed = positioned(target, 'fixed').filter((element) => !view.isInFixed(element) && !around.has(element));
      for (const element of fixed) {
        const { top, bottom, height } = element.getBoundingClientRect();
        // A closed drawer waits outside the viewport, where a screenshot would find it.
        if (height > 0 && (top >= element.ownerDocument.defaultView!.innerHeight || bottom <= 0)) {
          overrides.set(element, { opacity: '0' });
          continue;
        }
        for (const bar of barsIn(element)) {
          if (target && !view.ancestorsOf(bar).includes(target)) overrides.set(bar, { opacity: '0' });
          else if (!target || !view.isInFixed(target)) moveToItsEnd(bar);
        }
      }
    },
  };
}
