import type { ImageComparison, ImageInspection, ImageLabels } from './comparison.js';
import type { Box, Size } from './geometry.js';
import type { ImageInput } from './image-bytes.js';
import type { ImageOptions } from './image-options.js';

export type { Box, ImageComparison, ImageInput, ImageInspection, ImageLabels, ImageOptions, Size };

/**
 * Like `compareImages`, and keeps the decoded pixels for a diff picture.
 * @example const { comparison, diffPicture } = await inspectImages(golden, shot);
 */
export async function inspectImages(
  before: ImageInput,
  after: ImageInput,
  options: ImageOptions = {},
  labels: ImageLabels = { before: 'the before image', after: 'the after image' },
): Promise<ImageInspection> {
  const { inspectPair } = await import('./inspect-pair.js');
  return inspectPair([before, after], options, labels);
}

/**
 * Compares two PNG, WebP or JPEG images, as a whole and in every 8×8 window. Bad input throws.
 * @example const { pass, regions } = await compareImages(readFileSync('a.png'), await page.screenshot());
 */
export async function compareImages(
  before: ImageInput,
  after: ImageInput,
  options?: ImageOptions,
): Promise<ImageComparison> {
  return (await inspectImages(before, after, options)).comparison;
}
