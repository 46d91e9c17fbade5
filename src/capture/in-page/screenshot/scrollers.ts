// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { PageView } from '../page-view.js';
import type { Overrides } from './overrides.js';

export interface Scrollers {
  /** The boxes and frames whose scrolling hides a part of this element, or of the page. The innermost come first. */
  hiding(target: Element | null): Element[];
  /** Makes those boxes as large as their content. It answers one for which that did not work. */
  open(target: Element | null): Element | undefined;
  /** Notes where an element and all around it are scrolled to. */
  remember(this: void, element: Element): void;
  restore(): void;
}

/** Shows what a page, or a target, holds in boxes that scroll. */
export function createScrollers(view: PageView, overrides: Overrides): Scrollers {
  const DOWN = { size: 'height', overflow: 'overflowY', content: 'scrollHeight', room: 'clientHeight' } as const;
  const ACROSS = { size: 'width', overflow: 'overflowX', content: 'scrollWidth', room: 'clientWidth' } as const;
  type Axis = typeof DOWN | typeof ACROSS;
  /** A smaller box, such as a list of options, is a part of the design and keeps its size. */
  const LARGE_SHARE = 0.4;
  /** A decoration can stick out of a box however large the box is made. */
  const HARMLESS_SHARE = 0.1;
  const positions = new Map<Element, ScrollToOptions>();

  const excess = (box: Element, axis: Axis): number => box[axis.content] - box[axis.room];
  const sizeOf = (element: Element, axis: Axis): number => parseFloat(getComputedStyle(element)[axis.size]);

  /** How many pixels can be scrolled into view. Sizes are rounded, so one does not count. */
  const hidden = (box: Element, axis: Axis): number => {
    const scroller = view.scrollerOf(box);
    if (excess(scroller, axis) <= 1) return 0;
    if (scroller !== box) return excess(scroller, axis);
    return !view.scrollsWithViewport(box) && /auto|scroll/.test(getComputedStyle(box)[axis.overflow])
      ? excess(box, axis)
      : 0;
  };

  const remember = (element: Element): void => {
    for (const box of [view.scrollerOf(element), element, ...view.ancestorsOf(element)]) {
      if (!positions.has(box)) positions.set(box, { left: box.scrollLeft, top: box.scrollTop, behavior: 'instant' });
    }
  };

  const hiding = (target: Element | null): Element[] => {
    const whole = target?.getBoundingClientRect() ?? { left: 0, right: innerWidth, width: 0, height: innerHeight };
    const isLarge = (box: Element): boolean =>
      box.clientHeight >= LARGE_SHARE * Math.min(whole.height, innerHeight) || box.matches('body, main, [role=main]');
    const inside = view.descendantsOf(target ?? document.documentElement).filter((box) => {
      if (!hidden(box, DOWN) || !isLarge(box)) return false;
      return view.shownBoxes(box).some(({ left, right }) => right > whole.left && left < whole.right);
    });
    if (!target) return inside.reverse();

    const own = hidden(target, DOWN) || hidden(target, ACROSS) ? [target] : [];
    const height = whole.height + Math.max(0, ...[...inside, ...own].map((box) => hidden(box, DOWN)));
    const around = view.holdersOf(target).filter((box) => {
      const grows = own.length + inside.length > 0 && box.ownerDocument !== target.ownerDocument;
      const cutsHeight = hidden(box, DOWN) && height > box.clientHeight + 1;
      return grows || cutsHeight || (hidden(box, ACROSS) && whole.width > box.clientWidth + 1);
    });
    return [...inside.reverse(), ...own, ...around];
  };

  const grow = (box: Element, axis: Axis, by: number): void => {
    const { top } = box.getBoundingClientRect();
    const holders = view.holdersOf(box).filter((holder) => holder.ownerDocument === box.ownerDocument);
    const before = holders.map((holder) => ({ holder, size: sizeOf(holder, axis), excess: excess(holder, axis) }));
    overrides.set(box, { [`min-${axis.size}`]: `${sizeOf(box, axis) + by}px` });
    for (const { holder, size, excess: earlier } of before) {
      const { display, flexDirection } = getComputedStyle(holder);
      // A flex container would take the room from its other children.
      const squeezes = display.endsWith('flex') && flexDirection.startsWith(axis === DOWN ? 'column' : 'row');
      if (squeezes || excess(holder, axis) > earlier) overrides.set(holder, { [`min-${axis.size}`]: `${size + by}px` });
    }

    const outermost = holders.at(-1) ?? box;
    if (getComputedStyle(outermost).position !== 'fixed') return;
    // A centred dialog grows upwards too, and nothing that is fixed makes the page any longer.
    overrides.shift(outermost, 0, top - box.getBoundingClientRect().top);
    const root = box.ownerDocument.documentElement;
    const end = outermost.getBoundingClientRect().bottom - root.getBoundingClientRect().top;
    if (end > root.scrollHeight) overrides.set(root, { 'min-height': `${end}px` });
  };

  const openAlong = (box: Element, axis: Axis): boolean => {
    const by = hidden(box, axis);
    if (!by) return true;
    const children = view.childrenOf(box).filter(view.isElement);
    const sizes = children.map((child) => sizeOf(child, axis));
    grow(box, axis, by);
    if (!hidden(box, axis)) return true;
    // Children that are sized in percent, such as slides, have grown with the box.
    const grown = children.map((child, index) => sizeOf(child, axis) > sizes[index]!);
    for (const [index, child] of children.entries()) {
      const size = `${sizes[index]}px`;
      if (grown[index]) overrides.set(child, { [`min-${axis.size}`]: size, [`max-${axis.size}`]: size });
    }
    return hidden(box, axis) <= HARMLESS_SHARE * view.scrollerOf(box)[axis.content];
  };

  return {
    hiding,
    open(target) {
      const boxes = hiding(target);
      boxes.forEach(remember);
      // Widening comes first, since it can change the height.
      return boxes.find((box) => !openAlong(box, ACROSS) || !openAlong(box, DOWN));
    },
    remember,
    restore() {
      for (const [box, position] of positions) box.scrollTo(position);
    },
  };
}
