import { usageError } from '../../base/errors.js';
import { clip, plain } from '../../base/safe-text.js';
import { sleep } from '../../base/timers.js';
import { compareImages } from '../../image/compare-images.js';
import { cropPng } from '../../image/png-parts.js';
import type { Box } from '../../image/geometry.js';
import { asBuffer } from '../../image/image-bytes.js';
import type { ImageMapping } from '../in-page/screenshot/element-names.js';
import {
  type FrameOptions,
  type FrameState,
  imageMapping,
  nameElements,
  waitForFonts,
} from '../in-page/screenshot/steps.js';
import { type AttachedTarget, startTidyLimit } from './attach.js';
import { testFrameOf } from './target.js';
import { captureTestFrame } from './test-frame.js';
import { PAGE_HANGS, type Holdup } from './time-limit.js';

export interface StableFrameOptions extends FrameOptions {
  timeout: number;
  /** The part to keep, in CSS pixels from the top left corner of the picture. */
  clip?: Box;
}

export interface StableFrame {
  bytes: Buffer;
  mapping: ImageMapping;
}

const PNG_WIDTH_OFFSET = 16;
const LOADING_POLL = 40;
const MAX_URL_LENGTH = 120;
const MAX_MOVING_NAMES = 3;
const STILL_LOADING = { stall: 'the page or its fonts are still loading. Check for requests that never end' };
const NO_FRAMES = { stall: 'the browser did not deliver two frames. Check that the target is visible' };

export function showUrl(url: string): string {
  return plain(clip(url, MAX_URL_LENGTH));
}

function captureFrame(attached: AttachedTarget, { fullPage, timeout }: StableFrameOptions): Promise<Uint8Array> {
  const { page, element } = attached;
  // Playwright hides the caret by editing style attributes, and it is hidden already.
  const playwrightOptions = page.context ? { caret: 'initial', scale: 'device', timeout } : {};
  const options = { type: 'png', ...playwrightOptions };
  if (testFrameOf(page)) return captureTestFrame(attached, fullPage, options);
  return element ? element.screenshot(options) : page.screenshot({ ...options, fullPage });
}

/** The drivers measure a clip from different corners, and take none for an element, so it is cut out here. */
async function clipFrame(
  { helpers }: AttachedTarget,
  whole: Buffer,
  options: StableFrameOptions,
): Promise<StableFrame> {
  const imageWidth = whole.readUInt32BE(PNG_WIDTH_OFFSET);
  const mapping = await helpers.evaluate(imageMapping, { fullPage: options.fullPage, imageWidth });
  if (!options.clip) return { bytes: whole, mapping };
  const { bytes, ...corner } = cropPng(whole, options.clip, mapping.scale);
  return { bytes, mapping: { ...mapping, corner } };
}

async function movingElements(
  { helpers }: AttachedTarget,
  [first, second]: [StableFrame, StableFrame],
): Promise<string[]> {
  const { regions } = await compareImages(first.bytes, second.bytes, { threshold: 0, localThreshold: 0 });
  const { elements } = await helpers.evaluate(nameElements, { regions, mapping: second.mapping });
  return [...new Set(elements.filter((name) => name !== null))].slice(0, MAX_MOVING_NAMES);
}

/**
 * Captures frames until two in a row are equal. `prepare` runs before each; where it answers images that are loading,
 * they are waited for.
 */
export async function captureStableFrame(
  attached: AttachedTarget,
  options: StableFrameOptions,
  prepare: () => Promise<FrameState | void>,
): Promise<StableFrame> {
  const { helpers, withinLimit } = attached;
  let previous: StableFrame | undefined;
  let earlier: StableFrame | undefined;
  // What has held the screenshot up is why the time runs out, whichever step is under way.
  let heldUpBy: Holdup | undefined;
  for (let frames = 1; ;) {
    await withinLimit(helpers.evaluate(waitForFonts), heldUpBy ?? STILL_LOADING);
    const state = await withinLimit(prepare(), heldUpBy ?? PAGE_HANGS);
    if (state?.cutBy) {
      throw usageError(
        `A part of the screenshot would be cut off by the scrolling box or frame ${plain(state.cutBy)}, which cannot be made larger. Enlarge the viewport, or take a smaller element.`,
      );
    }
    if (state && (state.loading.length > 0 || !state.stillsReady)) {
      const [url] = state.loading;
      if (url !== undefined) heldUpBy = `the image ${showUrl(url)} is still loading. Answer its request, \`mask\` it`;
      await withinLimit(sleep(LOADING_POLL), heldUpBy ?? PAGE_HANGS);
      continue;
    }

    const whole = asBuffer(await withinLimit(captureFrame(attached, options), heldUpBy ?? NO_FRAMES));
    const frame = await withinLimit(clipFrame(attached, whole, options), heldUpBy ?? PAGE_HANGS);
    if (previous?.bytes.equals(frame.bytes)) return frame;
    if (previous) {
      // Chromium draws into two buffers in turn, and may keep an edge smoothed in another way in each.
      if (earlier?.bytes.equals(frame.bytes) && (await compareImages(previous.bytes, frame.bytes)).pass) return frame;
      const pair: [StableFrame, StableFrame] = [previous, frame];
      const over = `kept changing over ${frames} frames`;
      heldUpBy = async () => {
        const names = await startTidyLimit()(movingElements(attached, pair), PAGE_HANGS).catch(() => []);
        return `${plain(names.join(', ')) || 'the page'} ${over}. Stop or \`mask\` what moves`;
      };
    }
    [earlier, previous] = [previous, frame];
    frames++;
  }
}
