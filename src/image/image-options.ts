import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import { type Schema, settings, validate } from '../base/validate.js';
import type { Box } from './geometry.js';

/** How two images are compared. Scores and limits run from 0 (equal) to 1 (black against white). */
export interface ImageOptions {
  /** The highest RMSE of the whole image that passes. Default 0.01. */
  threshold?: number;
  /**
   * The highest RMSE of any 8×8 window that passes, or `false` for none. Unless it is set, the limit is 0.02 and faint
   * lines and areas fail too; lossy images get more room.
   */
  localThreshold?: number | false;
  /** Rectangles, in image pixels, that are left out of both scores. */
  ignore?: Box[];
  /** Larger images are refused before they are decoded. Default 100 million. */
  maxPixels?: number;
}

/** The highest scores that pass; Infinity where a limit is off. */
export interface ScoreLimits {
  whole: number;
  local: number;
  localLuma: number;
  faint: number;
}

export const DEFAULT_MAX_PIXELS: number = 100_000_000;
const DEFAULT_THRESHOLD = 0.01;
/** A second render scores 0, and a 1px border going from #ddd to #ccc scores 0.024. */
const LOSSLESS_LOCAL = 0.02;
/** Lossy codecs halve the resolution of colour but keep brightness, so brightness gets the tighter limit. */
const LOSSY_LOCAL = 0.15;
const LOSSY_LOCAL_LUMA = 0.05;
/** Between 2 and 3 levels of 255. Rounding moves a colour by up to 2, and two pale tints of a palette lie 4 apart. */
const LOSSLESS_FAINT = 0.01;

const SCORE = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const COORDINATE = v.message(v.pipe(v.number(), v.finite()), 'a number of pixels');
const LENGTH = v.message(v.pipe(v.number(), v.finite(), v.gtValue(0)), 'a number of pixels above 0');
export const BOX: Schema<Box> = v.object(
  { x: COORDINATE, y: COORDINATE, width: LENGTH, height: LENGTH },
  'a rectangle, { x, y, width, height }',
);

/** No score is above NaN, so an unchecked limit could pass everything. */
export const IMAGE_LIMITS = {
  threshold: v.message(SCORE, 'a number from 0 to 1'),
  localThreshold: v.message(v.union([SCORE, v.literal(false)]), 'a number from 0 to 1, or false'),
  ignore: v.array(BOX, 'a list of rectangles'),
};

const IMAGE_OPTIONS: Schema<ImageOptions> = settings({
  ...IMAGE_LIMITS,
  maxPixels: v.message(v.pipe(v.number(), v.minValue(1)), 'a number of pixels, at least 1'),
});

export function readImageOptions(options: unknown): ImageOptions {
  return validate(IMAGE_OPTIONS, options, (problem) => usageError(`Bad image options: ${problem}`));
}

/** The limits in force. A `localThreshold` that the user set is the only local limit, whatever the format. */
export function limitsFor(
  { threshold = DEFAULT_THRESHOLD, localThreshold }: ImageOptions,
  lossy: boolean,
): ScoreLimits {
  if (localThreshold === undefined && lossy) {
    return { whole: threshold, local: LOSSY_LOCAL, localLuma: LOSSY_LOCAL_LUMA, faint: Infinity };
  }
  const local = localThreshold === false ? Infinity : (localThreshold ?? LOSSLESS_LOCAL);
  const faint = localThreshold === undefined ? LOSSLESS_FAINT : Infinity;
  return { whole: threshold, local, localLuma: Infinity, faint };
}
