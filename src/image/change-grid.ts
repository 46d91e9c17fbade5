import type { Box, Size } from './geometry.js';

const { clz32, max, min } = Math;

/** Cells are 8 pixels a side, so one byte says which of their columns, or rows, changed. */
const CELL = 8;
/** Cells this near join one region, which bridges the spaces between words and between lines. */
const REACH = 2;

const lowestBit = (bits: number): number => 31 - clz32(bits & -bits);
const bitLength = (bits: number): number => 32 - clz32(bits);

/** Where two images differ, kept per cell so that finding regions takes no second pass over the pixels. */
export class ChangeGrid {
  private readonly across: number;
  private readonly down: number;
  private readonly error: Float64Array;
  private readonly columnBits: Uint8Array;
  private readonly rowBits: Uint8Array;
  private readonly overLimit: Uint8Array;

  constructor({ width, height }: Size) {
    this.across = Math.ceil(width / CELL);
    this.down = Math.ceil(height / CELL);
    const cells = this.across * this.down;
    this.error = new Float64Array(cells);
    this.columnBits = new Uint8Array(cells);
    this.rowBits = new Uint8Array(cells);
    this.overLimit = new Uint8Array(cells);
  }

  /** Records the errors of a row, and returns their sum. */
  addRow(y: number, errors: Float64Array): number {
    let total = 0;
    const firstCell = this.cellAt(0, y);
    for (let left = 0; left < errors.length; left += CELL) {
      const end = min(left + CELL, errors.length);
      let sum = 0;
      let bits = 0;
      for (let x = left; x < end; x++) {
        sum += errors[x]!;
        if (errors[x]! > 0) bits |= 1 << (x - left);
      }
      if (bits === 0) continue;
      const cell = firstCell + ((left / CELL) | 0);
      this.error[cell]! += sum;
      this.columnBits[cell]! |= bits;
      this.rowBits[cell]! |= 1 << (y % CELL);
      total += sum;
    }
    return total;
  }

  /** Records a window that broke a limit. It is no larger than a cell, so its corners reach every cell it touches. */
  addWindow(x: number, y: number, { width, height }: Size): void {
    const right = x + width - 1;
    const bottom = y + height - 1;
    this.overLimit[this.cellAt(x, y)] = 1;
    this.overLimit[this.cellAt(right, y)] = 1;
    this.overLimit[this.cellAt(x, bottom)] = 1;
    this.overLimit[this.cellAt(right, bottom)] = 1;
  }

  /** Boxes around groups of changed pixels, the most error first. `over-limit` leaves a codec's noise out. */
  regions(cells: 'changed' | 'over-limit'): Box[] {
    const unvisited = this.rowBits.map((bits, cell) => (cells === 'changed' || this.overLimit[cell] ? bits : 0));
    const found: { box: Box; error: number }[] = [];
    for (let cell = 0; cell < unvisited.length; cell++) {
      if (unvisited[cell]) found.push(this.takeRegion(cell, unvisited));
    }
    return found.sort((a, b) => b.error - a.error).map(({ box }) => box);
  }

  private cellAt(x: number, y: number): number {
    return ((y / CELL) | 0) * this.across + ((x / CELL) | 0);
  }

  /** Flood-fills from a cell, and clears the cells that it reaches in `unvisited`. */
  private takeRegion(start: number, unvisited: Uint8Array): { box: Box; error: number } {
    let left = Infinity;
    let top = Infinity;
    let right = 0;
    let bottom = 0;
    let error = 0;
    const stack = [start];
    unvisited[start] = 0;
    while (stack.length > 0) {
      const cell = stack.pop()!;
      const column = cell % this.across;
      const row = (cell - column) / this.across;
      error += this.error[cell]!;
      left = min(left, column * CELL + lowestBit(this.columnBits[cell]!));
      right = max(right, column * CELL + bitLength(this.columnBits[cell]!));
      top = min(top, row * CELL + lowestBit(this.rowBits[cell]!));
      bottom = max(bottom, row * CELL + bitLength(this.rowBits[cell]!));
      for (let y = max(0, row - REACH); y <= min(this.down - 1, row + REACH); y++) {
        for (let x = max(0, column - REACH); x <= min(this.across - 1, column + REACH); x++) {
          const near = y * this.across + x;
          if (unvisited[near]) stack.push(near);
          unvisited[near] = 0;
        }
      }
    }
    return { box: { x: left, y: top, width: right - left, height: bottom - top }, error };
  }
}
