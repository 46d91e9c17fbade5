/** A screenshot of a live page notes in a PNG text chunk how it was taken. Those of capture version 1 have no note. */
import { crc32 } from 'node:zlib';
import { asBuffer } from './image-bytes.js';

const NOTE = Buffer.from('tEXtSoftware\0render-loop capture v2', 'latin1');
/** The signature and the header chunk come first. */
const HEADER_END = 33;
const FIELD = 4;

export function withCaptureVersion(png: Buffer): Buffer {
  const chunk = Buffer.alloc(FIELD + NOTE.length + FIELD);
  chunk.writeUInt32BE(NOTE.length - FIELD);
  NOTE.copy(chunk, FIELD);
  chunk.writeUInt32BE(crc32(NOTE), FIELD + NOTE.length);
  return Buffer.concat([png.subarray(0, HEADER_END), chunk, png.subarray(HEADER_END)]);
}

export function hasCaptureVersion(image: Uint8Array): boolean {
  return asBuffer(image).includes(NOTE);
}
