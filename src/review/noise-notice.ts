import { count } from '../base/safe-text.js';
import type { Notice } from '../format/html/model.js';
import { maskLines } from '../format/mask-text.js';
import { namesText } from '../format/report.js';
import type { NoiseResult } from '../operations/mark-noise.js';
import type { Files } from '../system/files.js';

const MAX_NAMES = 5;
const NO_MASK =
  'No narrow mask hides this, so nothing was changed. To hide a whole element, run npx render-loop mask-add --selector CSS.';
const NO_EVIDENCE =
  'Nothing on this page looks like a time or a random value. If one of its causes is noise, say so there.';

/** What the noise answer did, for the page and for the terminal. */
export function noiseNotice(files: Files, result: NoiseResult, vouched: boolean): Notice {
  const { masks, forOneCheck, passing, toRerun } = result;
  const details = maskLines(masks, (found) => `  ${found.case === undefined ? '' : `${found.case}: `}${found.mask}`);
  if (forOneCheck.length > 0) {
    details.push('In the config, these would hide values on other pages too. Pass each as "mask" to its own check:');
    details.push(...maskLines(forOneCheck, ({ name, mask }) => `  ${name}: ${mask}`));
  }
  if (toRerun.length > 0) details.push(`Run these checks of a scope again: ${namesText(toRerun, MAX_NAMES)}`);
  if (masks.length === 0) {
    const why = vouched ? NO_MASK : NO_EVIDENCE;
    return { text: forOneCheck.length > 0 ? 'No mask was written.' : why, details, isProblem: true };
  }
  const written = [...new Set(masks.map(({ file }) => files.display(file)))].join(', ');
  const cured = passing.length > 0 ? ` That ends ${count(passing.length, 'failure')}.` : '';
  return { text: `Wrote ${count(masks.length, 'mask')} to ${written}.${cured}`, details, isProblem: false };
}
