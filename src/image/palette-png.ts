// Neither pngjs nor sharp takes palette indexes as input. At one byte a pixel and with no filter, a diff picture
// is written several times faster than through either, and with or without sharp it is the same file.
import { promisify } from 'node:util';
import { constants, crc32, deflate } from 'node:zlib';
import type { Plane } from './geometry.js';

export type Rgb = readonly [number, number, number];

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const DEPTH = 8;
const PALETTE_TYPE = 3;

function chunk(type: string, body: Uint8Array): Buffer {
  const bytes = Buffer.alloc(body.length + 12);
  bytes.writeUInt32BE(body.length);
  bytes.write(type, 4, 'latin1');
  bytes.set(body, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A PNG from one palette index per pixel. `text` is the body of a tEXt chunk. */
export async function palettePng(
  { data: indexes, width, height }: Plane,
  palette: Rgb[],
  text: string,
): Promise<Uint8Array> {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  header.set([DEPTH, PALETTE_TYPE], 8);
  // Each row opens with its filter type, and 0 is none.
  const rows = Buffer.alloc((width + 1) * height);
  for (let y = 0; y < height; y++) rows.set(indexes.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  const compressed = await promisify(deflate)(rows, { strategy: constants.Z_RLE, chunkSize: 1 << 20 });
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', header),
    chunk('PLTE', Buffer.from(palette.flat())),
    chunk('tEXt', Buffer.from(text, 'latin1')),
    chunk('IDAT', compressed),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
