import { inflateSync } from 'node:zlib';
import { RenderLoopError, codeOf, messageOf } from '../base/errors.js';
import type { PngContainer } from './containers.js';
import { loadSharp, type Sharp } from './load-sharp.js';
import { FORMAT_NAMES, damaged, type ImageFile } from './open-image.js';
import type { Raster } from './raster.js';

/** Below this, pngjs is done with a pair of images before sharp has loaded. */
const SHARP_FROM_PIXELS = 500_000;

/** The passes of an interlaced PNG: first column, first row, column step, row step. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
] as const;
const ONE_PASS = [[0, 0, 1, 1]] as const;

function inflatedLength({ width, height, depth, channels, interlaced }: PngContainer): number {
  let length = 0;
  for (const [x, y, stepX, stepY] of interlaced ? ADAM7 : ONE_PASS) {
    const columns = Math.ceil((width - x) / stepX);
    if (columns <= 0) continue;
    const rows = Math.ceil((height - y) / stepY);
    // Each row opens with a byte for its filter type.
    length += rows * (1 + Math.ceil((columns * channels * depth) / 8));
  }
  return length;
}

async function decodeWithPngjs(file: ImageFile & PngContainer): Promise<Raster['data']> {
  // pngjs makes up the rows that a short stream lacks, and inflates an interlaced one without a bound.
  const length = inflatedLength(file);
  const rows = inflateSync(Buffer.concat(file.compressed), { maxOutputLength: length });
  if (rows.length < length) throw new Error('rows are missing');
  const { PNG } = await import('pngjs');
  return PNG.sync.read(file.bytes, { checkCRC: false, skipRescale: file.depth === 16 }).data;
}

function decodeWithSharp(sharp: Sharp, file: ImageFile): Promise<Buffer> {
  // Stored samples are compared, as pngjs and ImageMagick do. The size has been checked.
  const image = sharp(file.bytes, { ignoreIcc: true, limitInputPixels: false, failOn: 'warning' });
  return image.toColourspace('srgb').raw().toBuffer();
}

function sharpMissingError(file: ImageFile, error: unknown): RenderLoopError {
  const state =
    codeOf(error) === 'MODULE_NOT_FOUND' ? 'is not installed' : `did not load (${messageOf(error).split('\n')[0]})`;
  const why = `${FORMAT_NAMES[file.format]} needs the package sharp, which ${state}`;
  return new RenderLoopError(
    'BAD_IMAGE',
    `Cannot read ${file.label}: ${why}. Run \`npm install --save-dev sharp\`, or use PNG.`,
  );
}

function decoderFor(file: ImageFile): () => Promise<Raster['data']> {
  const withPngjs = file.format === 'png' ? () => decodeWithPngjs(file) : null;
  const sixteenBits = file.format === 'png' && file.depth === 16;
  if (withPngjs && (sixteenBits || file.width * file.height < SHARP_FROM_PIXELS)) return withPngjs;
  const loaded = loadSharp();
  if ('sharp' in loaded) return () => decodeWithSharp(loaded.sharp, file);
  if (withPngjs) return withPngjs;
  throw sharpMissingError(file, loaded.error);
}

/** The pixels of a file. Both decoders give the same visible pixels, so no verdict depends on sharp being there. */
export async function decode(file: ImageFile): Promise<Raster> {
  const { width, height } = file;
  const decoder = decoderFor(file);
  try {
    const data = await decoder();
    const channels = data.length / (width * height);
    if (channels !== 3 && channels !== 4) throw new Error('its pixels do not fit its stated size');
    return { width, height, channels, data };
  } catch (error) {
    throw damaged(file.label, file.format, error);
  }
}
