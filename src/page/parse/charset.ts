/** Finds the encoding of a page's bytes. */
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { Parser } from 'htmlparser2';
import { charsetLabel, isXmlType } from './content-type.js';

/** Browsers obey a meta tag past the 1,024 bytes that the standard promises, so we look further too. */
const META_BYTES = 65_536;
const XML_DECLARATION_BYTES = 1024;
const XML_ENCODING = /^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([^"']+)/;
/** The first bytes of `<?xml` in UTF-16, which XML may use with no byte order mark. */
const WIDE_XML_STARTS: Record<string, string> = { '3c003f00': 'utf-16le', '003c003f': 'utf-16be' };

/** Null for an unknown label, and for those that a browser turns into one replacement character. */
function encodingNamed(label: string | undefined): string | null {
  const encoding = label === undefined ? null : normalizeEncoding(label);
  return encoding === 'replacement' ? null : encoding;
}

/** A label that could be read as ASCII is wrong if it says UTF-16. */
function encodingNamedInPage(label: string | undefined): string | null {
  const encoding = encodingNamed(label);
  if (encoding === 'x-user-defined') return 'windows-1252';
  return encoding?.startsWith('utf-16') ? 'utf-8' : encoding;
}

function labelOfMeta(attributes: Record<string, string | undefined>): string | undefined {
  const isContentType = attributes['http-equiv']?.toLowerCase() === 'content-type';
  return attributes.charset ?? (isContentType ? charsetLabel(attributes.content) : undefined);
}

/** Only a real tag counts: one in an attribute, a comment or a script is text. */
function metaEncoding(bytes: Buffer): string | null {
  const head = bytes.toString('latin1', 0, META_BYTES);
  if (!/charset/i.test(head)) return null;
  let encoding: string | null = null;
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      if (name === 'meta') encoding ??= encodingNamedInPage(labelOfMeta(attributes));
      if (encoding) parser.pause();
    },
  });
  parser.write(head);
  return encoding;
}

function xmlEncoding(bytes: Buffer): string | null {
  const label = XML_ENCODING.exec(bytes.toString('latin1', 0, XML_DECLARATION_BYTES))?.[1];
  return WIDE_XML_STARTS[bytes.toString('hex', 0, 4)] ?? encodingNamedInPage(label);
}

/**
 * By byte order mark, then content type, then meta tag or XML declaration.
 * Undeclared bytes are UTF-8 if they can be, else windows-1252.
 */
export function encodingOf(bytes: Buffer, contentType: string): string {
  return (
    getBOMEncoding(bytes) ??
    encodingNamed(charsetLabel(contentType)) ??
    (isXmlType(contentType) ? xmlEncoding(bytes) : metaEncoding(bytes)) ??
    (isUtf8(bytes) ? 'utf-8' : 'windows-1252')
  );
}
