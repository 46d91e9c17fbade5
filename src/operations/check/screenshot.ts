import { usageError } from '../../base/errors.js';
import { isRecord, settings } from '../../base/validate.js';
import { isBrowserTarget } from '../../capture/browser/target.js';
import { checkGolden } from '../../check/check-golden.js';
import { SCREENSHOT, type Screenshot } from '../../check/kinds/screenshot.js';
import type { ScreenshotSettings } from '../../config/config-file.js';
import type { Context } from '../../config/context.js';
import { RULE_KEYS, SCREENSHOT_KEYS, readOptions } from '../../config/schemas.js';
import { imageBytes } from '../../image/image-bytes.js';
import { readImageOptions } from '../../image/image-options.js';
import { mergeRules } from '../../page/tree/rules.js';
import { ownTarget } from './golden-target.js';
import { type CheckInput, type Plan, valueOf, whenAwaited } from './plan.js';
import type { SentValue } from './request.js';

const OPTIONS = settings({ ...SCREENSHOT_KEYS, limits: RULE_KEYS.limits });

type Settings = ScreenshotSettings & { mask: string[]; maxPixels?: number };

function screenshotOfImage(image: unknown, options: Settings, ownMasks: string[] = []): Screenshot {
  if (ownMasks.length > 0) {
    throw usageError('"mask" needs a live page to find its elements. For an image, pass rectangles as "ignore".');
  }
  // A capture from the relay carries its bytes. A Blob has a method of that name.
  const carriesBytes = isRecord(image) && 'bytes' in image && typeof image.bytes !== 'function';
  return { bytes: imageBytes(carriesBytes ? image.bytes : image, 'the received image'), options };
}

/** `toMatchGoldenScreenshot` */
export function planScreenshot(context: Context, input: CheckInput, received: SentValue): Plan {
  const given = readOptions(OPTIONS, input.request.options, input.request.matcher);
  const { rules, screenshot } = context.project;
  const { mask, limits } = mergeRules(rules, { mask: screenshot.mask }, given);
  const options = { ...screenshot, ...given, mask, maxPixels: limits?.maxPixels };
  readImageOptions(options);
  const { target, name, call } = ownTarget(context, input, SCREENSHOT);
  const run: Plan['run'] = () =>
    whenAwaited(input, async () => {
      const value = valueOf(input, received);
      const shot = isBrowserTarget(value)
        ? await (await import('./page-screenshot.js')).screenshotOfPage(value, options, target)
        : screenshotOfImage(value, options, given.mask);
      return { outcome: await checkGolden(SCREENSHOT, shot, target) };
    });
  return { name, call, run };
}
