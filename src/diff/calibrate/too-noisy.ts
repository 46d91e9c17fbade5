// Calibration refuses masks that would leave too little to compare.
import { RenderLoopError } from '../../base/errors.js';
import { MASKED } from '../../page/masks/pattern.js';
import { rawText, walk } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import type { NoisyValue } from '../noise/noisy-values.js';
import type { FoundMask } from './found-mask.js';

/** A page that needs more is not noisy but changing, and nobody could review the list. */
export const MAX_MASKS = 50;
/** Up to this many characters, hidden numbers and random strings are a small page's noise, whatever their share. */
const SMALL_NOISE = 120;
/** On a page with no more parts than this, their share alone says little. */
const FEW_PARTS = 10;
const WORD = /(?<![\p{L}\d])\p{L}{3,}(?![\p{L}\d])/gu;

export function tooNoisyError(reason: string): RenderLoopError {
  return new RenderLoopError(
    'TOO_NOISY',
    `Cannot calibrate: ${reason}. Check that every sample is the same page (no login form or error page), and freeze its data.`,
  );
}

/** A part is a text, or an empty element with attributes, such as an image or a field. */
function measure(view: View): { letters: number; parts: number } {
  let letters = 0;
  let parts = 0;
  walk(view.document, (node) => {
    const text = node.kind === 'text' && node.value !== MASKED ? node.value.replace(/\s+/g, '') : '';
    letters += text.length;
    if (text !== '' || (node.kind === 'element' && node.children.length === 0 && node.attributes.length > 0)) parts++;
  });
  return { letters, parts };
}

function countWords(view: View): number {
  const text = rawText(view.document).replaceAll(MASKED, ' ');
  return text.match(WORD)?.length ?? 0;
}

/** Times and random values may stand in every row. Numbers that vary in most of a page are data that is not frozen. */
export function assertFewNumbersVary(view: View, values: NoisyValue[]): void {
  const varying = values.filter(({ spans }) => spans.some(({ hole }) => hole === 'number')).length;
  if (varying <= FEW_PARTS) return;
  const { parts } = measure(view);
  if (varying * 2 > parts)
    throw tooNoisyError(`the masks would hide most of the page (numbers in ${varying} places, of ${parts} parts)`);
}

export function assertEnoughIsLeft(whole: View, masked: View, masks: FoundMask[]): void {
  if (!masks.some((found) => found.whole)) return;
  const all = measure(whole);
  const left = measure(masked);
  const hiddenLetters = all.letters - left.letters;
  const hidesMostLetters = hiddenLetters * 2 > all.letters;
  const hidesMostWords = countWords(masked) * 2 < countWords(whole);
  const hidesMostParts = left.parts * 2 < all.parts;
  const hidesText = hidesMostLetters && (hiddenLetters > SMALL_NOISE || (hidesMostWords && hidesMostParts));
  const hidesStructure = hidesMostParts && all.parts > FEW_PARTS && hiddenLetters * 3 > all.letters;
  if (hidesText || hidesStructure || left.parts === 0) {
    throw tooNoisyError(
      `the masks would hide most of the page (${all.parts - left.parts} of its ${all.parts} parts, ${hiddenLetters} of its ${all.letters} characters)`,
    );
  }
}
