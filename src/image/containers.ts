// Walks the containers of the three formats without decoding a pixel. Each reader throws a plain Error that names
// the fault, and a RangeError when a length points past the end of the file.
import { crc32 } from 'node:zlib';
import type { Size } from './geometry.js';

export interface Container extends Size {
  lossy: boolean;
  animated: boolean;
}

export interface PngContainer extends Container {
  depth: number;
  channels: number;
  interlaced: boolean;
  compressed: Buffer[];
}

const PNG_CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

export function readPng(file: Buffer): PngContainer {
  const compressed: Buffer[] = [];
  let animated = false;
  let at = 8;
  let type = '';
  while (type !== 'IEND') {
    const end = at + 8 + file.readUInt32BE(at);
    type = file.toString('latin1', at + 4, at + 8);
    if (file.readUInt32BE(end) !== crc32(file.subarray(at + 4, end))) throw new Error(`wrong checksum at byte ${end}`);
    if (at === 8 && type !== 'IHDR') throw new Error('no header');
    if (type === 'IDAT' && end > at + 8) compressed.push(file.subarray(at + 8, end));
    if (type === 'acTL') animated = true;
    at = end + 4;
  }
  const channels = PNG_CHANNELS[file.readUInt8(25)];
  if (!channels) throw new Error('unknown colour type');
  if (compressed.length === 0) throw new Error('no pixel data');
  const size = { width: file.readUInt32BE(16), height: file.readUInt32BE(20) };
  return { ...size, lossy: false, animated, depth: file[24]!, channels, interlaced: file[28] === 1, compressed };
}

export function readWebp(file: Buffer): Container {
  const end = 8 + file.readUInt32LE(4);
  if (end > file.length) throw new RangeError();
  let at = 12;
  while (at < end) {
    const type = file.toString('latin1', at, at + 4);
    const length = file.readUInt32LE(at + 4);
    const body = at + 8;
    if (body + length > end) throw new RangeError();
    if (type === 'ANIM') return { width: 0, height: 0, lossy: true, animated: true };
    if (type === 'VP8 ' && file.readUIntBE(body + 3, 3) === 0x9d012a) {
      const width = file.readUInt16LE(body + 6) & 0x3fff;
      const height = file.readUInt16LE(body + 8) & 0x3fff;
      return { width, height, lossy: true, animated: false };
    }
    if (type === 'VP8L' && file[body] === 0x2f) {
      const bits = file.readUInt32LE(body + 1);
      return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1, lossy: false, animated: false };
    }
    at = body + length + (length % 2);
  }
  throw new Error('no pixel data');
}

const JPEG_SCAN = 0xda;
const JPEG_END = Buffer.from([0xff, 0xd9]);

/** Markers C0 to CF open a frame, except for three that hold tables. */
function opensFrame(marker: number): boolean {
  return marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
}

export function readJpeg(file: Buffer): Container {
  let size: Size | undefined;
  let at = 2;
  let marker = 0;
  while (marker !== JPEG_SCAN) {
    if (file.readUInt8(at) !== 0xff) throw new Error(`no marker at byte ${at}`);
    marker = file.readUInt8(at + 1);
    if (opensFrame(marker)) size = { width: file.readUInt16BE(at + 7), height: file.readUInt16BE(at + 5) };
    at += marker === 0xff ? 1 : 2 + file.readUInt16BE(at + 2);
  }
  // The search starts at the scan, because an embedded thumbnail has an end marker of its own.
  const end = file.indexOf(JPEG_END, at);
  if (end < 0) throw new RangeError();
  if (!size || end === at) throw new Error('no pixel data');
  return { ...size, lossy: true, animated: false };
}
