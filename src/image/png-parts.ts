/** Cuts screenshots, and puts them together. */
import { PNG } from 'pngjs';
import { usageError } from '../base/errors.js';
import { type Box, type Size, showSize } from './geometry.js';
import { asBuffer } from './image-bytes.js';

/** A PNG, and where it belongs in a larger picture, in CSS pixels. */
export interface PngPart {
  bytes: Uint8Array;
  x: number;
  y: number;
}

/** The part of a PNG that lies in a box of CSS pixels, and where that part starts. `scale` is its pixels for each. */
export function cropPng(bytes: Buffer, box: Box, scale: number): { bytes: Buffer; x: number; y: number } {
  const whole = PNG.sync.read(bytes);
  const within = (place: number, size: number): number => Math.max(0, Math.min(size, Math.round(place * scale)));
  const x = within(box.x, whole.width);
  const y = within(box.y, whole.height);
  const width = within(box.x + box.width, whole.width) - x;
  const height = within(box.y + box.height, whole.height) - y;
  if (width === 0 || height === 0) {
    const size = showSize({ width: Math.round(whole.width / scale), height: Math.round(whole.height / scale) });
    throw usageError(`"clip" lies outside the screenshot, which is ${size}. Move it, or set fullPage: true.`);
  }
  const part = new PNG({ width, height });
  PNG.bitblt(whole, part, x, y, width, height, 0, 0);
  return { bytes: PNG.sync.write(part), x, y };
}

/** One picture of this size in CSS pixels, white where it has no part. */
export function joinPngs(parts: PngPart[], size: Size, scale: number): Buffer {
  const whole = new PNG({ width: Math.round(size.width * scale), height: Math.round(size.height * scale) });
  whole.data.fill(255);
  for (const { bytes, ...place } of parts) {
    const part = PNG.sync.read(asBuffer(bytes));
    const [x, y] = [Math.round(place.x * scale), Math.round(place.y * scale)];
    PNG.bitblt(part, whole, 0, 0, Math.min(part.width, whole.width - x), Math.min(part.height, whole.height - y), x, y);
  }
  return PNG.sync.write(whole);
}
