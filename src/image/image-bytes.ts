import { RenderLoopError } from '../base/errors.js';

/** The bytes of a PNG, WebP or JPEG file, or a data URL that holds them. */
export type ImageInput = Uint8Array | ArrayBuffer | string;

export type ImageFormat = 'png' | 'webp' | 'jpeg';

/** A Buffer over the same memory. */
export function asBuffer(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

function dataUrlBytes(url: string, label: string): Uint8Array {
  const comma = url.indexOf(',');
  const payload = url
    .slice(comma + 1)
    .replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  const base64 = /;\s*base64\s*$/i.test(url.slice(0, comma));
  // Buffer.from skips characters that are not base64, which would hide the damage.
  if (comma < 0 || (base64 && /[^\w+/=\s-]/.test(payload))) {
    throw new RenderLoopError(
      'BAD_IMAGE',
      `Cannot read ${label}: the data URL is malformed. It should look like "data:image/png;base64,iVBOR...".`,
    );
  }
  return Buffer.from(payload, base64 ? 'base64' : 'latin1');
}

/** The bytes of an image input. It goes by shape, since test sandboxes have their own Uint8Array. */
export function imageBytes(input: unknown, label: string = 'the image'): Uint8Array {
  const kind = Object.prototype.toString.call(input).slice('[object '.length, -1);
  if (kind === 'Uint8Array' || kind === 'DataView') return asBuffer(input as Uint8Array);
  if (kind === 'ArrayBuffer' || kind === 'SharedArrayBuffer') return Buffer.from(input as ArrayBuffer);
  if (typeof input === 'string' && /^data:/i.test(input)) return dataUrlBytes(input, label);

  let got = `a value of type ${kind.toLowerCase()}`;
  let advice = 'Pass the bytes of a PNG, WebP or JPEG file, or a data URL.';
  if (typeof input === 'string') {
    got = `the string ${JSON.stringify(input.length > 40 ? `${input.slice(0, 40)}...` : input)}`;
    advice += ' For a path, read the file first.';
  } else if (kind === 'Promise') {
    advice = 'Await it first.';
  }
  throw new RenderLoopError('BAD_IMAGE', `Cannot read ${label}: got ${got}. ${advice}`);
}

/** The format that the first bytes announce. The rest is not looked at. */
export function imageFormat(bytes: Uint8Array): ImageFormat | null {
  const start = asBuffer(bytes).toString('latin1', 0, 12);
  if (start.startsWith('\x89PNG\r\n\x1a\n')) return 'png';
  if (start.startsWith('RIFF') && start.endsWith('WEBP')) return 'webp';
  return start.startsWith('\xff\xd8\xff') ? 'jpeg' : null;
}
