import type { Raster } from './raster.js';

function isBlank({ data, channels }: Raster, skipCovers: boolean): boolean {
  let first = -1;
  for (let at = 0; at < data.length; at += channels) {
    if (skipCovers && data[at] === 255 && data[at + 1] === 0 && data[at + 2] === 255) continue;
    if (first < 0) first = at;
    if (channels === 4 && data[at + 3] !== data[first + 3]) return false;
    if (channels === 4 && data[at + 3] === 0) continue;
    if (data[at] !== data[first] || data[at + 1] !== data[first + 1] || data[at + 2] !== data[first + 2]) return false;
  }
  return true;
}

/**
 * Decodes an image, so that a damaged one throws. `blank` means one flat colour, or fully transparent.
 * With `covered`, the magenta covers of masks do not count.
 */
export async function validateImage(
  bytes: Uint8Array,
  { maxPixels, label = 'the image', covered = false }: { maxPixels?: number; label?: string; covered?: boolean } = {},
): Promise<{ blank: boolean }> {
  const [{ openImage }, { decode }] = await Promise.all([import('./open-image.js'), import('./decode.js')]);
  return { blank: isBlank(await decode(openImage(bytes, label, maxPixels)), covered) };
}
