/** Pairs the rows of two images, as a line diff pairs lines. It explains a difference, and never decides a verdict. */
import type { Raster } from './raster.js';
import { CELLS, RowCells, likelyOffsets } from './row-offsets.js';

const { abs } = Math;

/** Rows that both images have, or only one. A side that lacks them says where they would stand. */
export interface Stretch {
  kind: 'shared' | 'added' | 'removed';
  beforeY: number;
  afterY: number;
  height: number;
}

/** A cell with content that matches is evidence. A blank one only settles where a gap begins. */
const BUSY_CELL = CELLS;
/** A gap must win back about one word, twelve rows high. */
const GAP = 12 * BUSY_CELL;
/** Layout rounds fractions of a pixel, which leaves gaps this thin all down a page. They cost less. */
export const ROUNDING = 1;
const THIN_GAP = 3 * BUSY_CELL;
const NO_WAY = -(2 ** 30);

/**
 * The best path through the new rows. A state is a number of new rows that are done, and the offset of the old rows.
 * Answers for each state the one that it is best reached from.
 */
function bestSteps(before: RowCells, after: RowCells, offsets: number[]): Int32Array {
  const width = offsets.length;
  const scores = new Int32Array((after.height + 1) * width).fill(NO_WAY);
  const steps = new Int32Array(scores.length).fill(-1);
  const offer = (from: number, to: number, gain: number): void => {
    if (scores[from]! + gain <= scores[to]!) return;
    scores[to] = scores[from]! + gain;
    steps[to] = from;
  };
  scores[offsets.indexOf(0)] = 0;
  for (let y = 0; y <= after.height; y++) {
    // A removal lowers the offset and stays in the row, so the high offsets go first.
    for (let index = width - 1; index >= 0; index--) {
      const state = y * width + index;
      const oldY = y - offsets[index]!;
      if (scores[state] === NO_WAY || oldY > before.height) continue;
      if (y < after.height && oldY < before.height) {
        const gain = after.equalCells(y, before, oldY) + BUSY_CELL * after.equalBusyCells(y, before, oldY);
        offer(state, state + width, gain);
      }
      for (let next = 0; next < width; next++) {
        const nextY = next > index ? oldY + offsets[next]! : y;
        if (next === index || nextY > after.height) continue;
        const isThin = abs(offsets[next]! - offsets[index]!) <= ROUNDING;
        offer(state, nextY * width + next, isThin ? -THIN_GAP : -GAP);
      }
    }
  }
  return steps;
}

function kindOf(oldRows: number, newRows: number): Stretch['kind'] {
  if (oldRows === newRows) return 'shared';
  return newRows > 0 ? 'added' : 'removed';
}

/** The stretches of two 8-bit images of one width, from the top down. */
export function alignRows(images: [before: Raster, after: Raster], lossy: boolean): Stretch[] {
  const before = new RowCells(images[0], lossy);
  const after = new RowCells(images[1], lossy);
  after.discountSidebars(before);
  const offsets = likelyOffsets(before, after);
  const steps = bestSteps(before, after, offsets);
  const rowsAt = (state: number): { beforeY: number; afterY: number } => {
    const afterY = Math.floor(state / offsets.length);
    return { afterY, beforeY: afterY - offsets[state % offsets.length]! };
  };

  const stretches: Stretch[] = [];
  let state = after.height * offsets.length + offsets.indexOf(after.height - before.height);
  while (steps[state]! >= 0) {
    const end = rowsAt(state);
    state = steps[state]!;
    const start = rowsAt(state);
    const rows = [end.beforeY - start.beforeY, end.afterY - start.afterY] as const;
    const stretch = { kind: kindOf(...rows), ...start, height: Math.max(...rows) };
    if (stretches.at(-1)?.kind === stretch.kind) stretch.height += stretches.pop()!.height;
    stretches.push(stretch);
  }
  return stretches.reverse();
}
