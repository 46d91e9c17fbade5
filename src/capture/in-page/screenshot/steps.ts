// The steps of a screenshot that run in the page. Each is sent as source text, so it may use only its arguments.
import type { Box } from '../../../image/geometry.js';
import { type Edges, type PageView, createPageView } from '../page-view.js';
import { type Stabilizer, createStabilizer } from '../stabilizer.js';
import { type Bars, createBars } from './bars.js';
import { type Covers, type MaskFault, type Masks, createCovers } from './covers.js';
import { type ElementNamer, type ImageMapping, type RegionNames, createElementNamer } from './element-names.js';
import { type Framing, createFraming } from './framing.js';
import { type Overrides, createOverrides } from './overrides.js';
import { type Pictures, createPictures } from './pictures.js';
import { type ScrollThrough, createScrollThrough } from './scroll-through.js';
import { type Scrollers, createScrollers } from './scrollers.js';
import { type Stills, createStills } from './stills.js';
import { type Tile, type Tiles, createTiles } from './tiles.js';
import { type V1Covers, createV1Covers } from './v1-covers.js';

/** What stays in the page from one step to the next. */
export interface PageHelpers {
  view: PageView;
  stabilizer: Stabilizer;
  overrides: Overrides;
  scrollers: Scrollers;
  scrollThrough: ScrollThrough;
  framing: Framing;
  bars: Bars;
  pictures: Pictures;
  stills: Stills;
  tiles: Tiles;
  covers: Covers;
  v1Covers: V1Covers;
  namer: ElementNamer;
  /** The element to capture, or null for the page. */
  target: Element | null;
}

export interface FrameOptions extends Masks {
  fullPage: boolean;
}

/** What stands in the way of a frame, or is wrong with it. */
export interface FrameState {
  /** A selector of the box or frame that cuts off a part. */
  cutBy?: string;
  /** URLs of images. */
  loading: string[];
  failed: string[];
  stillsReady: boolean;
}

/** An expression that makes the `PageHelpers`. Drivers send one function at a time, so the parts are joined as text. */
export const HELPERS_SOURCE: string = `(() => {
  const view = (${String(createPageView)})();
  const overrides = (${String(createOverrides)})();
  const scrollers = (${String(createScrollers)})(view, overrides);
  return {
    view,
    overrides,
    scrollers,
    stabilizer: (${String(createStabilizer)})(view),
    scrollThrough: (${String(createScrollThrough)})(view, overrides, scrollers),
    framing: (${String(createFraming)})(view, overrides, scrollers),
    bars: (${String(createBars)})(view, overrides),
    pictures: (${String(createPictures)})(view),
    stills: (${String(createStills)})(overrides),
    tiles: (${String(createTiles)})(view, overrides),
    covers: (${String(createCovers)})(view, overrides),
    v1Covers: (${String(createV1Covers)})(view),
    namer: (${String(createElementNamer)})(view),
    target: null,
  };
})()`;

/** The driver turns the handle that it is given into the element. */
export function setTarget(helpers: PageHelpers, element: unknown): void {
  helpers.target = element as Element | null;
}

export function checkMasks({ covers, target }: PageHelpers, masks: Masks): MaskFault | null {
  return covers.check(masks, target);
}

export function waitForFonts({ stabilizer }: PageHelpers): Promise<void> {
  return stabilizer.waitForFonts();
}

export function failedFonts({ stabilizer }: PageHelpers): string[] {
  return stabilizer.failedFonts();
}

/** Resolves when the page's own observers have been told of what is in view. A test's fake clock does not stop it. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(() => {
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
  });
}

export function scrollToTarget({ framing, target }: PageHelpers): void {
  framing.scrollTo(target);
}

export function startScrolling({ scrollThrough, stabilizer, target }: PageHelpers): void {
  stabilizer.freeze();
  scrollThrough.start(target);
}

export function scrollFurther({ scrollThrough, stabilizer }: PageHelpers): boolean {
  stabilizer.holdAnimations();
  return scrollThrough.step();
}

/** Lays the page out for a frame, from its own state each time: it may have changed since the last one. */
export function arrange(helpers: PageHelpers, options: FrameOptions & { load: boolean }): FrameState {
  const { view, stabilizer, overrides, scrollers, framing, bars, pictures, stills, target } = helpers;
  stills.remove();
  overrides.clear();
  stabilizer.freeze();

  let cutBy: Element | undefined;
  let area: Edges = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  if (target || options.fullPage) {
    bars.unstick(target);
    cutBy = scrollers.open(target);
    framing.scrollTo(target);
    helpers.scrollThrough.showRevealed();
    if (target) framing.snap(target);
    if (target && framing.isCutByFrame(target)) cutBy ??= target.ownerDocument.documentElement;
    bars.clear(target);
    const { scrollWidth, scrollHeight } = document.documentElement;
    area = target?.getBoundingClientRect() ?? { left: -scrollWidth, top: 0, right: scrollWidth, bottom: scrollHeight };
  }
  // The browser's own look for a bar with no value keeps moving.
  for (const root of view.roots()) {
    for (const bar of root.querySelectorAll('progress:indeterminate')) overrides.set(bar, { appearance: 'none' });
  }

  const shown = pictures.within(area, helpers.covers.draw(options));
  if (options.load) pictures.load(shown);
  return {
    cutBy: cutBy && helpers.namer.selectorFor(cutBy),
    loading: shown.filter(({ image }) => !image.complete).map(({ url }) => url),
    failed: shown.filter(({ image }) => image.complete && image.naturalWidth === 0).map(({ url }) => url),
    stillsReady: stills.show(shown),
  };
}

export function startTiles(
  { tiles, target }: PageHelpers,
  fullPage: boolean,
): ReturnType<Tiles['start']> & { scale: number } {
  return { ...tiles.start(target, fullPage), scale: devicePixelRatio };
}

export function showTile({ tiles, stabilizer }: PageHelpers, part: Box): Tile | null {
  const tile = tiles.show(part);
  stabilizer.holdAnimations();
  return tile;
}

export function tileStayed({ tiles }: PageHelpers): boolean {
  return tiles.stayed();
}

export function finishTiles({ tiles }: PageHelpers): void {
  tiles.finish();
}

/** What `arrange` was in capture version 1. */
export function arrangeV1({ v1Covers, stabilizer, scrollers, target }: PageHelpers, { mask, maskText }: Masks): void {
  v1Covers.remove();
  stabilizer.freeze();
  if (target) scrollers.remember(target);
  target?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  v1Covers.draw(mask, maskText);
}

/** A phone shrinks a wide page to fit, so the viewport's scale comes from the image's width. */
export function imageMapping(
  { target }: PageHelpers,
  { fullPage, imageWidth }: { fullPage: boolean; imageWidth: number },
): ImageMapping {
  if (!target && !fullPage) return { scrollX, scrollY, scale: imageWidth / innerWidth };
  const root = document.documentElement;
  const growsLeft = getComputedStyle(document.body ?? root).direction === 'rtl';
  return { scrollX: growsLeft ? root.clientWidth - root.scrollWidth : 0, scrollY: 0, scale: devicePixelRatio };
}

export function nameElements(
  { namer, target }: PageHelpers,
  { regions, mapping }: { regions: Box[]; mapping: ImageMapping },
): RegionNames {
  return namer.name(regions, mapping, target);
}

export function restorePage({
  tiles,
  v1Covers,
  stills,
  pictures,
  overrides,
  stabilizer,
  scrollers,
}: PageHelpers): void {
  tiles.finish();
  v1Covers.remove();
  stills.remove();
  pictures.restore();
  overrides.restore();
  stabilizer.restore();
  scrollers.restore();
}
