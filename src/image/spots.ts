/** The regions that a diff picture outlines. It carries them in a text chunk, so a report needs no decoder. */
import * as v from 'valibot';
import { parseJson } from '../base/validate.js';
import type { Box, Size } from './geometry.js';
import { asBuffer } from './image-bytes.js';

/** A region of the diff picture, and the row at which it starts in each image. */
export interface Spot extends Box {
  kind: 'changed' | 'added' | 'removed';
  beforeY: number;
  afterY: number;
}

const KEYWORD = 'render-loop regions\0';

const SPOTS = v.array(
  v.object({
    kind: v.picklist(['changed', 'added', 'removed']),
    x: v.number(),
    y: v.number(),
    width: v.number(),
    height: v.number(),
    beforeY: v.number(),
    afterY: v.number(),
  }),
);

/** Regions of two images that lie top left on top left. */
export function spotsInPlace(regions: Box[], [before, after]: [Size, Size]): Spot[] {
  return regions.map(({ x, y, width, height }) => {
    const isOutside = (size: Size): boolean => x >= size.width || y >= size.height;
    let kind: Spot['kind'] = 'changed';
    if (isOutside(before)) kind = 'added';
    else if (isOutside(after)) kind = 'removed';
    return { kind, x, y, width, height, beforeY: y, afterY: y };
  });
}

/** The body of the PNG's tEXt chunk. */
export function spotsText(spots: Spot[]): string {
  return KEYWORD + JSON.stringify(spots);
}

/** Undefined for a diff picture of an earlier release. */
export function spotsIn(diffPicture: Uint8Array): Spot[] | undefined {
  const bytes = asBuffer(diffPicture);
  const type = bytes.indexOf(`tEXt${KEYWORD}`);
  if (type < 4) return undefined;
  const body = bytes.toString('latin1', type + 4, type + 4 + bytes.readUInt32BE(type - 4));
  return parseJson(SPOTS, body.slice(KEYWORD.length)) ?? undefined;
}
