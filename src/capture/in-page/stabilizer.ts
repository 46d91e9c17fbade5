// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { PageView } from './page-view.js';

export interface Stabilizer {
  waitForFonts(): Promise<void>;
  /** Stops what has started to move since the last call. */
  freeze(): void;
  /** Scrolls an element into view, as the driver would, but so that `restore` can scroll back. */
  scrollIntoView(element: Element): void;
  /** Whether every scrolling box and frame around an element has room to show all of it. */
  fitsScrollers(element: Element): boolean;
  restore(): void;
}

/** Keeps a page from moving during a screenshot. */
export function createStabilizer(view: PageView): Stabilizer {
  // By this time, SVG animations with an end have reached it. It is the same for every screenshot.
  const SVG_SECONDS = 3600;
  const PAINTED = 'data-render-loop-painted';
  const undo: (() => void)[] = [];
  /** The roots, SVGs and scrolling boxes that have their step in `undo`. */
  const handled = new Set<Node>();

  const addStyles = (root: Document | ShadowRoot): void => {
    if (handled.has(root)) return;
    handled.add(root);
    const window = (root.ownerDocument ?? root).defaultView;
    if (!window) return;
    // A constructed sheet passes any Content-Security-Policy. The ids only add specificity: an @layer would do that
    // too, but makes Chromium load the web fonts again.
    const sheet = new window.CSSStyleSheet();
    sheet.replaceSync(`:not(#_#_#_#_) { caret-color: transparent !important }
      [${PAINTED}]:not(#_#_#_#_) { content-visibility: visible !important; contain: content }`);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    undo.push(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    });
  };

  // With content-visibility: auto, what lies outside the viewport would be captured as an empty box.
  const paintOffScreen = (element: Element): void => {
    if (getComputedStyle(element).contentVisibility !== 'auto') return;
    element.setAttribute(PAINTED, '');
    undo.push(() => element.removeAttribute(PAINTED));
  };

  const stop = (animation: Animation): void => {
    const { currentTime, playbackRate, playState } = animation;
    // What the page paused, or ties to scrolling, is a part of its state.
    if (playState !== 'running' || playbackRate === 0 || typeof currentTime !== 'number') return;
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
      animation.finish();
      return;
    }
    // pause() would override the page's animation-play-state for good.
    animation.playbackRate = 0;
    animation.currentTime = 0;
    undo.push(() => {
      if (animation.playState === 'idle') return;
      animation.currentTime = currentTime;
      animation.playbackRate = playbackRate;
    });
  };

  const stopSvg = (svg: SVGSVGElement | null): void => {
    if (!svg || svg.animationsPaused() || handled.has(svg)) return;
    handled.add(svg);
    const time = svg.getCurrentTime();
    svg.pauseAnimations();
    svg.setCurrentTime(SVG_SECONDS);
    undo.push(() => {
      svg.setCurrentTime(time);
      svg.unpauseAnimations();
    });
  };

  const rememberScroll = (scroller: Element): void => {
    if (handled.has(scroller)) return;
    handled.add(scroller);
    const { scrollLeft: left, scrollTop: top } = scroller;
    undo.push(() => scroller.scrollTo({ left, top, behavior: 'instant' }));
  };

  return {
    async waitForFonts() {
      for (const root of view.roots()) {
        if (!('fonts' in root)) continue;
        // A font only starts to load once layout has found a use for it.
        root.documentElement?.getBoundingClientRect();
        await root.fonts.ready;
      }
    },
    freeze() {
      for (const root of view.roots()) {
        addStyles(root);
        root.querySelectorAll('*').forEach(paintOffScreen);
        root.getAnimations().forEach(stop);
        for (const step of root.querySelectorAll<SVGElement>('animate, animateMotion, animateTransform')) {
          stopSvg(step.ownerSVGElement);
        }
      }
    },
    scrollIntoView(element) {
      const outward = (inner: Element): Element | null | undefined =>
        view.parentOf(inner) ?? inner.ownerDocument.defaultView?.frameElement;
      for (let above = outward(element); above; above = outward(above)) {
        rememberScroll(above);
      }
      // The centre is the place least likely to lie under a sticky header, and the same wherever the page was.
      element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    },
    fitsScrollers(element) {
      const { width, height } = element.getBoundingClientRect();
      const { body, documentElement, defaultView } = element.ownerDocument;
      // Sizes are rounded to whole pixels.
      const exceeds = (size: number, room: number): boolean => size > room + 1;
      if (defaultView?.frameElement) {
        if (exceeds(width, defaultView.innerWidth) || exceeds(height, defaultView.innerHeight)) return false;
      }
      let inner = element;
      for (let above = view.parentOf(element); above; above = view.parentOf(above)) {
        const bodyIsViewport = above === body && getComputedStyle(documentElement).overflow === 'visible';
        if (getComputedStyle(inner).position === 'fixed' || above === documentElement || bodyIsViewport) break;
        const { overflowX, overflowY } = getComputedStyle(above);
        const room = above.getBoundingClientRect();
        const scrollsAcross = /auto|scroll/.test(overflowX) && above.scrollWidth > above.clientWidth;
        const scrollsDown = /auto|scroll/.test(overflowY) && above.scrollHeight > above.clientHeight;
        if (scrollsAcross && exceeds(width, room.width)) return false;
        if (scrollsDown && exceeds(height, room.height)) return false;
        inner = above;
      }
      return true;
    },
    restore() {
      for (const step of undo.splice(0).reverse()) step();
    },
  };
}
