import type { Size } from './geometry.js';
import { asBuffer } from './image-bytes.js';

/** Decoded pixels: red, green, blue and straight alpha, row by row, at 8 or 16 bits. */
export interface Raster extends Size {
  data: Uint8Array | Uint16Array;
  /** Screenshots come without alpha, and adding it would make decoding a quarter slower. */
  channels: 3 | 4;
}

/** Rows from `top` up to, but without, `bottom`. */
export interface Band {
  top: number;
  bottom: number;
}

/** 255 × 257 = 65535. */
export const EIGHT_TO_SIXTEEN: number = 257;

export function hasSixteenBits(raster: Raster): boolean {
  return raster.data.BYTES_PER_ELEMENT === 2;
}

function samplesLike(raster: Raster, length: number): Raster['data'] {
  return hasSixteenBits(raster) ? new Uint16Array(length) : new Uint8Array(length);
}

/** A copy with an alpha channel. */
export function copyWithAlpha(raster: Raster): Raster {
  const { data: from, channels } = raster;
  const data = samplesLike(raster, raster.width * raster.height * 4).fill(hasSixteenBits(raster) ? 65535 : 255);
  let to = 0;
  for (let at = 0; at < from.length; at += channels) {
    for (let channel = 0; channel < channels; channel++) data[to + channel] = from[at + channel]!;
    to += 4;
  }
  return { ...raster, data, channels: 4 };
}

function toSixteenBits(raster: Raster): Raster {
  if (hasSixteenBits(raster)) return raster;
  return { ...raster, data: new Uint16Array(raster.data).map((sample) => sample * EIGHT_TO_SIXTEEN) };
}

export function toEightBits(raster: Raster): Raster & { data: Uint8Array } {
  if (!hasSixteenBits(raster)) return raster as Raster & { data: Uint8Array };
  const data = new Uint8Array(raster.data.length);
  for (let at = 0; at < data.length; at++) data[at] = raster.data[at]! / EIGHT_TO_SIXTEEN + 0.5;
  return { ...raster, data };
}

function crop(raster: Raster, width: number, height: number): Raster {
  const { channels } = raster;
  const row = width * channels;
  if (width === raster.width) return { width, height, channels, data: raster.data.subarray(0, row * height) };
  const data = samplesLike(raster, row * height);
  for (let y = 0; y < height; y++) {
    const from = y * raster.width * channels;
    data.set(raster.data.subarray(from, from + row), y * row);
  }
  return { width, height, channels, data };
}

/** The top left part that both images cover, with the same channels and depth. Nothing is rescaled. */
export function sharedPart(before: Raster, after: Raster): [Raster, Raster] {
  const width = Math.min(before.width, after.width);
  const height = Math.min(before.height, after.height);
  let a = crop(before, width, height);
  let b = crop(after, width, height);
  if (a.channels < b.channels) a = copyWithAlpha(a);
  if (b.channels < a.channels) b = copyWithAlpha(b);
  return hasSixteenBits(a) || hasSixteenBits(b) ? [toSixteenBits(a), toSixteenBits(b)] : [a, b];
}

/** The rows that differ, with `margin` rows around them. The rest costs one native comparison a row. */
export function changedBands(before: Raster, after: Raster, margin: number): Band[] {
  const a = asBuffer(before.data);
  const b = asBuffer(after.data);
  const row = a.length / before.height;
  const bands: Band[] = [];
  for (let y = 0; y < before.height; y++) {
    const at = y * row;
    if (a.compare(b, at, at + row, at, at + row) === 0) continue;
    const band = { top: Math.max(0, y - margin), bottom: Math.min(before.height, y + margin + 1) };
    const last = bands.at(-1);
    if (last && last.bottom >= band.top) last.bottom = band.bottom;
    else bands.push(band);
  }
  return bands;
}
