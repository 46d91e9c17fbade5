import type { Size } from './geometry.js';

/** Sums over a window that slides across the rows pushed last. It holds no other rows of the image. */
export class WindowSums {
  /** The index is the window's left edge. The sums are valid once as many rows were pushed as the window is high. */
  readonly sums: Float64Array;
  private readonly columns: Float64Array;
  private readonly rows: Float64Array[];
  private readonly span: number;
  private pushed: number = 0;

  constructor(width: number, window: Size) {
    this.span = window.width;
    this.sums = new Float64Array(width - window.width + 1);
    this.columns = new Float64Array(width);
    this.rows = Array.from({ length: window.height }, () => new Float64Array(width));
  }

  push(row: Float64Array): void {
    const { columns, span, sums } = this;
    const oldest = this.rows[this.pushed % this.rows.length]!;
    this.pushed++;
    let sum = 0;
    for (let x = 0; x < row.length; x++) {
      const column = columns[x]! + (row[x]! - oldest[x]!);
      columns[x] = column;
      sum += column;
      const left = x - span + 1;
      if (left < 0) continue;
      sums[left] = sum;
      sum -= columns[left]!;
    }
    oldest.set(row);
  }
}
