/** The masks that calibration found, as they are shown for review. */
import { clip } from '../base/safe-text.js';
import type { Outcome } from '../check/outcome.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';

const MAX_VALUE_LENGTH = 70;
const MAX_VALUES = 4;

export const CALIBRATE_FAILURES = 'npx render-loop calibrate --failures';

export function hiddenText({ hides }: FoundMask): string {
  const shown = hides.slice(0, MAX_VALUES).map((value) => JSON.stringify(clip(value, MAX_VALUE_LENGTH)));
  return `hides ${shown.join(', ')}${hides.length > MAX_VALUES ? ', …' : ''}`;
}

/** A line for each mask, and one for what it hides. Those that hide a whole text or element come last, and apart. */
export function maskLines<Found extends FoundMask>(masks: Found[], title: (found: Found) => string): string[] {
  const linesOf = (found: Found): string[] => [title(found), `      ${hiddenText(found)}`];
  const narrow = masks.filter(({ whole }) => !whole).flatMap(linesOf);
  const whole = masks.filter((found) => found.whole).flatMap(linesOf);
  if (whole.length === 0) return narrow;
  const warning = 'These hide a whole text or element, so a real change there will pass. Review them:';
  return [...narrow, ...(narrow.length > 0 ? [''] : []), warning, ...whole, ''];
}

/** The next step for failures that look like noise. Empty if none does. */
export function noiseAdvice(failures: Outcome[]): string[] {
  const some = failures.some(({ hasNoise, pending }) => hasNoise && pending);
  return some ? [`Some changes look like times or random values. To mask them: ${CALIBRATE_FAILURES}`] : [];
}
