import { RenderLoopError, usageError } from '../../base/errors.js';
import type { Box } from '../../image/geometry.js';
import { asBuffer } from '../../image/image-bytes.js';
import type { MaskFault } from '../in-page/covers.js';
import type { ImageMapping } from '../in-page/element-names.js';
import {
  HELPERS_SOURCE,
  type PageHelpers,
  checkMasks,
  engineName,
  imageMapping,
  nameElements,
  prepareFrame,
  restorePage,
  setTarget,
  waitForFonts,
} from '../in-page/screenshot-steps.js';
import { type DriverPage, type Handle, type ResolvedTarget, withTarget } from './target.js';
import { type WithinLimit, startTimeLimit } from './time-limit.js';

export interface BrowserScreenshotOptions {
  /** Plain CSS selectors of elements to cover. One that matches nothing is fine. */
  mask?: string[];
  /** The same, for elements whose children stay in view. */
  maskText?: string[];
  /** The whole document instead of the viewport. An element is always taken whole. */
  fullPage?: boolean;
  /** Milliseconds for a locator to find its element, and as many for the page to come to rest. Default 10,000. */
  timeout?: number;
}

export interface BrowserScreenshot {
  /** A PNG in device pixels. */
  bytes: Uint8Array;
  /** `chromium`, `firefox` or `webkit`. */
  browser: string;
  /** A short selector of the element at each region, or null where there is none or the page has gone. */
  elementsAt(this: void, regions: Box[]): Promise<(string | null)[]>;
}

type Options = Required<BrowserScreenshotOptions>;

/** A target whose page has the helpers, with one time limit for all that is done there. */
interface AttachedTarget extends ResolvedTarget {
  helpers: Handle<PageHelpers>;
  withinLimit: WithinLimit;
}

const DEFAULT_TIMEOUT = 10_000;
const PNG_WIDTH_OFFSET = 16;
/** Tidying up must not wait for ever on a page that hangs. */
const RESTORE_TIMEOUT = 2_000;
const PAGE_HANGS = 'the page did not answer. Check that no script or dialog blocks it';
const STILL_LOADING = 'the page or its fonts are still loading. Check for requests that never end';
const NO_FRAMES = 'the browser did not deliver two frames. Check that the target is visible';
const CUT_OFF =
  'The element is larger than the scrolling box or frame around it, so a part of it would not be compared. Enlarge the viewport, or take the screenshot of that box.';

const queues = new WeakMap<DriverPage, Promise<unknown>>();

/** Runs `work` after the earlier work on a page. Two screenshots at once would each show the other's covers. */
function enqueue<T>(page: DriverPage, work: () => Promise<T>): Promise<T> {
  const earlier = queues.get(page) ?? Promise.resolve();
  const result = earlier.then(work, work);
  queues.set(page, result);
  return result;
}

function maskError({ selector, fault }: MaskFault): RenderLoopError {
  const mask = `The mask ${JSON.stringify(selector)}`;
  return fault === 'invalid'
    ? new RenderLoopError('BAD_SELECTOR', `${mask} is not a selector that the browser accepts. Use plain CSS.`)
    : usageError(`${mask} covers the whole screenshot, so nothing would be compared. Narrow it.`);
}

async function withHelpers<T>(
  resolved: ResolvedTarget,
  timeout: number,
  use: (attached: AttachedTarget) => Promise<T>,
): Promise<T> {
  const withinLimit = startTimeLimit(timeout);
  const helpers = await withinLimit(resolved.frame.evaluateHandle<PageHelpers>(HELPERS_SOURCE), PAGE_HANGS);
  try {
    await withinLimit(helpers.evaluate(setTarget, resolved.element), PAGE_HANGS);
    return await use({ ...resolved, helpers, withinLimit });
  } finally {
    const withinRestoreLimit = startTimeLimit(RESTORE_TIMEOUT);
    // A page that closed or moved on has nothing left to restore.
    await withinRestoreLimit(helpers.evaluate(restorePage), PAGE_HANGS).catch(() => {});
    helpers.dispose().catch(() => {});
  }
}

function withAttached<T>(target: unknown, timeout: number, use: (attached: AttachedTarget) => Promise<T>): Promise<T> {
  return withTarget(target, { verb: 'take a screenshot', timeout }, (resolved) =>
    enqueue(resolved.page, () => withHelpers(resolved, timeout, use)),
  );
}

function captureFrame({ page, element }: AttachedTarget, { fullPage, timeout }: Options): Promise<Uint8Array> {
  // Playwright hides the caret by editing style attributes, and it is hidden already.
  const playwrightOptions = page.context ? { caret: 'initial', scale: 'device', timeout } : {};
  const options = { type: 'png', ...playwrightOptions };
  return element ? element.screenshot(options) : page.screenshot({ ...options, fullPage });
}

/** Captures frames until two in a row are equal. */
async function captureStableFrame(attached: AttachedTarget, options: Options): Promise<Buffer> {
  const { helpers, withinLimit } = attached;
  let previous: Buffer | undefined;
  // Once frames have differed, that is why the time runs out, whichever step is under way.
  let keptChanging: string | undefined;
  for (let frames = 1; ; frames++) {
    await withinLimit(helpers.evaluate(waitForFonts), keptChanging ?? STILL_LOADING);
    const fits = await withinLimit(helpers.evaluate(prepareFrame, options), keptChanging ?? PAGE_HANGS);
    if (!fits) throw usageError(CUT_OFF);
    const frame = asBuffer(await withinLimit(captureFrame(attached, options), keptChanging ?? NO_FRAMES));
    if (previous?.equals(frame)) return frame;
    if (previous) keptChanging = `the page kept changing over ${frames} frames. Stop or \`mask\` what moves`;
    previous = frame;
  }
}

async function browserName({ page, frame, withinLimit }: AttachedTarget): Promise<string> {
  const fromPlaywright = page.context?.().browser()?.browserType().name();
  return fromPlaywright ?? withinLimit(frame.evaluate(engineName), PAGE_HANGS);
}

async function capture(
  attached: AttachedTarget,
  options: Options,
): Promise<{ bytes: Buffer; browser: string; mapping: ImageMapping }> {
  const { helpers, withinLimit } = attached;
  const fault = await withinLimit(helpers.evaluate(checkMasks, options), PAGE_HANGS);
  if (fault) throw maskError(fault);
  const bytes = await captureStableFrame(attached, options);
  const image = { fullPage: options.fullPage, imageWidth: bytes.readUInt32BE(PNG_WIDTH_OFFSET) };
  const mapping = await withinLimit(helpers.evaluate(imageMapping, image), PAGE_HANGS);
  return { bytes, browser: await browserName(attached), mapping };
}

/** Captures a Playwright or Puppeteer page, locator or element handle once it is at rest, then restores the page. */
export async function takeScreenshot(
  target: unknown,
  { mask = [], maskText = [], fullPage = false, timeout = DEFAULT_TIMEOUT }: BrowserScreenshotOptions = {},
): Promise<BrowserScreenshot> {
  const options = { mask, maskText, fullPage, timeout };
  const { bytes, browser, mapping } = await withAttached(target, timeout, (attached) => capture(attached, options));

  const elementsAt = async (regions: Box[]): Promise<(string | null)[]> => {
    try {
      return await withAttached(target, timeout, ({ helpers, withinLimit }) =>
        withinLimit(helpers.evaluate(nameElements, { regions, mapping }), PAGE_HANGS),
      );
    } catch {
      // The names only explain a failure, and must not take its place.
      return regions.map(() => null);
    }
  };
  return { bytes, browser, elementsAt };
}
