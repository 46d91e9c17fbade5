// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Edges, PageView } from '../page-view.js';
import type { Overrides } from './overrides.js';

export interface MaskFault {
  selector: string;
  fault: 'invalid' | 'covers-all';
}

export interface Masks {
  /** Plain CSS selectors of elements to cover. One that matches nothing is fine. */
  mask: string[];
  /** The same, for elements whose children stay in view. */
  maskText: string[];
}

export interface Covers {
  /** The first selector that cannot serve as a mask for a screenshot of this element, or of the page. */
  check(masks: Masks, target: Element | null): MaskFault | null;
  /** Answers the elements that were hidden whole. */
  draw(masks: Masks): Set<Element>;
}

/**
 * Makes masked elements invisible, and paints their place magenta on the background of an ancestor. So a cover lies
 * behind all that was in front of its element, and the layout stays what it was.
 */
export function createCovers(view: PageView, overrides: Overrides): Covers {
  const NO_TEXT = { '-webkit-text-fill-color': 'transparent', 'text-shadow': 'none', 'text-decoration-line': 'none' };
  type Change = [Element, Record<string, string>];

  const matches = (selectors: string[]): Element[] =>
    view.roots().flatMap((root) => selectors.flatMap((selector) => Array.from(root.querySelectorAll(selector))));
  const elementsIn = (element: Element): Element[] => view.childrenOf(element).filter(view.isElement);
  const hasNoBox = (element: Element): boolean => getComputedStyle(element).display === 'contents';

  /** Opacity reaches into frames and closed shadow roots, and unlike `visibility` it leaves the focus where it is. */
  const hideWhole = (element: Element): Change[] => {
    if (hasNoBox(element)) return [[element, NO_TEXT], ...elementsIn(element).flatMap(hideWhole)];
    const inTopLayer = view.descendantsOf(element).filter((inner) => inner.matches(':modal, :popover-open'));
    return [element, ...inTopLayer].map((one) => [one, { opacity: '0' }]);
  };

  const keepText = (child: Element): Change => {
    const { webkitTextFillColor, color, textShadow } = getComputedStyle(child);
    const fill = webkitTextFillColor === color ? 'currentcolor' : webkitTextFillColor;
    return [child, { '-webkit-text-fill-color': fill, 'text-shadow': textShadow }];
  };

  const boxesOf = (element: Element): Edges[] =>
    hasNoBox(element) ? elementsIn(element).flatMap(boxesOf) : view.shownBoxes(element);

  /** The nearest element with a background behind all of a box. The body stands for the whole page. */
  const backgroundFor = (box: Edges, from: Element | null, { body }: Document): Element => {
    for (let above = from; above && above !== body; above = view.parentOf(above)) {
      if (above.namespaceURI !== body.namespaceURI || /^(?:inline|contents)$/.test(getComputedStyle(above).display))
        continue;
      const { left, top, right, bottom } = above.getBoundingClientRect();
      if (left <= box.left && top <= box.top && right >= box.right && bottom >= box.bottom) return above;
    }
    return body;
  };

  const paint = (element: Element, boxes: Edges[]): Change => {
    const { body, documentElement } = element.ownerDocument;
    const { backgroundColor, backgroundImage } = getComputedStyle(documentElement);
    // The background of the body is placed by the root element, unless that has one of its own.
    const fillsPage = element === body && backgroundColor === 'rgba(0, 0, 0, 0)' && backgroundImage === 'none';
    const origin = (fillsPage ? documentElement : element).getBoundingClientRect();
    const pixels = (from: number, to: number): string =>
      `${(Math.round(to) - Math.round(from)) / (element.currentCSSZoom ?? 1)}px`;
    const layers = boxes.map(({ left, top, right, bottom }) => {
      const place = `${pixels(origin.left, left)} ${pixels(origin.top, top)} / ${pixels(left, right)} ${pixels(top, bottom)}`;
      return `linear-gradient(#f0f, #f0f) ${place} no-repeat border-box`;
    });
    return [element, { background: [...layers, getComputedStyle(element).background].join(', ') }];
  };

  return {
    check({ mask, maskText }, target) {
      for (const selector of [...mask, ...maskText]) {
        try {
          document.querySelector(selector);
        } catch {
          return { selector, fault: 'invalid' };
        }
        if (!mask.includes(selector)) continue;
        for (let above: Element | null = target ?? document.body; above; above = view.parentOf(above)) {
          if (above.matches(selector)) return { selector, fault: 'covers-all' };
        }
      }
      return null;
    },
    draw({ mask, maskText }) {
      if (mask.length + maskText.length === 0) return new Set();
      const ofText = new Set(matches(maskText));
      const isLeaf = (element: Element): boolean => elementsIn(element).length === 0;
      const whole = new Set([...matches(mask), ...Array.from(ofText).filter(isLeaf)]);
      const parents = Array.from(ofText).filter((element) => !whole.has(element));

      const places = new Map<Element, Edges[]>();
      const place = (boxes: Edges[], from: Element | null, owner: Document): void => {
        for (const box of owner.body ? boxes : []) {
          const element = backgroundFor(box, from, owner);
          if (!places.has(element)) places.set(element, []);
          places.get(element)!.push(box);
        }
      };
      for (const element of whole) place(boxesOf(element), view.parentOf(element), element.ownerDocument);
      for (const element of parents) {
        // The element's box keeps its size when the text does not, so it is the box that is covered.
        const aroundChildren = view.subtract(view.shownBoxes(element), elementsIn(element).flatMap(boxesOf));
        place(aroundChildren, element, element.ownerDocument);
      }

      // All is measured before anything changes, so that the browser works the styles out once.
      const changes = [
        ...parents.flatMap(elementsIn).map(keepText),
        ...parents.map((element): Change => [element, NO_TEXT]),
        ...Array.from(whole).flatMap(hideWhole),
        ...Array.from(places, ([element, boxes]) => paint(element, boxes)),
      ];
      for (const [element, styles] of changes) overrides.set(element, styles);
      return whole;
    },
  };
}
