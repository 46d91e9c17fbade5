/** The options of Playwright's `toHaveScreenshot` and Vitest's `toMatchScreenshot`, and what takes their place. */
import { usageError } from '../../base/errors.js';
import { isRecord } from '../../base/validate.js';

const LIMITS =
  'Use "threshold", the RMSE of the whole image from 0 to 1, and "localThreshold", that of its worst 8×8 window. ' +
  'Or "mask" what varies.';
const STYLE =
  'To hide what varies, use "mask". For other styles, add them to the page first, as with page.addStyleTag.';

const EQUIVALENTS: Record<string, string> = {
  animations: 'Leave it out: animations are always finished or held still.',
  caret: 'Leave it out: the caret is always hidden.',
  maskColor: 'Leave it out: what "mask" covers is always magenta.',
  maxDiffPixels: LIMITS,
  maxDiffPixelRatio: LIMITS,
  omitBackground: 'For a transparent picture, pass its bytes: expect(await page.screenshot({ omitBackground: true })).',
  scale: 'Screenshots are in device pixels. For CSS pixels, set deviceScaleFactor: 1 in the browser context.',
  signal: 'Use "timeout", in milliseconds.',
  style: STYLE,
  stylePath: STYLE,
  comparatorName: LIMITS,
  comparatorOptions: LIMITS,
  screenshotOptions: 'Pass "mask", "clip" and "fullPage" directly.',
};

export function refuseForeignOptions(options: unknown, owner: string): void {
  const key = Object.keys(isRecord(options) ? options : {}).find((name) => Object.hasOwn(EQUIVALENTS, name));
  if (key) throw usageError(`Bad options for ${owner}: it has no "${key}". ${EQUIVALENTS[key]}`);
}
