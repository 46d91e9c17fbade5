// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { PageView } from '../page-view.js';
import type { Overrides } from './overrides.js';
import type { Scrollers } from './scrollers.js';

export interface ScrollThrough {
  /** Call it with the page scrolled as it will be captured. */
  start(target: Element | null): void;
  /** Scrolls a little further. False at the end, until the content grows. */
  step(): boolean;
  /** Shows what came into sight on the way, and was hidden again when it left the viewport. */
  showRevealed(): void;
}

/** Scrolls past all that will be captured, as a reader would, so that the page loads and reveals it. */
export function createScrollThrough(view: PageView, overrides: Overrides, scrollers: Scrollers): ScrollThrough {
  /** Steps overlap, since pages wait until an element is well inside the viewport. */
  const STEP = 0.6;
  interface Track {
    scroller: Element;
    /** The part of the scroller's content that counts, or null for all. */
    part: Element | null;
    reached: number;
  }
  let tracks: Track[] = [];
  /** What was faded out at the start, with its opacity and its transform. */
  const faded = new Map<Element, { opacity: number; transform: string }>();
  const revealed = new Map<Element, Record<string, string>>();

  const opacityOf = ({ visibility, opacity }: CSSStyleDeclaration): number =>
    visibility === 'visible' ? Number(opacity) : 0;
  const transformOf = ({ transform, translate, scale }: CSSStyleDeclaration): string => transform + translate + scale;
  const inViewport = (element: Element): boolean => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < element.ownerDocument.defaultView!.innerHeight;
  };

  const noteRevealed = (): void => {
    for (const [element, start] of faded) {
      const style = getComputedStyle(element);
      if (opacityOf(style) <= start.opacity || !inViewport(element)) continue;
      // A script may be halfway through its animation, so the values of this moment would not repeat.
      const inPlace =
        transformOf(style) === start.transform ? undefined : { transform: 'none', translate: 'none', scale: 'none' };
      revealed.set(element, { opacity: '1', visibility: 'visible', ...inPlace });
    }
  };

  const rangeOf = ({ scroller, part }: Track): [from: number, to: number] => {
    const end = scroller.scrollHeight - scroller.clientHeight;
    if (!part || part.ownerDocument !== scroller.ownerDocument) return [0, end];
    const origin = view.scrollsWithViewport(scroller) ? 0 : scroller.getBoundingClientRect().top;
    const { top, bottom } = part.getBoundingClientRect();
    const offset = scroller.scrollTop - origin;
    if (bottom - top <= scroller.clientHeight) return [0, 0];
    return [Math.max(0, top + offset), Math.min(end, bottom + offset - scroller.clientHeight / 2)];
  };

  return {
    start(target) {
      const around = new Set(target ? view.ancestorsOf(target) : []);
      const inner = scrollers.hiding(target);
      inner.forEach(scrollers.remember);
      const trackOf = (box: Element): Track => ({
        scroller: view.scrollerOf(box),
        part: around.has(box) ? target : null,
        reached: -Infinity,
      });
      const page = (target?.ownerDocument ?? document).scrollingElement;
      tracks = [...(page ? [{ scroller: page, part: target, reached: -Infinity }] : []), ...inner.map(trackOf)];

      for (const element of view.descendantsOf(target ?? document.documentElement)) {
        const style = getComputedStyle(element);
        if (opacityOf(style) === 1 || style.position === 'fixed' || view.isInFixed(element) !== view.isInFixed(target))
          continue;
        faded.set(element, { opacity: opacityOf(style), transform: transformOf(style) });
      }
    },
    step() {
      noteRevealed();
      for (const track of tracks) {
        const { scroller } = track;
        const [from, to] = rangeOf(track);
        if (to <= from || track.reached >= to - 1) continue;
        track.reached = Math.min(to, Math.max(from, track.reached + Math.max(1, scroller.clientHeight * STEP)));
        if (!view.scrollsWithViewport(scroller)) scroller.scrollIntoView({ block: 'nearest', behavior: 'instant' });
        scroller.scrollTo({ top: track.reached, behavior: 'instant' });
        return true;
      }
      return false;
    },
    showRevealed() {
      const hiddenAgain = Array.from(revealed).filter(([element]) => {
        return opacityOf(getComputedStyle(element)) <= faded.get(element)!.opacity && !inViewport(element);
      });
      for (const [element, styles] of hiddenAgain) overrides.set(element, styles);
    },
  };
}
