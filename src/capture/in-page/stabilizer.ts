// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { PageView } from './page-view.js';

export interface Stabilizer {
  waitForFonts(): Promise<void>;
  /** The families of the web fonts that could not be loaded. */
  failedFonts(): string[];
  /** Stops what has started to move since the last call. */
  holdAnimations(): void;
  /** Does that, hides the caret, and has the browser paint what it would put off. */
  freeze(): void;
  restore(): void;
}

/** Keeps a page from moving during a screenshot. */
export function createStabilizer(view: PageView): Stabilizer {
  // By this time, SVG animations with an end have reached it. It is the same for every screenshot.
  const SVG_SECONDS = 3600;
  const PAINTED = 'data-render-loop-painted';
  const undo: (() => void)[] = [];
  /** The roots and SVGs that have their step in `undo`. */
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

  const holdAnimations = (): void => {
    for (const root of view.roots()) {
      root.getAnimations().forEach(stop);
      for (const step of root.querySelectorAll<SVGElement>('animate, animateMotion, animateTransform')) {
        stopSvg(step.ownerSVGElement);
      }
    }
  };

  /** A face with only `local()` sources adjusts a fallback, and fails wherever that font is not installed. */
  const localFamilies = (root: Document): string[] => {
    const rulesOf = (sheet: CSSStyleSheet): CSSRule[] => {
      try {
        return Array.from(sheet.cssRules);
      } catch {
        // The sheet comes from another origin.
        return [];
      }
    };
    const faces = Array.from(root.styleSheets)
      .flatMap(rulesOf)
      .filter(({ cssText }) => /^@font-face(?![^]*url\()/.test(cssText));
    return faces.map((face) => (face as CSSFontFaceRule).style.fontFamily);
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
    failedFonts() {
      const unquoted = (family: string): string => family.replace(/^"|"$/g, '');
      return view.roots().flatMap((root) => {
        if (!('fonts' in root)) return [];
        const failed = Array.from(root.fonts).filter(({ status }) => status === 'error');
        const local = failed.length > 0 ? localFamilies(root).map(unquoted) : [];
        return failed.map(({ family }) => unquoted(family)).filter((family) => !local.includes(family));
      });
    },
    holdAnimations,
    freeze() {
      for (const root of view.roots()) {
        addStyles(root);
        root.querySelectorAll('*').forEach(paintOffScreen);
      }
      holdAnimations();
    },
    restore() {
      for (const step of undo.splice(0).reverse()) step();
    },
  };
}
