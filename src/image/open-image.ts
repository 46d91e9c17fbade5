import { RenderLoopError, messageOf } from '../base/errors.js';
import { readJpeg, readPng, readWebp, type Container, type PngContainer } from './containers.js';
import { showSize } from './geometry.js';
import { asBuffer, imageBytes, imageFormat, type ImageFormat } from './image-bytes.js';
import { DEFAULT_MAX_PIXELS } from './image-options.js';

/** An image whose container is whole and whose size is allowed. Its pixels are still compressed. */
export type ImageFile = { bytes: Buffer; label: string } & (
  (PngContainer & { format: 'png' }) | (Container & { format: 'webp' | 'jpeg' })
);

export const FORMAT_NAMES: Record<ImageFormat, string> = { png: 'PNG', webp: 'WebP', jpeg: 'JPEG' };

/** Scoring holds several rows as floats, so one endless row must not use up the pixel limit. */
const MAX_SIDE = 1_000_000;
const REPLACE = 'Restore the file, or take the screenshot again.';

function unreadable(label: string, why: string): RenderLoopError {
  return new RenderLoopError('BAD_IMAGE', `Cannot read ${label}: ${why}`);
}

/** The error for a file that a reader or a decoder gave up on. */
export function damaged(label: string, format: ImageFormat, cause: unknown): RenderLoopError {
  const fault = messageOf(cause).trim().split('\n')[0];
  return unreadable(label, `the ${FORMAT_NAMES[format]} is damaged (${fault}). ${REPLACE}`);
}

function whyNoImage(bytes: Buffer): string {
  if (bytes.length === 0) return `it is empty. ${REPLACE}`;
  const start = bytes.toString('latin1', 0, 40);
  if (start.startsWith('version https://git-lfs')) {
    return 'it is a Git LFS pointer, not the image. Run `git lfs pull`, and turn LFS on in the checkout step of CI.';
  }
  if (start.slice(1, 4) === 'PNG') {
    return 'the PNG was altered as if it were text. Read it without an encoding, and mark it binary in .gitattributes.';
  }
  const hex = bytes.toString('hex', 0, 8).replace(/..(?!$)/g, '$& ');
  return `it is not a PNG, WebP or JPEG (it starts with the bytes ${hex}). Use one of these formats.`;
}

function readContainer(bytes: Buffer, label: string): ImageFile {
  const format = imageFormat(bytes);
  if (!format) throw unreadable(label, whyNoImage(bytes));
  try {
    if (format === 'png') return { bytes, label, format, ...readPng(bytes) };
    if (format === 'webp') return { bytes, label, format, ...readWebp(bytes) };
    return { bytes, label, format, ...readJpeg(bytes) };
  } catch (error) {
    if ((error as Error).name !== 'RangeError') throw damaged(label, format, error);
    throw unreadable(label, `the ${FORMAT_NAMES[format]} is cut short after ${bytes.length} bytes. ${REPLACE}`);
  }
}

/** Checks all that can be checked without decoding. */
export function openImage(input: unknown, label: string, maxPixels: number = DEFAULT_MAX_PIXELS): ImageFile {
  const file = readContainer(asBuffer(imageBytes(input, label)), label);
  const pixels = file.width * file.height;
  if (file.animated) {
    throw unreadable(label, 'it is animated, and only one frame would be compared. Use a still image.');
  }
  if (pixels === 0) throw damaged(label, file.format, `its size is ${showSize(file)}`);

  const tooLarge = (limit: string): RenderLoopError =>
    new RenderLoopError('TOO_LARGE', `Cannot read ${label}: it is ${showSize(file)}, over the limit of ${limit}.`);
  if (pixels > maxPixels) {
    throw tooLarge(`${maxPixels.toLocaleString('en-US')} pixels. Shoot a part of the page, or raise \`maxPixels\``);
  }
  if (Math.max(file.width, file.height) > MAX_SIDE) {
    throw tooLarge(`${MAX_SIDE.toLocaleString('en-US')} pixels a side. Shoot a part of the page`);
  }
  return file;
}
