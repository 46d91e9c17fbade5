import { inspect } from 'node:util';
import { RenderLoopError } from '../base/errors.js';
import type { Box } from './geometry.js';

/** How two images are compared. Scores and limits run from 0 (equal) to 1 (black against white). */
export interface ImageOptions {
  /** The highest RMSE of the whole image that passes. Default 0.01. */
  threshold?: number;
  /** The highest RMSE of any 8×8 window that passes, or `false` for none. Default 0.02; lossy images get more room. */
  localThreshold?: number | false;
  /** Rectangles, in image pixels, that are left out of both scores. */
  ignore?: Box[];
  /** Larger images are refused before they are decoded. Default 100 million. */
  maxPixels?: number;
}

/** The highest scores that pass; Infinity where a limit is off. */
export interface Limits {
  whole: number;
  local: number;
  localLuma: number;
}

export const DEFAULT_MAX_PIXELS: number = 100_000_000;
const DEFAULT_THRESHOLD = 0.01;
/** A second render scores 0, and a 1px border going from #ddd to #ccc scores 0.024. */
const LOSSLESS_LOCAL = 0.02;
/** Lossy codecs halve the resolution of colour but keep brightness, so brightness gets the tighter limit. */
const LOSSY_LOCAL = 0.15;
const LOSSY_LOCAL_LUMA = 0.05;

function refuse(name: string, value: unknown, wanted: string): never {
  const shown = inspect(value, { breakLength: Infinity });
  throw new RenderLoopError('USAGE', `${name} is ${shown}. It must be ${wanted}.`);
}

function isScore(value: unknown): boolean {
  return typeof value === 'number' && value >= 0 && value <= 1;
}

function isBox(box: Box | null | undefined): boolean {
  return !!box && [box.x, box.y, box.width, box.height].every(Number.isFinite) && box.width > 0 && box.height > 0;
}

/** Throws on an option that makes no sense: no score is above NaN, so such a limit would pass everything. */
export function checkImageOptions(options: ImageOptions): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    refuse('The options argument', options, 'an object, such as { threshold: 0.01 }');
  }
  const { threshold, localThreshold, ignore = [], maxPixels } = options;
  if (threshold !== undefined && !isScore(threshold)) refuse('`threshold`', threshold, 'a number from 0 to 1');
  if (localThreshold !== undefined && localThreshold !== false && !isScore(localThreshold)) {
    refuse('`localThreshold`', localThreshold, 'a number from 0 to 1, or false');
  }
  if (maxPixels !== undefined && !(typeof maxPixels === 'number' && maxPixels >= 1)) {
    refuse('`maxPixels`', maxPixels, 'a number of pixels, at least 1');
  }
  if (!Array.isArray(ignore)) refuse('`ignore`', ignore, 'a list of rectangles');
  for (const [index, box] of ignore.entries()) {
    if (isBox(box)) continue;
    refuse(`\`ignore[${index}]\``, box, '{ x, y, width, height } in pixels, with a width and a height above 0');
  }
}

/** The limits in force. A `localThreshold` that the user set is the only local limit, whatever the format. */
export function limitsFor({ threshold = DEFAULT_THRESHOLD, localThreshold }: ImageOptions, lossy: boolean): Limits {
  if (localThreshold === undefined && lossy) {
    return { whole: threshold, local: LOSSY_LOCAL, localLuma: LOSSY_LOCAL_LUMA };
  }
  const local = localThreshold === false ? Infinity : (localThreshold ?? LOSSLESS_LOCAL);
  return { whole: threshold, local, localLuma: Infinity };
}
