import { EIGHT_TO_SIXTEEN, hasSixteenBits, type Raster } from './raster.js';

// In Jest's sandbox every read of a global is slow, which shows in a loop over pixels.
const { ceil, max } = Math;

/** The error of black against white. Errors are whole numbers, so sliding sums of them never drift. */
export const FULL_ERROR: number = 3 * 65535 ** 2;

/** The squared errors of one row: over the three colours, and of brightness alone, on the same scale. */
export interface RowErrors {
  colour: Float64Array;
  luma: Float64Array;
}

function colourError(red: number, green: number, blue: number): number {
  return ceil(red * red + green * green + blue * blue);
}

/** This uses the weights of BT.601, by which JPEG and WebP split brightness from colour. */
function lumaError(red: number, green: number, blue: number): number {
  const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
  return ceil(3 * luma * luma);
}

/**
 * Fills in the errors of row `y`. A pixel that is not opaque is laid over black and over white, and the larger error
 * counts: a change of alpha shows on at least one of them, and a colour under alpha 0 on neither.
 */
export function measureRow([before, after]: [Raster, Raster], y: number, { colour, luma }: RowErrors): void {
  const { data: a, width, channels } = before;
  const b = after.data;
  const unit = hasSixteenBits(before) ? 1 : EIGHT_TO_SIXTEEN;
  const opaque = 65535 / unit;
  const rowStart = y * width * channels;
  for (let x = 0; x < width; x++) {
    const at = rowStart + x * channels;
    const alphaA = channels === 4 ? a[at + 3]! : opaque;
    const alphaB = channels === 4 ? b[at + 3]! : opaque;
    if (alphaA === opaque && alphaB === opaque) {
      const red = (a[at]! - b[at]!) * unit;
      const green = (a[at + 1]! - b[at + 1]!) * unit;
      const blue = (a[at + 2]! - b[at + 2]!) * unit;
      colour[x] = colourError(red, green, blue);
      luma[x] = lumaError(red, green, blue);
    } else {
      const red = ((a[at]! * alphaA - b[at]! * alphaB) * unit) / opaque;
      const green = ((a[at + 1]! * alphaA - b[at + 1]! * alphaB) * unit) / opaque;
      const blue = ((a[at + 2]! * alphaA - b[at + 2]! * alphaB) * unit) / opaque;
      const white = (alphaB - alphaA) * unit;
      colour[x] = max(colourError(red, green, blue), colourError(red + white, green + white, blue + white));
      luma[x] = max(lumaError(red, green, blue), lumaError(red + white, green + white, blue + white));
    }
  }
}
