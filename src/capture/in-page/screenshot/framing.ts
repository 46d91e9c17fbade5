// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { PageView } from '../page-view.js';
import type { Overrides } from './overrides.js';
import type { Scrollers } from './scrollers.js';

export interface Framing {
  /** Scrolls to an element, or to the start of the page. The place does not depend on where the page was. */
  scrollTo(target: Element | null): void;
  /** Moves an element onto whole pixels. Between two, its picture is a pixel larger and its edges fall otherwise. */
  snap(target: Element): void;
  /** Whether the frame that holds an element is too small for it. */
  isCutByFrame(target: Element): boolean;
}

/** Brings what is to be captured to the same place in every run. */
export function createFraming(view: PageView, overrides: Overrides, scrollers: Scrollers): Framing {
  const toWholePixels = (target: Element): [right: number, down: number] => {
    const { left, top } = target.getBoundingClientRect();
    const { scrollX, scrollY } = target.ownerDocument.defaultView!;
    const rest = (place: number): number => Math.round(place) - place;
    return [rest(left + scrollX), rest(top + scrollY)];
  };

  const moveFlow = (root: Element, [right, down]: [number, number]): void => {
    const { marginTop, marginLeft, marginRight } = getComputedStyle(root);
    overrides.set(root, {
      'margin-top': `${parseFloat(marginTop) + down}px`,
      'margin-left': `${parseFloat(marginLeft) + right}px`,
      'margin-right': `${parseFloat(marginRight) - right}px`,
    });
  };

  return {
    scrollTo(target) {
      scrollers.remember(target ?? document.documentElement);
      if (!target) return scrollTo({ left: 0, top: 0, behavior: 'instant' });
      // The centre leaves the most room for what a page shows only near the viewport.
      const block = target.getBoundingClientRect().height > innerHeight ? 'start' : 'center';
      target.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    },
    snap(target) {
      const { ownerDocument } = target;
      // What lies around the target moves with it, so that nothing comes to overlap it.
      const outOfFlow = [target, ...view.holdersOf(target)].findLast(
        (box) => box.ownerDocument === ownerDocument && /fixed|absolute/.test(getComputedStyle(box).position),
      );
      const rest = toWholePixels(target);
      if (rest[0] === 0 && rest[1] === 0) return;
      if (outOfFlow) overrides.shift(outOfFlow, ...rest);
      else moveFlow(ownerDocument.documentElement, rest);
    },
    isCutByFrame(target) {
      const window = target.ownerDocument.defaultView!;
      const { width, height } = target.getBoundingClientRect();
      // The frame of a Vitest browser test is taken in tiles.
      const isFramed = window.parent !== window && window.name !== 'vitest-iframe';
      return isFramed && (width > window.innerWidth + 1 || height > window.innerHeight + 1);
    },
  };
}
