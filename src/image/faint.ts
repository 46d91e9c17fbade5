/**
 * Finds changes that are too faint for the RMSE limits, and that a person still sees because they have a shape: a
 * light divider, a shadow, a tinted row. Differences keep their sign, so smoothing noise cancels out and a shape adds up.
 */
import { EIGHT_TO_SIXTEEN, type Raster, changedBands, hasSixteenBits } from './raster.js';

// In Jest's sandbox every read of a global is slow, which shows in a loop over pixels.
const { abs, ceil, max, min } = Math;

/** An area is one cell. */
const CELL = 8;
/** A line is this many cells long and one pixel thick: longer than the stem of a letter in a heading. */
const LINE_CELLS = 4;
/** The most that one pixel counts, in levels of 255, so that a few strong pixels cannot pass for a line. */
const MAX_LEVELS = 8;
/** Red, green and blue over white, and alpha. */
const CHANNELS = 4;

/** The differences of row `y`, after minus before, in levels of 255. */
function measureRow([before, after]: [Raster, Raster], y: number, levels: Float32Array): void {
  const { data: a, width, channels } = before;
  const b = after.data;
  const unit = hasSixteenBits(before) ? EIGHT_TO_SIXTEEN : 1;
  const opaque = 255 * unit;
  for (let x = 0; x < width; x++) {
    const at = (y * width + x) * channels;
    const alphaA = channels === 4 ? a[at + 3]! / opaque : 1;
    const alphaB = channels === 4 ? b[at + 3]! / opaque : 1;
    for (let channel = 0; channel < 3; channel++) {
      const inkA = (opaque - a[at + channel]!) * alphaA;
      const inkB = (opaque - b[at + channel]!) * alphaB;
      levels[x * CHANNELS + channel] = (inkA - inkB) / unit;
    }
    levels[x * CHANNELS + 3] = (alphaB - alphaA) * 255;
  }
}

/** The largest sum, without its sign, of `count` neighbours in one channel. A run starts at every `stride`th place. */
function strongestRun(sums: Float32Array, count: number, stride: number): number {
  let strongest = 0;
  for (let start = 0; start < sums.length; start += stride * CHANNELS) {
    const end = min(start + count * CHANNELS, sums.length);
    for (let channel = 0; channel < CHANNELS; channel++) {
      let sum = 0;
      for (let at = start + channel; at < end; at += CHANNELS) sum += sums[at]!;
      strongest = max(strongest, abs(sum));
    }
  }
  return strongest;
}

/** The same down the columns, where each of `strips` holds the column sums of one row of cells. */
function strongestColumn(strips: Float32Array[]): number {
  let strongest = 0;
  for (let at = 0; at < strips[0]!.length; at++) {
    let sum = 0;
    for (const strip of strips) sum += strip[at]!;
    strongest = max(strongest, abs(sum));
  }
  return strongest;
}

/** The largest mean change of one channel over a line or an area, from 0 to 1. Ignored pixels count as unchanged. */
export function faintScore(rasters: [Raster, Raster], ignored: Uint8Array | null): number {
  const { width, height } = rasters[0];
  const changed = new Uint8Array(height);
  for (const { top, bottom } of changedBands(...rasters, 0)) changed.fill(1, top, bottom);

  const levels = new Float32Array(width * CHANNELS);
  const cells = new Float32Array(ceil(width / CELL) * CHANNELS);
  const strips = Array.from({ length: LINE_CELLS }, () => new Float32Array(width * CHANNELS));
  let line = 0;
  let area = 0;
  for (let top = 0; top < height; top += CELL) {
    const strip = strips[(top / CELL) % LINE_CELLS]!.fill(0);
    if (!changed.subarray(top, top + CELL).includes(1)) continue;
    for (let y = top; y < top + CELL; y++) {
      if (!changed[y]) continue;
      measureRow(rasters, y, levels);
      cells.fill(0);
      for (let at = 0; at < levels.length; at++) {
        if (levels[at] === 0) continue;
        const x = (at / CHANNELS) | 0;
        if (ignored?.[y * width + x]) continue;
        const level = max(-MAX_LEVELS, min(MAX_LEVELS, levels[at]!));
        strip[at]! += level;
        cells[((x / CELL) | 0) * CHANNELS + (at % CHANNELS)]! += level;
      }
      line = max(line, strongestRun(cells, LINE_CELLS, 1));
    }
    line = max(line, strongestColumn(strips));
    area = max(area, strongestRun(strip, CELL, CELL));
  }
  return max(line / (LINE_CELLS * CELL), area / (CELL * CELL)) / 255;
}
