import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { createSinglebyteDecoder } from '@exodus/bytes/single-byte.js';
import sniffEncoding from 'html-encoding-sniffer';
import { RenderLoopError } from '../../base/errors.js';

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
const MULTI_BYTE = /^(?:utf-|gb|big5|euc-|iso-2022|shift_jis)/;
/** Browsers obey a meta tag past the 1,024 bytes that the standard promises, so we look further too. */
const LATE_META_BYTES = 65_536;
const UNDECLARED = 'undeclared';

function notHtml(what: string): RenderLoopError {
  const next = what.includes('image')
    ? 'For images, use toMatchGoldenScreenshot.'
    : 'Check the URL or the value given.';
  return new RenderLoopError('NOT_A_PAGE', `The body is ${what}, not HTML. ${next}`);
}

function declaredEncoding(bytes: Buffer, contentType: string): string {
  const transportLayerEncodingLabel = /;\s*charset\s*=\s*["']?([^\s"';]+)/i.exec(contentType)?.[1];
  const early = sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: UNDECLARED });
  if (early !== UNDECLARED) return early;
  const head = bytes.toString('latin1', 0, LATE_META_BYTES).replace(/<!--[^]*?(?:-->|$)/g, '');
  const meta = /<meta\s[^<>]*charset[^<>]*>/i.exec(head)?.[0];
  return meta ? sniffEncoding(Buffer.from(meta, 'latin1'), { defaultEncoding: UNDECLARED }) : UNDECLARED;
}

/** Text by byte order mark, then header, then meta tag. Undeclared bytes are UTF-8 if they can be, else windows-1252. */
export function decodeBytes(bytes: Buffer, contentType = ''): string {
  const start = bytes.toString('latin1', 0, 16);
  const known = SIGNATURES.find(([signature]) => signature.test(start));
  if (known) throw notHtml(known[1]);

  let encoding = declaredEncoding(bytes, contentType).toLowerCase();
  if (encoding === UNDECLARED || encoding === 'replacement') encoding = isUtf8(bytes) ? 'utf-8' : 'windows-1252';
  if (encoding === 'utf-8') return bytes.toString('utf8');
  // Node 20 reads windows-1252 as Latin-1, which loses the euro sign and curly quotes.
  return MULTI_BYTE.test(encoding)
    ? new TextDecoder(encoding).decode(bytes)
    : createSinglebyteDecoder(encoding, true)(new Uint8Array(bytes));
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
  if (controls > (/^\s*<[!?a-z]/i.test(start) ? start.length / 4 : 0) && !/<\/[a-z]+>/i.test(start)) {
    throw notHtml('binary data');
  }
}

/** Whether a browser would show the body as it stands. Markup is given the doubt: `new Response(html)` says text/plain. */
export function isPlainText(text: string, contentType = ''): boolean {
  return /^\s*text\/(?!html|xml)/i.test(contentType) && !/^\s*(?:<[!?a-z]|$)|<\/[a-z][\w-]*>/i.test(text);
}
