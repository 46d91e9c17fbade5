import { RenderLoopError, usageError } from '../../base/errors.js';
import type { Box } from '../../image/geometry.js';
import type { MaskFault } from '../in-page/screenshot/covers.js';
import type { RegionNames } from '../in-page/screenshot/element-names.js';
import {
  type FrameOptions,
  type FrameState,
  arrange,
  arrangeV1,
  checkMasks,
  failedFonts,
  nameElements,
} from '../in-page/screenshot/steps.js';
import { type AttachedTarget, startTidyLimit, withAttached } from './attach.js';
import { type Marked, clearMarks, describeTarget, setMarks } from './marks.js';
import { frameWaiter, scrollThrough } from './scroll-through.js';
import { type StableFrame, type StableFrameOptions, captureStableFrame, showUrl } from './stable-frame.js';
import { DEFAULT_TIMEOUT, PAGE_HANGS } from './time-limit.js';

/** `timeout` is the time for a locator to find its element, and as much again for the page to come to rest. */
export interface BrowserScreenshotOptions extends Partial<FrameOptions> {
  timeout?: number;
  clip?: Box;
  /** Locators and element handles to cover. */
  maskTargets?: unknown[];
}

export interface BrowserScreenshot {
  /** A PNG in device pixels. */
  bytes: Buffer;
  /** Such as `the font Inter`. */
  failedToLoad: string[];
  /** What lies at each region. Nothing, where the page has gone. */
  namesAt(this: void, regions: Box[]): Promise<RegionNames>;
}

const MASK_NOT_FOUND = 'the element of a mask was not found. Use a CSS selector, which need not match';

function marksOf({ maskTargets = [] }: BrowserScreenshotOptions): Marked[] {
  return maskTargets.map((target, index) => ({ target, attribute: `data-render-loop-mask-${index}` }));
}

const selectorOf = ({ attribute }: Marked): string => `[${attribute}]`;

/** These go to the page, so they hold selectors in place of the driver's objects. */
function withDefaults(options: BrowserScreenshotOptions): StableFrameOptions {
  const { mask = [], maskText = [], fullPage = false, timeout = DEFAULT_TIMEOUT, clip } = options;
  return { mask: [...mask, ...marksOf(options).map(selectorOf)], maskText, fullPage, timeout, clip };
}

function maskError({ selector, fault }: MaskFault, marks: Marked[]): RenderLoopError {
  const marked = marks.find((one) => selectorOf(one) === selector);
  const mask = marked ? `A mask, ${describeTarget(marked.target)},` : `The mask ${JSON.stringify(selector)}`;
  return fault === 'invalid'
    ? new RenderLoopError('BAD_SELECTOR', `${mask} is not a selector that the browser accepts. Use plain CSS.`)
    : usageError(`${mask} covers the whole screenshot, so nothing would be compared. Narrow it.`);
}

function withMasks<T>(
  target: unknown,
  given: BrowserScreenshotOptions,
  use: (attached: AttachedTarget) => Promise<T>,
): Promise<T> {
  const options = withDefaults(given);
  const marks = marksOf(given);
  return withAttached(target, options.timeout, async (attached) => {
    try {
      await attached.withinLimit(setMarks(marks), MASK_NOT_FOUND);
      const fault = await attached.withinLimit(attached.helpers.evaluate(checkMasks, options), PAGE_HANGS);
      if (fault) throw maskError(fault, marks);
      return await use(attached);
    } finally {
      await startTidyLimit()(clearMarks(attached.frame, marks), PAGE_HANGS).catch(() => {});
    }
  });
}

async function capture(
  attached: AttachedTarget,
  given: BrowserScreenshotOptions,
): Promise<StableFrame & { failedToLoad: string[] }> {
  const options = withDefaults(given);
  const { helpers, withinLimit, element } = attached;
  const prepare = async (): Promise<FrameState> => {
    // The page may have replaced a masked element, or added one.
    await setMarks(marksOf(given));
    return helpers.evaluate(arrange, { ...options, load: true });
  };
  if (element || options.fullPage) {
    const waitForFrame = frameWaiter(attached);
    await scrollThrough(attached, waitForFrame);
    // The page's scripts may answer the way back too.
    await withinLimit(prepare().then(waitForFrame), PAGE_HANGS);
  }
  let images: string[] = [];
  const frame = await captureStableFrame(attached, options, async () => {
    const state = await prepare();
    images = state.failed;
    return state;
  });
  const fonts = await withinLimit(helpers.evaluate(failedFonts), PAGE_HANGS);
  const failed = [
    ...fonts.map((font) => `the font ${showUrl(font)}`),
    ...images.map((url) => `the image ${showUrl(url)}`),
  ];
  return { ...frame, failedToLoad: [...new Set(failed)] };
}

/** Captures a Playwright or Puppeteer page, locator or element handle once it is at rest, then restores the page. */
export async function takeScreenshot(
  target: unknown,
  given: BrowserScreenshotOptions = {},
): Promise<BrowserScreenshot> {
  const options = withDefaults(given);
  const { mapping, ...shot } = await withMasks(target, given, (attached) => capture(attached, given));

  const namesAt = async (regions: Box[]): Promise<RegionNames> => {
    try {
      return await withAttached(target, options.timeout, async ({ helpers, withinLimit }) => {
        // Without its cover, a masked element that moved can be named.
        await withinLimit(helpers.evaluate(arrange, { ...options, mask: [], maskText: [], load: false }), PAGE_HANGS);
        return withinLimit(helpers.evaluate(nameElements, { regions, mapping }), PAGE_HANGS);
      });
    } catch {
      // The names only explain a failure, and must not take its place.
      return { elements: regions.map(() => null) };
    }
  };
  return { ...shot, namesAt };
}

/** A screenshot as capture version 1 took it: of the page as it stands, with the covers in front of everything. */
export async function takeV1Screenshot(target: unknown, given: BrowserScreenshotOptions): Promise<Buffer> {
  const options = withDefaults(given);
  const frame = await withMasks(target, given, (attached) =>
    captureStableFrame(attached, options, () => attached.helpers.evaluate(arrangeV1, options)),
  );
  return frame.bytes;
}

/** Like `takeScreenshot`, but it makes the page load nothing. Undefined where the picture would lack an image. */
export function previewScreenshot(target: unknown, given: BrowserScreenshotOptions): Promise<Buffer | undefined> {
  const options = withDefaults(given);
  return withMasks(target, given, async (attached) => {
    const prepare = (): Promise<FrameState> => attached.helpers.evaluate(arrange, { ...options, load: false });
    const { loading, cutBy } = await attached.withinLimit(prepare(), PAGE_HANGS);
    return loading.length > 0 || cutBy ? undefined : (await captureStableFrame(attached, options, prepare)).bytes;
  });
}
