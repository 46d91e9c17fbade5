// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Box } from '../../../image/geometry.js';
import type { Edges, PageView } from '../page-view.js';

/** How the pixels of a page's screenshot map to its document. An element's screenshot starts at the element. */
export interface ImageMapping {
  scrollX: number;
  scrollY: number;
  /** Image pixels per CSS pixel. */
  scale: number;
  /** Where a clipped image starts in the whole one, in image pixels. */
  corner?: { x: number; y: number };
}

export interface RegionNames {
  /** A short selector of the element at each region, or null where there is none. */
  elements: (string | null)[];
  /** The control under the mouse, if a region lies in it. */
  hovered?: string;
  /** Each region holds text. */
  onText?: boolean;
}

export interface ElementNamer {
  selectorFor(element: Element): string;
  name(regions: Box[], mapping: ImageMapping, target: Element | null): RegionNames;
}

/** Names the element at each region. It goes by boxes, since hit testing ends at the edge of the viewport. */
export function createElementNamer(view: PageView): ElementNamer {
  // Glyphs, shadows and codec blocks reach a little past their element.
  const ENOUGH_OF_REGION = 0.7;
  const MAX_STEPS = 4;
  const MAX_CLASSES = 2;
  const CONTROL = 'a, button, input, select, textarea, label, summary, tr, li, [role], [tabindex]';
  /** How far the shadow or the outline of a hovered control reaches. */
  const GLOW = 16;

  const area = (box: Edges): number => (box.right - box.left) * (box.bottom - box.top);
  const overlap = (a: Edges, b: Edges): number =>
    Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
    Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

  const stepFor = (element: Element): string => {
    const tag = CSS.escape(element.localName);
    const id = element.getAttribute('id');
    const testId = element.getAttribute('data-testid');
    if (id) return `${tag}#${CSS.escape(id)}`;
    if (testId) return `${tag}[data-testid=${JSON.stringify(testId)}]`;
    const classes = Array.from(element.classList, (name) => CSS.escape(name));
    const step = [tag, ...classes.slice(0, MAX_CLASSES)].join('.');
    // In a form, `children` can be a field of that name.
    const siblings = Array.from(element.parentElement?.querySelectorAll(':scope > *') ?? element.parentNode!.children);
    const alone = siblings.filter((sibling) => sibling.matches(step)).length === 1;
    return alone ? step : `${step}:nth-child(${siblings.indexOf(element) + 1})`;
  };

  const selectorFor = (element: Element): string => {
    const root = element.getRootNode() as Document | ShadowRoot;
    const steps = [stepFor(element)];
    for (let above = element.parentElement; above && steps.length < MAX_STEPS; above = above.parentElement) {
      if (root.querySelectorAll(steps.join(' > ')).length === 1) break;
      steps.unshift(stepFor(above));
    }
    const selector = steps.join(' > ');
    const inShadowRoot = root.nodeType === root.DOCUMENT_FRAGMENT_NODE;
    return inShadowRoot ? `${selectorFor((root as ShadowRoot).host)} >>> ${selector}` : selector;
  };

  /** What lies under something opaque at a point, such as the page behind a dialog. */
  const obscuredAt = (x: number, y: number): Element[] => {
    const stack = document.elementsFromPoint(x, y);
    const opaque = stack.findIndex((element) => getComputedStyle(element).backgroundColor.startsWith('rgb('));
    return opaque < 0 ? [] : stack.slice(opaque + 1).filter((element) => !element.contains(stack[opaque]!));
  };

  const hoveredIn = (areas: Edges[]): Element | undefined => {
    const chain = view.roots().flatMap((root) => Array.from(root.querySelectorAll('body :hover, :host :hover')));
    const innermost = chain.findLast((element) => element.ownerDocument === document);
    const control = innermost?.closest(CONTROL) ?? innermost;
    if (!control) return undefined;
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const reach = { left: left - GLOW, top: top - GLOW, right: right + GLOW, bottom: bottom + GLOW };
    // A hover changes most of a control, or underlines it. A changed word in a hovered paragraph is no hover.
    const fills = (region: Edges): boolean =>
      control.matches(CONTROL) || area(region) >= ENOUGH_OF_REGION * (right - left) * (bottom - top);
    return areas.some((region) => overlap(reach, region) >= ENOUGH_OF_REGION * area(region) && fills(region))
      ? control
      : undefined;
  };

  const textBoxesOf = (element: Element): Edges[] => {
    if (element.matches('input, select, textarea')) return view.shownBoxes(element);
    const texts = view.childrenOf(element).filter((node) => !view.isElement(node) && /\S/.test(node.data));
    return texts.flatMap((text) => view.shownBoxes(text));
  };

  const name: ElementNamer['name'] = (regions, { scrollX, scrollY, scale, corner = { x: 0, y: 0 } }, target) => {
    const whole = target ?? document.documentElement;
    const elements = [whole, ...view.descendantsOf(whole)];
    const bounds = elements.map((element) => element.getBoundingClientRect());
    const origin = target ? bounds[0]! : { left: scrollX - window.scrollX, top: scrollY - window.scrollY };

    const areas = regions.map(({ x, y, width, height }) => {
      const left = origin.left + (corner.x + x) / scale;
      const top = origin.top + (corner.y + y) / scale;
      return { left, top, right: left + width / scale, bottom: top + height / scale };
    });
    const names = areas.map((region) => {
      const holds = (boxes: Edges[]): boolean =>
        boxes.reduce((sum, box) => sum + overlap(box, region), 0) >= ENOUGH_OF_REGION * area(region);
      const obscured = obscuredAt((region.left + region.right) / 2, (region.top + region.bottom) / 2);
      let best: Element | null = null;
      let smallest = Infinity;
      // Parents come first, so of two equal boxes the inner element wins.
      for (const [index, element] of elements.entries()) {
        const box = bounds[index]!;
        if (area(box) > smallest || !holds([box]) || obscured.includes(element)) continue;
        if (!holds(view.shownBoxes(element))) continue;
        best = element;
        smallest = area(box);
      }
      return best ? selectorFor(best) : null;
    });
    const hovered = hoveredIn(areas);
    const holdsText = (region: Edges): boolean =>
      elements.some(
        (element, index) =>
          overlap(bounds[index]!, region) > 0 && textBoxesOf(element).some((box) => overlap(box, region) > 0),
      );
    return { elements: names, hovered: hovered && selectorFor(hovered), onText: areas.every(holdsText) };
  };

  return { selectorFor, name };
}
