/** Pages that wait in memory are compressed. */
import { deflateSync, inflateSync } from 'node:zlib';

export function pack(content: string | Uint8Array): Buffer {
  // A copy, since zlib answers with a piece of a larger buffer.
  return Buffer.from(deflateSync(content, { level: 1 }));
}

export function unpack(packed: Uint8Array): Buffer {
  return inflateSync(packed);
}
