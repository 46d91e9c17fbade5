import { checkImageOptions } from './image-options.js';
import type { Raster } from './raster.js';

function isBlank({ data, channels }: Raster): boolean {
  const alpha = channels === 4 ? data[3] : undefined;
  for (let at = channels; at < data.length; at += channels) {
    if (channels === 4 && data[at + 3] !== alpha) return false;
    if (alpha !== 0 && (data[at] !== data[0] || data[at + 1] !== data[1] || data[at + 2] !== data[2])) return false;
  }
  return true;
}

/** Decodes an image, so that a damaged one throws. `blank` means one flat colour, or fully transparent. */
export async function validateImage(
  bytes: Uint8Array,
  { maxPixels, label = 'the image' }: { maxPixels?: number; label?: string } = {},
): Promise<{ blank: boolean }> {
  checkImageOptions({ maxPixels });
  const [{ openImage }, { decode }] = await Promise.all([import('./open-image.js'), import('./decode.js')]);
  return { blank: isBlank(await decode(openImage(bytes, label, maxPixels))) };
}
