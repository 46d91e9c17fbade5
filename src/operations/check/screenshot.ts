import { usageError } from '../../base/errors.js';
import { isRecord, settings } from '../../base/validate.js';
import { isBrowserTarget } from '../../capture/browser/target.js';
import { nodesOf } from '../../capture/components.js';
import { checkGolden } from '../../check/check-golden.js';
import { SCREENSHOT, type Screenshot } from '../../check/kinds/screenshot.js';
import type { ScreenshotSettings } from '../../config/config-file.js';
import type { Context } from '../../config/context.js';
import { RULE_KEYS, SCREENSHOT_KEYS, readOptions } from '../../config/schemas.js';
import type { Box } from '../../image/geometry.js';
import { imageBytes } from '../../image/image-bytes.js';
import { BOX, readImageOptions } from '../../image/image-options.js';
import { mergeRules } from '../../page/tree/rules.js';
import { refuseForeignOptions } from './foreign-options.js';
import { ownTarget } from './golden-target.js';
import { type CheckInput, type Plan, valueOf, whenAwaited } from './plan.js';
import type { SentValue } from './request.js';

const OPTIONS = settings({ ...SCREENSHOT_KEYS, limits: RULE_KEYS.limits, clip: BOX });

type Settings = ScreenshotSettings & { mask: string[]; maxPixels?: number; clip?: Box };

function screenshotOfImage(image: unknown, options: Settings, ownMasks: unknown[]): Screenshot {
  if (nodesOf(image)?.length) {
    throw usageError(
      'jsdom and happy-dom draw nothing, so their elements have no screenshot. Run this test in Vitest browser mode, or use toMatchGolden.',
    );
  }
  if (options.clip)
    throw usageError('"clip" needs a live page. For an image, pass rectangles to leave out as "ignore".');
  if (ownMasks.length > 0) {
    throw usageError('"mask" needs a live page to find its elements. For an image, pass rectangles as "ignore".');
  }
  // A capture from the relay carries its bytes. A Blob has a method of that name.
  const carriesBytes = isRecord(image) && 'bytes' in image && typeof image.bytes !== 'function';
  return { bytes: imageBytes(carriesBytes ? image.bytes : image, 'the received image'), options };
}

/** `toMatchGoldenScreenshot` */
export function planScreenshot(context: Context, input: CheckInput, received: SentValue): Plan {
  refuseForeignOptions(input.request.options, input.request.matcher);
  const given = readOptions(OPTIONS, input.request.options, input.request.matcher);
  const { rules, screenshot } = context.project;
  const { mask, limits } = mergeRules(rules, { mask: screenshot.mask }, given);
  const maskTargets = (input.request.elements ?? []).flatMap((sent) =>
    'handle' in sent ? [valueOf(input, sent)] : [],
  );
  const options = { ...screenshot, ...given, mask, maskTargets, maxPixels: limits?.maxPixels };
  readImageOptions(options);
  const { target, name, call } = ownTarget(context, input, SCREENSHOT);
  const run: Plan['run'] = () =>
    whenAwaited(input, async () => {
      const value = valueOf(input, received);
      const shot = isBrowserTarget(value)
        ? await (await import('../../capture/browser/page-screenshot.js')).screenshotOfPage(value, options, target)
        : screenshotOfImage(value, options, [...(given.mask ?? []), ...maskTargets]);
      const evidence: Screenshot['evidence'] = async () => {
        const earlier = input.fileRun.earlierOutcomes(input.request.test);
        return isBrowserTarget(value)
          ? (await import('./screenshot-evidence.js')).evidenceFor(value, target, earlier)
          : {};
      };
      return { outcome: await checkGolden(SCREENSHOT, { ...shot, evidence }, target) };
    });
  return { name, call, run };
}
