import pixelmatch from 'pixelmatch';
import { type Box, type Plane, type Size, boxMask, createPlane, fillBox } from './geometry.js';
import { asBuffer } from './image-bytes.js';
import { lineUp } from './line-up.js';
import { palettePng, type Rgb } from './palette-png.js';
import { changedBands, copyWithAlpha, sharedPart, toEightBits, type Raster } from './raster.js';
import { spotsInPlace, spotsText } from './spots.js';

export interface DiffInput {
  before: Raster;
  after: Raster;
  regions: Box[];
  ignore: Box[];
  lossy: boolean;
  maxPixels: number;
}

const SHADES = 16;
const ramp = (dark: Rgb, light: Rgb): Rgb[] =>
  Array.from({ length: SHADES }, (_, shade) => {
    const mix = (channel: 0 | 1 | 2): number =>
      dark[channel] + ((light[channel] - dark[channel]) * shade) / (SHADES - 1);
    return [mix(0), mix(1), mix(2)];
  });

/** Where each colour, or each ramp of shades, starts in the palette. */
const SHARED = 0;
const UNSHARED = SHADES;
const IGNORED = 2 * SHADES;
const CHANGED = 3 * SHADES;
const OUTLINE = CHANGED + 1;
const NOWHERE = CHANGED + 2;
const PALETTE: Rgb[] = [
  ...ramp([165, 165, 165], [255, 255, 255]),
  ...ramp([170, 100, 20], [255, 220, 160]),
  ...ramp([130, 170, 140], [215, 240, 220]),
  [255, 0, 0],
  [0, 80, 255],
  [90, 90, 90],
];

/** Keeps faint codec noise out of a region. Lossless images show every changed pixel. */
const LOSSY_PIXEL_THRESHOLD = 0.03;
/** Rows handed to pixelmatch at a time, which bounds its output buffer. */
const STRIP = 64;
const OUTLINE_GAP = 3;
const OUTLINE_WIDTH = 2;

/** Writes the shade of each pixel as it looks over white. */
function fadeRow(samples: Uint8Array, channels: number, indexes: Uint8Array, lightest: number): void {
  for (let x = 0, at = 0; x < indexes.length; x++, at += channels) {
    // Darkness runs to 1020 and alpha to 255, so the shift brings their product down to the 16 shades.
    const darkness = 1020 - samples[at]! - 2 * samples[at + 1]! - samples[at + 2]!;
    const alpha = channels === 4 ? samples[at + 3]! : 255;
    indexes[x] = lightest - ((darkness * alpha) >> 14);
  }
}

/** Draws a part of an 8-bit image in the shades of one ramp. */
function drawFaded(canvas: Plane, image: Raster, { part, firstShade }: { part: Box; firstShade: number }): void {
  const { width, height, channels } = image;
  const data = asBuffer(image.data);
  const left = Math.max(0, Math.floor(part.x));
  const right = Math.min(width, canvas.width, Math.ceil(part.x + part.width));
  const bottom = Math.min(height, canvas.height, Math.ceil(part.y + part.height));
  let above: { samples: Buffer; indexes: Uint8Array } | undefined;
  for (let y = Math.max(0, Math.floor(part.y)); y < bottom && left < right; y++) {
    const samples = data.subarray((y * width + left) * channels, (y * width + right) * channels);
    const indexes = canvas.data.subarray(y * canvas.width + left, y * canvas.width + right);
    // Between its lines of text, a page repeats its rows.
    if (above?.samples.equals(samples)) indexes.set(above.indexes);
    else fadeRow(samples, channels, indexes, firstShade + SHADES - 1);
    above = { samples, indexes };
  }
}

/** Pixels that are never marked. Outside its regions a lossy image differs by noise, as strong as a real change. */
function unmarked(size: Size, { ignore, lossy, regions }: DiffInput): Uint8Array | null {
  if (!lossy) return boxMask(ignore, size);
  const mask = createPlane(size);
  mask.data.fill(1);
  for (const region of regions) fillBox(mask, region, 0);
  for (const box of ignore) fillBox(mask, box, 1);
  return mask.data;
}

/** Some rows of an 8-bit image, in the form that pixelmatch takes. */
function rgbaRows({ data, width, channels }: Raster, top: number, rows: number): Uint8Array {
  const samples = data.subarray(top * width * channels, (top + rows) * width * channels);
  return copyWithAlpha({ width, height: rows, channels, data: samples }).data as Uint8Array;
}

function drawChanges(canvas: Plane, [before, after]: [Raster, Raster], input: DiffInput): void {
  const { width } = before;
  const ignored = unmarked(before, input);
  const options = { threshold: input.lossy ? LOSSY_PIXEL_THRESHOLD : 0, includeAA: true, diffMask: true };
  for (const band of changedBands(before, after, 0)) {
    for (let top = band.top; top < band.bottom; top += STRIP) {
      const rows = Math.min(STRIP, band.bottom - top);
      const marks = new Uint8Array(rows * width * 4);
      const ignoreMask = ignored?.subarray(top * width, (top + rows) * width);
      pixelmatch(rgbaRows(before, top, rows), rgbaRows(after, top, rows), marks, width, rows, {
        ...options,
        ignoreMask,
      });
      for (let row = 0; row < rows; row++) {
        for (let x = 0; x < width; x++) {
          const alpha = marks[(row * width + x) * 4 + 3];
          if (alpha) canvas.data[(top + row) * canvas.width + x] = CHANGED;
        }
      }
    }
  }
}

function drawOutline(canvas: Plane, region: Box): void {
  const margin = OUTLINE_GAP + OUTLINE_WIDTH;
  const x = Math.max(0, region.x - margin);
  const y = Math.max(0, region.y - margin);
  const width = Math.min(canvas.width, region.x + region.width + margin) - x;
  const height = Math.min(canvas.height, region.y + region.height + margin) - y;
  const sides = [
    { x, y, width, height: OUTLINE_WIDTH },
    { x, y: y + height - OUTLINE_WIDTH, width, height: OUTLINE_WIDTH },
    { x, y, width: OUTLINE_WIDTH, height },
    { x: x + width - OUTLINE_WIDTH, y, width: OUTLINE_WIDTH, height },
  ];
  for (const side of sides) fillBox(canvas, side, OUTLINE);
}

function createCanvas({ before, after, maxPixels }: DiffInput): Plane {
  const both = { width: Math.max(before.width, after.width), height: Math.max(before.height, after.height) };
  // A very wide image and a very tall one can each be allowed, while the box around both is not.
  const canvas = createPlane(both.width * both.height > maxPixels ? after : both);
  canvas.data.fill(NOWHERE);
  return canvas;
}

/** `input` holds 8-bit images. `gaps` are the rows that were copied from one into the other. */
function draw(input: DiffInput, gaps: Box[]): Plane {
  const { before, after } = input;
  const canvas = createCanvas(input);
  const shared = sharedPart(before, after);
  const { width, height } = shared[1];
  const toTheRight = { x: width, y: 0, width: Infinity, height };
  const below = { x: 0, y: height, width: Infinity, height: Infinity };
  for (const image of [before, after]) {
    drawFaded(canvas, image, { part: toTheRight, firstShade: UNSHARED });
    drawFaded(canvas, image, { part: below, firstShade: UNSHARED });
  }
  drawFaded(canvas, after, { part: { x: 0, y: 0, width, height }, firstShade: SHARED });
  for (const part of gaps) drawFaded(canvas, after, { part, firstShade: UNSHARED });
  for (const part of input.ignore) drawFaded(canvas, shared[1], { part, firstShade: IGNORED });
  for (const region of input.regions) drawOutline(canvas, region);
  // The changes come last, so that no outline hides a change.
  drawChanges(canvas, shared, input);
  return canvas;
}

/**
 * The after image faded, changed pixels red, regions outlined in blue, unshared parts orange, ignored ones green.
 * Rows that only moved up or down are compared where they went.
 */
export function drawDiff(given: DiffInput): Promise<Uint8Array> {
  const input = { ...given, before: toEightBits(given.before), after: toEightBits(given.after) };
  const lined = input.regions.length > 0 ? lineUp(input) : undefined;
  if (!lined) {
    const spots = spotsInPlace(input.regions, [input.before, input.after]);
    return palettePng(draw(input, []), PALETTE, spotsText(spots));
  }
  return palettePng(draw({ ...input, ...lined, regions: lined.spots }, lined.gaps), PALETTE, spotsText(lined.spots));
}
