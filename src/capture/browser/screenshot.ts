import { RenderLoopError, usageError } from '../../base/errors.js';
import type { Box } from '../../image/geometry.js';
import type { MaskFault } from '../in-page/screenshot/covers.js';
import type { ImageMapping, RegionNames } from '../in-page/screenshot/element-names.js';
import {
  type FrameState,
  arrange,
  arrangeV1,
  checkMasks,
  failedFonts,
  nameElements,
} from '../in-page/screenshot/steps.js';
import { type AttachedTarget, withAttached } from './attach.js';
import { frameWaiter, scrollThrough } from './scroll-through.js';
import { type StableFrameOptions, captureStableFrame, mappingOf, showUrl } from './stable-frame.js';
import { DEFAULT_TIMEOUT, PAGE_HANGS } from './time-limit.js';

/** `timeout` is the time for a locator to find its element, and as much again for the page to come to rest. */
export type BrowserScreenshotOptions = Partial<StableFrameOptions>;

export interface BrowserScreenshot {
  /** A PNG in device pixels. */
  bytes: Buffer;
  /** Such as `the font Inter`. */
  failedToLoad: string[];
  /** What lies at each region. Nothing, where the page has gone. */
  namesAt(this: void, regions: Box[]): Promise<RegionNames>;
}

function withDefaults(options: BrowserScreenshotOptions): StableFrameOptions {
  const { mask = [], maskText = [], fullPage = false, timeout = DEFAULT_TIMEOUT } = options;
  return { mask, maskText, fullPage, timeout };
}

function maskError({ selector, fault }: MaskFault): RenderLoopError {
  const mask = `The mask ${JSON.stringify(selector)}`;
  return fault === 'invalid'
    ? new RenderLoopError('BAD_SELECTOR', `${mask} is not a selector that the browser accepts. Use plain CSS.`)
    : usageError(`${mask} covers the whole screenshot, so nothing would be compared. Narrow it.`);
}

function withMasks<T>(
  target: unknown,
  options: StableFrameOptions,
  use: (attached: AttachedTarget) => Promise<T>,
): Promise<T> {
  return withAttached(target, options.timeout, async (attached) => {
    const fault = await attached.withinLimit(attached.helpers.evaluate(checkMasks, options), PAGE_HANGS);
    if (fault) throw maskError(fault);
    return use(attached);
  });
}

async function capture(
  attached: AttachedTarget,
  options: StableFrameOptions,
): Promise<{ bytes: Buffer; failedToLoad: string[]; mapping: ImageMapping }> {
  const { helpers, withinLimit, element } = attached;
  const prepare = (): Promise<FrameState> => helpers.evaluate(arrange, { ...options, load: true });
  if (element || options.fullPage) {
    const waitForFrame = frameWaiter(attached);
    await scrollThrough(attached, waitForFrame);
    // The page's scripts may answer the way back too.
    await withinLimit(prepare().then(waitForFrame), PAGE_HANGS);
  }
  let images: string[] = [];
  const bytes = await captureStableFrame(attached, options, async () => {
    const state = await prepare();
    images = state.failed;
    return state;
  });
  const mapping = await withinLimit(mappingOf(attached, bytes, options.fullPage), PAGE_HANGS);
  const fonts = await withinLimit(helpers.evaluate(failedFonts), PAGE_HANGS);
  const failed = [
    ...fonts.map((font) => `the font ${showUrl(font)}`),
    ...images.map((url) => `the image ${showUrl(url)}`),
  ];
  return { bytes, failedToLoad: [...new Set(failed)], mapping };
}

/** Captures a Playwright or Puppeteer page, locator or element handle once it is at rest, then restores the page. */
export async function takeScreenshot(
  target: unknown,
  given: BrowserScreenshotOptions = {},
): Promise<BrowserScreenshot> {
  const options = withDefaults(given);
  const { mapping, ...shot } = await withMasks(target, options, (attached) => capture(attached, options));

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
export function takeV1Screenshot(target: unknown, given: BrowserScreenshotOptions): Promise<Buffer> {
  const options = withDefaults(given);
  return withMasks(target, options, (attached) =>
    captureStableFrame(attached, options, () => attached.helpers.evaluate(arrangeV1, options)),
  );
}

/** Like `takeScreenshot`, but it makes the page load nothing. Undefined where the picture would lack an image. */
export function previewScreenshot(target: unknown, given: BrowserScreenshotOptions): Promise<Buffer | undefined> {
  const options = withDefaults(given);
  return withAttached(target, options.timeout, async (attached) => {
    const prepare = (): Promise<FrameState> => attached.helpers.evaluate(arrange, { ...options, load: false });
    const { loading, cutBy } = await attached.withinLimit(prepare(), PAGE_HANGS);
    return loading.length > 0 || cutBy ? undefined : captureStableFrame(attached, options, prepare);
  });
}
