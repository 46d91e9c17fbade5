// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Box } from '../../../image/geometry.js';
import type { PageView } from '../page-view.js';
import type { Overrides } from './overrides.js';

/** A part of a picture that the frame shows at once. */
export interface Tile {
  /** Where it lies in the document around the frame, in CSS pixels. */
  clip: Box;
  /** Where it belongs in the picture. */
  x: number;
  y: number;
}

export interface Tiles {
  /** Shows the frame at its true size, and answers the size of the picture and the parts to take, in CSS pixels. */
  start(target: Element | null, fullPage: boolean): { width: number; height: number; parts: Box[] };
  /** Brings a part into view. Null where no scrolling reaches it. */
  show(part: Box): Tile | null;
  /** Whether the frame is still scrolled as `show` left it. */
  stayed(): boolean;
  finish(): void;
}

/**
 * Takes pictures in the frame of a Vitest browser test. Vitest scales that frame to fit its window, and a browser
 * draws no more of a frame than its viewport. Enlarging it would change the layout, so it is scrolled instead.
 */
export function createTiles(view: PageView, overrides: Overrides): Tiles {
  const POINTER = Symbol.for('render-loop.pointer');
  const undo: (() => void)[] = [];
  const page = view.topDocument();
  const inner = page.defaultView! as Window & { [POINTER]?: { x: number; y: number } };
  /** The corner of the picture in the frame's document, and that of the frame in the document around it. */
  let corner = { x: 0, y: 0 };
  let place = { x: 0, y: 0 };
  let scrolled = [0, 0];
  /** Where each fixed element belongs in the document. */
  let fixed = new Map<Element, { x: number; y: number }>();

  const restyle = (element: HTMLElement, styles: string): void => {
    const own = element.style.cssText;
    element.style.cssText = `${own}; ${styles.replaceAll(';', ' !important;')}`;
    undo.push(() => (element.style.cssText = own));
  };

  /** The top layer is free of the transforms and clips around the frame, and entering it does not load the frame again. */
  const lift = (keepsHover: boolean): void => {
    const frame = inner.frameElement as HTMLElement;
    const outer = frame.ownerDocument.defaultView!;
    const { innerWidth: width, innerHeight: height } = inner;
    // The frame grows around the mouse, so that what is hovered stays hovered.
    const isHovered = keepsHover && frame.matches(':hover');
    const { left, top, width: shownWidth } = frame.getBoundingClientRect();
    const { x, y } = inner[POINTER] ?? { x: 0, y: 0 };
    const shrink = 1 - shownWidth / width;
    const shift = { x: Math.round(left - x * shrink), y: Math.round(top - y * shrink) };
    place = isHovered ? { x: Math.max(0, shift.x), y: Math.max(0, shift.y) } : { x: 0, y: 0 };
    restyle(
      frame,
      `position: absolute; inset: ${place.y}px auto auto ${place.x}px; width: ${width}px; height: ${height}px; ` +
        'max-width: none; max-height: none; margin: 0; padding: 0; border: 0; transform: none; background: #fff; ' +
        `color-scheme: light; pointer-events: ${isHovered ? 'auto' : 'none'};`,
    );
    frame.popover = 'manual';
    frame.showPopover();
    undo.push(() => frame.removeAttribute('popover'));
    if (!isHovered) return;
    restyle(
      outer.document.documentElement,
      `min-width: calc(100vw + ${width}px); min-height: calc(100vh + ${height}px);`,
    );
    outer.scrollTo(place.x - shift.x, place.y - shift.y);
    undo.push(() => outer.scrollTo(0, 0));
  };

  /** In the viewport of the test's frame, on whole pixels. */
  const boxOf = (target: Element): Box => {
    let { left, top, right, bottom } = target.getBoundingClientRect();
    for (const frame of view.ancestorsOf(target).filter((above) => view.scrollerOf(above) !== above)) {
      const { x, y } = frame.getBoundingClientRect();
      const { paddingLeft, paddingTop } = getComputedStyle(frame);
      const [across, down] = [
        x + frame.clientLeft + parseFloat(paddingLeft),
        y + frame.clientTop + parseFloat(paddingTop),
      ];
      [left, top, right, bottom] = [left + across, top + down, right + across, bottom + down];
    }
    const ROUNDING = 0.001;
    const [x, y] = [Math.floor(left + ROUNDING), Math.floor(top + ROUNDING)];
    return { x, y, width: Math.ceil(right - ROUNDING) - x, height: Math.ceil(bottom - ROUNDING) - y };
  };

  const wholePage = (): Box => {
    const { scrollWidth, scrollHeight, clientWidth } = page.scrollingElement!;
    const growsLeft = getComputedStyle(page.body).direction === 'rtl';
    const x = growsLeft ? clientWidth - scrollWidth : 0;
    return { x: x - inner.scrollX, y: -inner.scrollY, width: scrollWidth, height: scrollHeight };
  };

  const fits = ({ x, y, width, height }: Box): boolean =>
    x >= 0 && y >= 0 && x + width <= inner.innerWidth && y + height <= inner.innerHeight;

  const inDocument = (element: Element): { x: number; y: number } => {
    const { x, y } = element.getBoundingClientRect();
    return { x: x + inner.scrollX, y: y + inner.scrollY };
  };

  /** Scrolls as if the page were a picture: what is fixed moves along, and no script hears of it. */
  const holdPageStill = (): void => {
    const elements = view.descendantsOf(page.documentElement);
    const positioned = (position: string): Element[] =>
      elements.filter((element) => getComputedStyle(element).position === position);
    for (const element of positioned('sticky')) overrides.set(element, { position: 'relative', inset: 'auto' });
    fixed = new Map(positioned('fixed').map((element) => [element, inDocument(element)]));
    const { scrollX: left, scrollY: top } = inner;
    const silence = (event: Event): void => event.stopImmediatePropagation();
    inner.addEventListener('scroll', silence, true);
    undo.push(() => {
      inner.removeEventListener('scroll', silence, true);
      inner.scrollTo({ left, top, behavior: 'instant' });
    });
    overrides.set(page.documentElement, { 'scroll-snap-type': 'none', 'overflow-anchor': 'none' });
  };

  const scrollTo = (left: number, top: number): void => {
    // Chromium may take a scroll back at the first layout after a screenshot, so it is repeated after each step.
    const scroll = (): void => inner.scrollTo({ left, top, behavior: 'instant' });
    scroll();
    for (const [element, was] of fixed) {
      const { x, y } = inDocument(element);
      overrides.shift(element, was.x - x, was.y - y);
      scroll();
    }
  };

  return {
    start(target, fullPage) {
      const viewport = { x: 0, y: 0, width: inner.innerWidth, height: inner.innerHeight };
      const box = target ? boxOf(target) : fullPage ? wholePage() : viewport;
      const { width, height } = box;
      corner = { x: box.x + inner.scrollX, y: box.y + inner.scrollY };
      // Scrolling would put one element after another under the mouse.
      lift(fits(box));
      if (fits(box)) return { width, height, parts: [{ x: 0, y: 0, width, height }] };

      holdPageStill();
      const { clientWidth, clientHeight } = page.scrollingElement!;
      const parts: Box[] = [];
      for (let y = 0; y < height; y += clientHeight) {
        for (let x = 0; x < width; x += clientWidth) {
          parts.push({ x, y, width: Math.min(clientWidth, width - x), height: Math.min(clientHeight, height - y) });
        }
      }
      return { width, height, parts };
    },
    show({ x, y, width, height }) {
      const [left, top] = [corner.x + x, corner.y + y];
      const inViewport = (): Box => ({
        x: Math.round(left - inner.scrollX),
        y: Math.round(top - inner.scrollY),
        width,
        height,
      });
      if (!fits(inViewport())) scrollTo(left, top);
      const shown = inViewport();
      scrolled = [inner.scrollX, inner.scrollY];
      // A box that ends between two pixels reaches a little past the end of the page.
      const cut = {
        ...shown,
        width: Math.min(width, inner.innerWidth - shown.x),
        height: Math.min(height, inner.innerHeight - shown.y),
      };
      if (shown.x < 0 || shown.y < 0 || cut.width < width - 1 || cut.height < height - 1) return null;
      return { x, y, clip: { ...cut, x: cut.x + place.x, y: cut.y + place.y } };
    },
    stayed: () => inner.scrollX === scrolled[0] && inner.scrollY === scrolled[1],
    finish() {
      for (const step of undo.splice(0).reverse()) step();
    },
  };
}
