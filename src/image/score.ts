import { ChangeGrid } from './change-grid.js';
import type { Size } from './geometry.js';
import type { ScoreLimits } from './image-options.js';
import { FULL_ERROR, measureRow, type RowErrors } from './pixel-errors.js';
import { changedBands, type Raster } from './raster.js';
import { WindowSums } from './window-sums.js';

/** About one character of body text, so a changed digit fills a window. */
const WINDOW = 8;

export interface Scores {
  rmse: number;
  localRmse: number;
  localLumaRmse: number;
}

/** The windows at every position over one measure of error, and the worst of them. */
class Windows {
  worst: number = 0;
  readonly errors: WindowSums;
  private readonly allowed: number;
  private readonly window: Size;

  constructor(width: number, window: Size, limit: number) {
    this.errors = new WindowSums(width, window);
    this.allowed = limit * limit * FULL_ERROR;
    this.window = window;
  }

  /** Looks at the windows whose top row is `top`; `counts` holds how many pixels of each are compared. */
  scan(top: number, counts: Float64Array, grid: ChangeGrid): void {
    const { sums } = this.errors;
    let { worst } = this;
    for (let x = 0; x < sums.length; x++) {
      if (sums[x] === 0) continue;
      const mean = sums[x]! / counts[x]!;
      if (mean > worst) worst = mean;
      if (mean > this.allowed) grid.addWindow(x, top, this.window);
    }
    this.worst = worst;
  }
}

function dropIgnored(ignored: Uint8Array, row: RowErrors, compared: Float64Array): void {
  for (let x = 0; x < ignored.length; x++) {
    compared[x] = 1 - ignored[x]!;
    if (!ignored[x]) continue;
    row.colour[x] = 0;
    row.luma[x] = 0;
  }
}

function countOnes(mask: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < mask.length; at++) count += mask[at]!;
  return count;
}

/** Scores two rasters of one size and depth. Ignored pixels leave both the sums and the counts they are divided by. */
export function score(
  rasters: [Raster, Raster],
  ignored: Uint8Array | null,
  limits: ScoreLimits,
): { scores: Scores; grid: ChangeGrid } {
  const [before, after] = rasters;
  const { width, height } = before;
  const window = { width: Math.min(WINDOW, width), height: Math.min(WINDOW, height) };
  const grid = new ChangeGrid(before);
  const row = { colour: new Float64Array(width), luma: new Float64Array(width) };
  const colour = new Windows(width, window, limits.local);
  const luma = limits.localLuma < Infinity ? new Windows(width, window, limits.localLuma) : null;
  const compared = new Float64Array(width);
  const counts = new WindowSums(width, window);
  counts.sums.fill(window.width * window.height);

  let total = 0;
  for (const { top, bottom } of changedBands(before, after, window.height - 1)) {
    for (let y = top; y < bottom; y++) {
      measureRow(rasters, y, row);
      if (ignored) {
        dropIgnored(ignored.subarray(y * width, (y + 1) * width), row, compared);
        counts.push(compared);
      }
      total += grid.addRow(y, row.colour);
      colour.errors.push(row.colour);
      luma?.errors.push(row.luma);
      const windowTop = y - window.height + 1;
      if (windowTop < top) continue;
      colour.scan(windowTop, counts.sums, grid);
      luma?.scan(windowTop, counts.sums, grid);
    }
  }

  const pixels = width * height - (ignored ? countOnes(ignored) : 0);
  const root = (mean: number): number => Math.sqrt(mean / FULL_ERROR);
  const rmse = total === 0 ? 0 : root(total / pixels);
  return { scores: { rmse, localRmse: root(colour.worst), localLumaRmse: root(luma?.worst ?? 0) }, grid };
}
