import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { RenderLoopError } from '../../base/errors.js';
import { encodingOf } from './charset.js';

const SIGNATURES: [RegExp, string][] = [
  [/^\x89PNG/, 'a PNG image'],
  [/^\xff\xd8\xff/, 'a JPEG image'],
  [/^GIF8[79]a/, 'a GIF image'],
  [/^RIFF....WEBP/s, 'a WebP image'],
  [/^%PDF-/, 'a PDF document'],
  [/^PK\x03\x04/, 'a ZIP archive'],
  [/^\x1f\x8b/, 'gzip-compressed data'],
];
const BINARY_TYPE = /^(?:(?:image(?!\/svg)|audio|video|font)\/[\w.+-]+|application\/(?:pdf|zip|gzip|wasm))/i;

function notHtml(what: string): RenderLoopError {
  const next = what.includes('image')
    ? 'For images, use toMatchGoldenScreenshot.'
    : 'Check the URL or the value given.';
  return new RenderLoopError('NOT_A_PAGE', `The body is ${what}, not HTML. ${next}`);
}

/** The text of some bytes, in the encoding that they declare. Throws for an image, an archive and the like. */
export function decodeBytes(bytes: Buffer, contentType = ''): string {
  const start = bytes.toString('latin1', 0, 16);
  const known = SIGNATURES.find(([signature]) => signature.test(start));
  if (known) throw notHtml(known[1]);
  return legacyHookDecode(bytes, encodingOf(bytes, contentType));
}

function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Throws for a body that no browser would show as a page. */
export function refuseOtherContent(text: string, contentType = ''): void {
  const binaryType = BINARY_TYPE.exec(contentType.trim());
  if (binaryType) throw notHtml(`binary data (${binaryType[0]})`);
  if (/^\s*[\w.-]+\/(?:[\w.-]+\+)?json\b/i.test(contentType) || isJson(text)) throw notHtml('JSON');
  // A stray control character can sit in a page; a file that opens with several is none.
  const start = text.slice(0, 512);
  const controls = start.match(/[\0-\x08\x0e-\x1a]/g)?.length ?? 0;
  const allowed = /^\s*<[!?a-z]/i.test(start) ? start.length / 4 : 0;
  const hasEndTag = /<\/[a-z]+>/i.test(start);
  if (controls > allowed && !hasEndTag) throw notHtml('binary data');
}

/** Whether a browser would show the body as it stands. Markup never counts, as `new Response(html)` says text/plain. */
export function isPlainText(text: string, contentType = ''): boolean {
  return /^\s*text\/(?!html|xml)/i.test(contentType) && !/^\s*(?:<[!?a-z]|$)|<\/[a-z][\w-]*>/i.test(text);
}
