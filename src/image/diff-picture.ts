import pixelmatch from 'pixelmatch';
import { boxMask, fillBox, type Box, type Size } from './geometry.js';
import { palettePng, type Rgb } from './palette-png.js';
import { changedBands, copyWithAlpha, sharedPart, toEightBits, type Raster } from './raster.js';

export interface DiffSubject {
  before: Raster;
  after: Raster;
  regions: Box[];
  ignore: Box[];
  lossy: boolean;
  maxPixels: number;
}

interface Canvas extends Size {
  indexes: Uint8Array;
}

const SHADES = 16;
const ramp = (dark: Rgb, light: Rgb): Rgb[] =>
  Array.from({ length: SHADES }, (_, shade) => {
    const mix = (channel: 0 | 1 | 2): number =>
      dark[channel] + ((light[channel] - dark[channel]) * shade) / (SHADES - 1);
    return [mix(0), mix(1), mix(2)];
  });

/** Where each colour, or each ramp of shades, starts in the palette. */
const [SHARED, UNSHARED, IGNORED] = [0, SHADES, 2 * SHADES];
const [CHANGED, OUTLINE, NOWHERE] = [3 * SHADES, 3 * SHADES + 1, 3 * SHADES + 2];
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

/** Draws a part of an image as it looks over white, in the shades of one ramp. */
function drawFaded(canvas: Canvas, { data, width, height, channels }: Raster, part: Box, firstShade: number): void {
  const { indexes } = canvas;
  const left = Math.max(0, Math.floor(part.x));
  const right = Math.min(width, canvas.width, Math.ceil(part.x + part.width));
  const bottom = Math.min(height, canvas.height, Math.ceil(part.y + part.height));
  for (let y = Math.max(0, Math.floor(part.y)); y < bottom; y++) {
    let at = (y * width + left) * channels;
    for (let to = y * canvas.width + left, end = to + right - left; to < end; to++, at += channels) {
      const ink = 1020 - data[at]! - 2 * data[at + 1]! - data[at + 2]!;
      indexes[to] = firstShade + SHADES - 1 - ((ink * (channels === 4 ? data[at + 3]! : 255)) >> 14);
    }
  }
}

/** Pixels that are never marked. Outside its regions a lossy image differs by noise, as strong as a real change. */
function unmarked(size: Size, { ignore, lossy, regions }: DiffSubject): Uint8Array | null {
  if (!lossy) return boxMask(ignore, size);
  const mask = new Uint8Array(size.width * size.height).fill(1);
  for (const region of regions) fillBox(mask, size, region, 0);
  for (const box of ignore) fillBox(mask, size, box, 1);
  return mask;
}

function drawChanges(canvas: Canvas, [before, after]: [Raster, Raster], subject: DiffSubject): void {
  const { width } = before;
  const ignored = unmarked(before, subject);
  const options = { threshold: subject.lossy ? LOSSY_PIXEL_THRESHOLD : 0, includeAA: true, diffMask: true };
  for (const band of changedBands(before, after, 0)) {
    for (let top = band.top; top < band.bottom; top += STRIP) {
      const rows = Math.min(STRIP, band.bottom - top);
      const [from, to] = [top * width, (top + rows) * width];
      const strip = ({ data, channels }: Raster): Uint8Array =>
        copyWithAlpha({ width, height: rows, channels, data: data.subarray(from * channels, to * channels) })
          .data as Uint8Array;
      const marks = new Uint8Array(rows * width * 4);
      const ignoreMask = ignored?.subarray(from, to);
      pixelmatch(strip(before), strip(after), marks, width, rows, { ...options, ignoreMask });
      for (let y = top, alpha = 3; y < top + rows; y++) {
        for (let x = 0; x < width; x++, alpha += 4) if (marks[alpha]) canvas.indexes[y * canvas.width + x] = CHANGED;
      }
    }
  }
}

function drawOutline(canvas: Canvas, region: Box): void {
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
  for (const side of sides) fillBox(canvas.indexes, canvas, side, OUTLINE);
}

function canvasFor({ before, after, maxPixels }: DiffSubject): Canvas {
  const both = { width: Math.max(before.width, after.width), height: Math.max(before.height, after.height) };
  // A very wide image and a very tall one can each be allowed, while the box around both is not.
  const { width, height } = both.width * both.height > maxPixels ? after : both;
  return { width, height, indexes: new Uint8Array(width * height).fill(NOWHERE) };
}

/** The after image faded, changed pixels red, regions outlined in blue, unshared parts orange, ignored ones green. */
export function drawDiff(subject: DiffSubject): Promise<Uint8Array> {
  const canvas = canvasFor(subject);
  const [before, after] = [toEightBits(subject.before), toEightBits(subject.after)];
  const shared = sharedPart(before, after);
  const { width, height } = shared[1];
  for (const image of [before, after]) {
    drawFaded(canvas, image, { x: width, y: 0, width: Infinity, height }, UNSHARED);
    drawFaded(canvas, image, { x: 0, y: height, width: Infinity, height: Infinity }, UNSHARED);
  }
  drawFaded(canvas, after, { x: 0, y: 0, width, height }, SHARED);
  for (const box of subject.ignore) drawFaded(canvas, shared[1], box, IGNORED);
  for (const region of subject.regions) drawOutline(canvas, region);
  // Last, so that no outline hides a change.
  drawChanges(canvas, shared, subject);
  return palettePng(canvas.indexes, canvas, PALETTE);
}
