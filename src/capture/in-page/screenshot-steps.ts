// The steps of a screenshot that run in the page. Each is sent as source text, so it may use only its arguments.
import type { Box } from '../../image/geometry.js';
import { type Covers, type MaskFault, createCovers } from './covers.js';
import { type ElementNamer, type ImageMapping, createElementNamer } from './element-names.js';
import { createPageView } from './page-view.js';
import { type Stabilizer, createStabilizer } from './stabilizer.js';

/** What stays in the page from one step to the next. */
export interface PageHelpers {
  stabilizer: Stabilizer;
  covers: Covers;
  nameElements: ElementNamer;
  /** The element to capture, or null for the page. */
  target: Element | null;
}

interface Masks {
  mask: string[];
  maskText: string[];
}

/** An expression that makes the `PageHelpers`. Drivers send one function at a time, so the parts are joined as text. */
export const HELPERS_SOURCE: string = `((view) => ({
  stabilizer: (${String(createStabilizer)})(view),
  covers: (${String(createCovers)})(view),
  nameElements: (${String(createElementNamer)})(view),
  target: null,
}))((${String(createPageView)})())`;

/** The driver turns the handle that it is given into the element. */
export function setTarget(helpers: PageHelpers, element: unknown): void {
  helpers.target = element as Element | null;
}

export function checkMasks({ covers, target }: PageHelpers, { mask, maskText }: Masks): MaskFault | null {
  return covers.check(mask, maskText, target);
}

export function waitForFonts({ stabilizer }: PageHelpers): Promise<void> {
  return stabilizer.waitForFonts();
}

/** Returns false when a part of the target cannot be shown. */
export function prepareFrame({ covers, stabilizer, target }: PageHelpers, { mask, maskText }: Masks): boolean {
  covers.remove();
  stabilizer.freeze();
  if (target) stabilizer.scrollIntoView(target);
  covers.draw(mask, maskText);
  return !target || stabilizer.fitsScrollers(target);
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

/** It goes by features, because device emulation replaces the user agent. */
export function engineName(): string {
  if ('mozInnerScreenX' in window) return 'firefox';
  return navigator.vendor.startsWith('Apple') ? 'webkit' : 'chromium';
}

/** The target is scrolled into view again, since what is scrolled out of its box counts as not shown. */
export function nameElements(
  helpers: PageHelpers,
  { regions, mapping }: { regions: Box[]; mapping: ImageMapping },
): (string | null)[] {
  if (helpers.target) helpers.stabilizer.scrollIntoView(helpers.target);
  return helpers.nameElements(regions, mapping, helpers.target);
}

export function restorePage({ covers, stabilizer }: PageHelpers): void {
  covers.remove();
  stabilizer.restore();
}
