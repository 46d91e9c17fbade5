import { promisify } from 'node:util';
import type { gunzip as Decoder } from 'node:zlib';
import { codeOf } from '../../base/errors.js';

export const ACCEPTED_ENCODINGS = 'gzip, deflate, br';

function decoderFor(encoding: string, bytes: Buffer): typeof Decoder | undefined {
  const { brotliDecompress, gunzip, inflate, inflateRaw } = process.getBuiltinModule('node:zlib');
  if (encoding === 'gzip' || encoding === 'x-gzip') return gunzip;
  // Some servers leave out the zlib wrapper, whose first byte names method 8.
  if (encoding === 'deflate') return (bytes[0]! & 0x0f) === 8 ? inflate : inflateRaw;
  return encoding === 'br' ? brotliDecompress : undefined;
}

/**
 * Undoes a Content-Encoding. Null when the result would be larger than `maxBytes`.
 * HTTP libraries forgive a gzip stream that ends early, and half a page would then become a golden.
 */
export async function decompress(body: Buffer, header: string, maxBytes: number): Promise<Buffer | null> {
  let bytes = body;
  for (const encoding of (header.toLowerCase().match(/[^\s,]+/g) ?? []).toReversed()) {
    const decoder = decoderFor(encoding, bytes);
    if (/^(?:compress|zstd|dc[bz])$/.test(encoding))
      throw new Error(`its body is compressed with ${encoding}. Have the server use one of ${ACCEPTED_ENCODINGS}`);
    // Browsers pass over other words here too, such as "identity" or a misplaced charset.
    if (!decoder || bytes.length === 0) continue;
    try {
      bytes = await promisify(decoder)(bytes, { maxOutputLength: Math.min(Math.ceil(maxBytes), 2 ** 31) });
    } catch (error) {
      if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return null;
      throw new Error(`its ${encoding} body is cut short or damaged. Check the server's log`, { cause: error });
    }
  }
  return bytes;
}
