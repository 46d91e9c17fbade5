/** Undoes a vertical shift between two images, so that what only moved is not drawn as changed. */
import { ROUNDING, type Stretch, alignRows } from './align-rows.js';
import { type Box, boxMask } from './geometry.js';
import { limitsFor } from './image-options.js';
import { type Band, type Raster, changedBands, copyWithAlpha } from './raster.js';
import { score } from './score.js';
import type { Spot } from './spots.js';

/** Two 8-bit images, and what is known of their difference. */
export interface Pairing {
  before: Raster;
  after: Raster;
  ignore: Box[];
  lossy: boolean;
  maxPixels: number;
}

/** Both images on one canvas, with equal content side by side. Rows that only one has are copied into the other. */
export interface LinedUp extends Pairing {
  spots: Spot[];
  /** The rows that only one image has. */
  gaps: Box[];
}

/** A stretch, and its first row on the canvas. */
type Placed = Stretch & { y: number };

/** With fewer changed rows than this, and the same height, a shift would hide little. */
const MIN_CHANGED_SHARE = 0.1;

function mayHaveShifted(before: Raster, after: Raster): boolean {
  if (before.height !== after.height) return true;
  const changed = changedBands(before, after, 0).reduce((rows, { top, bottom }) => rows + bottom - top, 0);
  return changed > after.height * MIN_CHANGED_SHARE;
}

function placed(stretches: Stretch[]): Placed[] {
  let bottom = 0;
  return stretches.map((stretch) => {
    bottom += stretch.height;
    return { ...stretch, y: bottom - stretch.height };
  });
}

function rowsOf({ data, width, channels }: Raster, top: number, height: number): Raster['data'] {
  return data.subarray(top * width * channels, (top + height) * width * channels);
}

/** The first of some rows in which a column of pixels differs, with the images lying top on top. */
function firstChangedRow([before, after]: [Raster, Raster], x: number, rows: Band): number {
  const { width, channels } = after;
  const bottom = Math.min(rows.bottom, before.height, after.height);
  for (let y = rows.top; y < bottom; y++) {
    const at = (y * width + x) * channels;
    for (let sample = at; sample < at + channels; sample++) if (before.data[sample] !== after.data[sample]) return y;
  }
  return bottom;
}

/** A sidebar stays where it is while the rows beside it move. On the canvas, it becomes equal in both images. */
function keepStillColumns(images: [Raster, Raster], [before, after]: [Raster, Raster], stretch: Placed): void {
  const { width, channels } = after;
  const { beforeY, afterY, height } = stretch;
  const lower = Math.max(beforeY, afterY);
  const band = { top: Math.min(beforeY, afterY), bottom: lower + height };
  for (let x = 0; x < width; x++) {
    const rows = firstChangedRow(images, x, band) - lower;
    for (let row = 0; row < rows; row++) {
      const at = ((stretch.y + row) * width + x) * channels;
      for (let sample = at; sample < at + channels; sample++) before.data[sample] = after.data[sample]!;
    }
  }
}

function onCanvas([before, after]: [Raster, Raster], stretches: Placed[], height: number): [Raster, Raster] {
  const blank = (): Raster => ({ ...after, height, data: new Uint8Array(after.width * height * after.channels) });
  const canvas: [Raster, Raster] = [blank(), blank()];
  for (const stretch of stretches) {
    const oldRows = rowsOf(before, stretch.beforeY, stretch.height);
    const newRows = rowsOf(after, stretch.afterY, stretch.height);
    rowsOf(canvas[0], stretch.y, stretch.height).set(stretch.kind === 'added' ? newRows : oldRows);
    rowsOf(canvas[1], stretch.y, stretch.height).set(stretch.kind === 'removed' ? oldRows : newRows);
    if (stretch.kind === 'shared' && stretch.beforeY !== stretch.afterY)
      keepStillColumns([before, after], canvas, stretch);
  }
  return canvas;
}

/** Where the boxes of the new image lie on the canvas. */
function boxesOnCanvas(boxes: Box[], stretches: Placed[]): Box[] {
  return stretches.flatMap(({ kind, y, afterY, height }) =>
    boxes.flatMap((box) => {
      const top = Math.max(box.y, afterY);
      const bottom = Math.min(box.y + box.height, afterY + height);
      return kind !== 'removed' && top < bottom ? { ...box, y: y + top - afterY, height: bottom - top } : [];
    }),
  );
}

function changedSpots({ before, after, ignore, lossy }: Pairing, stretches: Placed[]): Spot[] {
  const { grid } = score([before, after], boxMask(ignore, after), limitsFor({}, lossy));
  return grid.regions(lossy ? 'over-limit' : 'changed').map((box) => {
    const { y, beforeY, afterY } = stretches.findLast((stretch) => stretch.y <= box.y)!;
    return { kind: 'changed', ...box, beforeY: beforeY + box.y - y, afterY: afterY + box.y - y };
  });
}

function withSameChannels({ before, after }: Pairing): [Raster, Raster] {
  if (before.channels === after.channels) return [before, after];
  return before.channels === 3 ? [copyWithAlpha(before), after] : [before, copyWithAlpha(after)];
}

/** Undefined when nothing moved. */
export function lineUp(pairing: Pairing): LinedUp | undefined {
  const { width } = pairing.after;
  if (pairing.before.width !== width) return undefined;
  const images = withSameChannels(pairing);
  if (!mayHaveShifted(...images)) return undefined;
  const stretches = placed(alignRows(images, pairing.lossy));
  const height = stretches.reduce((rows, stretch) => rows + stretch.height, 0);
  const moved = stretches.some(({ kind, beforeY, afterY }) => kind === 'shared' && beforeY !== afterY);
  if (!moved || width * height > pairing.maxPixels) return undefined;

  const [before, after] = onCanvas(images, stretches, height);
  const lined = { ...pairing, before, after, ignore: boxesOnCanvas(pairing.ignore, stretches) };
  const gaps = stretches.flatMap(({ kind, ...rows }): Spot[] =>
    kind === 'shared' ? [] : [{ kind, x: 0, width, ...rows }],
  );
  // A banner of 58.6 pixels moves some lines by 58 and others by 59. Only where no more happened is that the change.
  const thick = gaps.filter((gap) => gap.height > ROUNDING);
  return { ...lined, gaps, spots: [...(thick.length > 0 ? thick : gaps), ...changedSpots(lined, stretches)] };
}
