import type { Box, Size } from './geometry.js';
import type { ImageInput } from './image-bytes.js';
import type { ImageOptions } from './image-options.js';

export type { Box, ImageInput, ImageOptions, Size };

/** The verdict on two images, as plain JSON. When the sizes differ, the scores cover the top left part they share. */
export interface ImageComparison {
  pass: boolean;
  /** Root mean square error over the compared pixels: 0 is equal, 1 is black against white. */
  rmse: number;
  /** The same for the worst 8×8 window. */
  localRmse: number;
  /** Where a failing pair differs: what only one image covers, then the worst first. At most 20; none on a pass. */
  regions: Box[];
  /** How many regions there were before the cap. */
  regionCount: number;
  /** Different sizes fail, whether or not a limit is exceeded. */
  sizeChanged: boolean;
  beforeSize: Size;
  afterSize: Size;
  /** The limit that was applied to `rmse`. */
  threshold: number;
  /** The limits that tripped. `localLumaThreshold` is the brightness half of the default local limit of lossy images. */
  exceeded: { limit: 'threshold' | 'localThreshold' | 'localLumaThreshold'; score: number; allowed: number }[];
}

/** What errors call the two images, such as their paths. */
export interface ImageLabels {
  before: string;
  after: string;
}

export interface ImageInspection {
  comparison: ImageComparison;
  /** A PNG with the changed pixels marked and the regions outlined. */
  diffPicture(this: void): Promise<Uint8Array>;
}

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
