import { PNG } from 'pngjs';
import { usageError } from '../base/errors.js';
import { type Box, showSize } from './geometry.js';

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
