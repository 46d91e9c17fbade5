/** The screenshot of a live page that a check compares with its golden. */
import { platform as system } from 'node:os';
import { type BrowserScreenshotOptions, previewScreenshot, takeScreenshot, takeV1Screenshot } from './screenshot.js';
import { browserName } from './target.js';
import { SCREENSHOT, type Screenshot } from '../../check/kinds/screenshot.js';
import { type Target, rewritesFailures } from '../../check/policy.js';
import { hasCaptureVersion, withCaptureVersion } from '../../image/capture-version.js';
import { compareImages } from '../../image/compare-images.js';
import { parseMasks } from '../../page/masks/masks.js';

type Settings = Screenshot['options'] & BrowserScreenshotOptions & { mask: string[] };

const SHOWN_ATTRIBUTE = /^(?:value|src|srcset|placeholder)$/;
const V1_WARNING =
  'This golden was taken without what was scrolled away, not loaded or covered, so some changes cannot be seen. ' +
  'Record it again.';

/** The elements to cover. A mask for a link's parameter or a data attribute hides nothing that a picture shows. */
function coversFor(masks: string[]): { mask: string[]; maskText: string[] } {
  const whole: string[] = [];
  const text: string[] = [];
  for (const { hides, name, selector } of parseMasks(masks)) {
    if (hides === 'text' || hides === 'time' || hides === 'text pattern') text.push(selector);
    if (hides === 'element' || ((hides === 'attr' || hides === 'attr pattern') && SHOWN_ATTRIBUTE.test(name)))
      whole.push(selector);
  }
  return { mask: whole, maskText: text };
}

/**
 * An unchanged page must pass against a golden of capture version 1, which may lack parts of it. This comes before
 * any scrolling, since what a page has loaded cannot be taken back.
 */
async function matchV1Golden(
  page: unknown,
  golden: Buffer,
  options: Settings,
): Promise<Pick<Screenshot, 'bytes' | 'warning'> | undefined> {
  const { threshold, localThreshold, ignore, maxPixels } = options;
  const matches = async (shot: Buffer | undefined): Promise<boolean> =>
    shot !== undefined && (await compareImages(golden, shot, { threshold, localThreshold, ignore, maxPixels })).pass;
  // Whatever goes wrong here is reported by the check that follows.
  const bytes = await takeV1Screenshot(page, options).catch(() => undefined);
  if (!bytes || !(await matches(bytes).catch(() => false))) return undefined;
  const showsAll = await previewScreenshot(page, options).then(matches, () => false);
  return { bytes, warning: showsAll ? undefined : V1_WARNING };
}

export async function screenshotOfPage(page: unknown, options: Settings, target: Target): Promise<Screenshot> {
  const covers = coversFor(options.mask);
  const settings = { ...options, ...covers };
  const platform = `${await browserName(page, options.timeout)}-${system()}`;
  const about = {
    options,
    platform,
    covered: [covers.mask, covers.maskText, options.maskTargets ?? []].flat().length > 0,
  };

  const golden = SCREENSHOT.extensions
    .map((extension) => target.store.read(`${target.name}.${platform}.${extension}`))
    .find(Boolean);
  const hasV1Golden = golden ? !hasCaptureVersion(golden) : false;
  const old = hasV1Golden && !rewritesFailures(target.update) && (await matchV1Golden(page, golden!, settings));
  if (old) return { ...about, ...old };

  const { bytes, ...found } = await takeScreenshot(page, settings);
  return { ...about, ...found, bytes: withCaptureVersion(bytes), outdatesGolden: hasV1Golden };
}
