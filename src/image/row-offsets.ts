/** By how many rows the parts of one image may have moved in another of the same width. */
import type { Raster } from './raster.js';

// In Jest's sandbox every read of a global is slow, which shows in a loop over pixels.
const { abs, ceil, floor, max, min } = Math;

/** A row is compared in this many cells, so that a sidebar that stays does not hide a column that moves. */
export const CELLS = 16;
const ALL_CELLS = 2 ** CELLS - 1;
/** So many rows with something in them vote. */
const VOTERS = 300;
const MAX_OFFSETS = 12;
/** A codec moves the mean brightness of a cell by less than this, of 255. */
const LOSSY_TOLERANCE = 1.5;
/** Every other pixel tells one row from another well enough. */
const STEP = 2;

/** The brightness of each cell of each row of an 8-bit image. */
export class RowCells {
  readonly height: number;
  private readonly sums: Int32Array;
  /** For each row, a bit for each cell that is unlike the one above it. Blank rows match at any offset. */
  private readonly busy: Uint16Array;
  private readonly tolerance: number;

  constructor({ data, width, height, channels }: Raster, lossy: boolean) {
    const cellWidth = ceil(width / CELLS);
    const tolerance = lossy ? (4 * LOSSY_TOLERANCE * cellWidth) / STEP : 0;
    const sums = new Int32Array(height * CELLS);
    const busy = new Uint16Array(height);
    for (let y = 0; y < height; y++) {
      for (let cell = 0; cell < CELLS; cell++) {
        const end = (y * width + min(width, (cell + 1) * cellWidth)) * channels;
        let sum = 0;
        for (let at = (y * width + cell * cellWidth) * channels; at < end; at += STEP * channels) {
          sum += data[at]! + 2 * data[at + 1]! + data[at + 2]!;
        }
        sums[y * CELLS + cell] = sum;
        if (y > 0 && abs(sum - sums[(y - 1) * CELLS + cell]!) > 2 * tolerance) busy[y]! |= 1 << cell;
      }
    }
    this.height = height;
    this.sums = sums;
    this.busy = busy;
    this.tolerance = tolerance;
  }

  /** Content that stays in its place while most moves says nothing of where the rows went. */
  discountSidebars(other: RowCells): void {
    const changed = this.busyRows().filter((y) => y < other.height && this.equalCells(y, other, y) < CELLS);
    const mostStays = (cells: number): boolean => {
      let balance = 0;
      for (const y of changed) {
        const busy = this.busy[y]! & cells;
        balance += 2 * this.countEqual(y, other, y, busy) - this.countEqual(y, this, y, busy);
      }
      return balance > 0;
    };
    if (mostStays(ALL_CELLS)) return;
    for (let cell = 0; cell < CELLS; cell++) {
      if (!mostStays(1 << cell)) continue;
      for (let y = changed[0]!; y < this.height; y++) this.busy[y]! &= ~(1 << cell);
    }
  }

  busyRows(): number[] {
    return [...this.busy.keys()].filter((y) => this.busy[y] !== 0);
  }

  /** How many cells of two rows are alike. */
  equalCells(y: number, other: RowCells, otherY: number): number {
    return this.countEqual(y, other, otherY, ALL_CELLS);
  }

  /** How many cells of two rows are alike and busy in both. */
  equalBusyCells(y: number, other: RowCells, otherY: number): number {
    return this.countEqual(y, other, otherY, this.busy[y]! & other.busy[otherY]!);
  }

  private countEqual(y: number, other: RowCells, otherY: number, cells: number): number {
    let equal = 0;
    for (let cell = 0; cells >> cell !== 0; cell++) {
      if (((cells >> cell) & 1) === 0) continue;
      if (abs(this.sums[y * CELLS + cell]! - other.sums[otherY * CELLS + cell]!) <= this.tolerance) equal++;
    }
    return equal;
  }
}

/** The offsets to the old rows that a new row is most like. */
function bestOffsets(before: RowCells, after: RowCells, y: number, candidates: number[]): number[] {
  let best = 1;
  let offsets: number[] = [];
  for (const oldY of candidates) {
    const equal = after.equalBusyCells(y, before, oldY);
    if (equal < best) continue;
    if (equal > best) offsets = [];
    best = equal;
    offsets.push(y - oldY);
  }
  return offsets;
}

/** The likeliest offsets, new row less old row, ascending. Those that hold the tops and the bottoms together are among them. */
export function likelyOffsets(before: RowCells, after: RowCells): number[] {
  const candidates = before.busyRows();
  const rows = after.busyRows();
  const stride = max(1, rows.length / VOTERS);
  const votes = new Map<number, number>();
  for (let index = 0; index < rows.length; index += stride) {
    const offsets = bestOffsets(before, after, rows[floor(index)]!, candidates);
    for (const offset of offsets) votes.set(offset, (votes.get(offset) ?? 0) + 1 / offsets.length);
  }
  const likeliest = [...votes].sort((a, b) => b[1] - a[1]).map(([offset]) => offset);
  return [...new Set([0, after.height - before.height, ...likeliest.slice(0, MAX_OFFSETS)])].sort((a, b) => a - b);
}
