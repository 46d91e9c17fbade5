import { resolve } from 'node:path';
import type { Picture } from '../src/check/screenshot.js';
import { RenderLoopError } from '../src/base/errors.js';
import { imageBytes } from '../src/image/image-bytes.js';
import { readImageOptions } from '../src/image/image-options.js';
import { isBrowserTarget } from '../src/capture/browser/target.js';
import { RULES, SCREENSHOT, type Shape, isRecord } from '../src/config/shape.js';
import { parseMasks } from '../src/page/masks/masks.js';
import { mergeRules } from '../src/page/tree/rules.js';
import { type Call, nameAndOptions } from './call.js';
import type { MatcherResult } from './host.js';
import type { ScreenshotOptions } from './types.js';

const OPTIONS: Shape = { ...SCREENSHOT, limits: RULES.limits! };

/** The elements to cover. A mask for a link's parameter or a data attribute hides nothing that a picture shows. */
function coversFor(masks: string[]): { mask: string[]; maskText: string[] } {
  const covers = { mask: [] as string[], maskText: [] as string[] };
  for (const { hides, name, selector } of parseMasks(masks)) {
    if (hides === 'text' || hides === 'time') covers.maskText.push(selector);
    else if (hides === 'element' || (hides === 'attr' && /^(?:value|src|srcset|placeholder)$/.test(name)))
      covers.mask.push(selector);
  }
  return covers;
}

async function pictureOf(received: unknown, options: ScreenshotOptions, given: ScreenshotOptions): Promise<Picture> {
  if (isBrowserTarget(received)) {
    const { takeScreenshot } = await import('../src/capture/browser/screenshot.js');
    const covers = coversFor(options.mask!);
    const { bytes, browser, elementsAt } = await takeScreenshot(received, { ...options, ...covers });
    const covered = covers.mask.length + covers.maskText.length > 0;
    return { bytes, platform: `${browser}-${process.platform}`, covered, elementsAt };
  }
  if (given.mask?.length) {
    throw new RenderLoopError(
      'USAGE',
      '"mask" needs a live page to find its elements. For an image, pass rectangles as "ignore".',
    );
  }
  // A capture from the relay carries its bytes.
  return {
    bytes: imageBytes(
      isRecord(received) && 'bytes' in received && typeof received.bytes !== 'function' ? received.bytes : received,
      'the received image',
    ),
  };
}

export function toMatchGoldenScreenshot(
  call: Call,
  received: unknown,
  first?: unknown,
  second?: unknown,
): Promise<MatcherResult> {
  const [name, rest] = nameAndOptions(first, second);
  const given = call.options<ScreenshotOptions>(rest, OPTIONS);
  const { rules, screenshot, root } = call.project;
  const { mask, limits } = mergeRules(rules, { mask: screenshot.mask }, given);
  const options = { ...screenshot, ...given, mask, maxPixels: limits?.maxPixels };
  readImageOptions(options);
  const target = { ...call.target(name, 'image'), proceed: () => call.proceed() };
  return call.later(async () => {
    const picture = await pictureOf(received, options, given);
    const { checkScreenshot } = await import('../src/check/screenshot.js');
    const outcome = await checkScreenshot(picture, options, target);
    for (const [label, path] of Object.entries(outcome.pending ?? {}))
      await call.host.attach?.(label, resolve(root, path));
    return call.conclude(outcome);
  });
}
