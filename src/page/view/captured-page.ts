import { isXmlType } from '../parse/content-type.js';
import { decodeBytes, isPlainText, refuseOtherContent } from '../parse/decode.js';
import { escapeText } from '../print/tags.js';
import { DEFAULT_MAX_BYTES, type Limits, tooLarge } from '../tree/rules.js';

/** Where a page came from. `value` is a string, bytes or `{ body }` that a program handed over. */
export type PageSource = 'value' | 'dom' | 'http' | 'browser' | 'relay' | 'stdin' | 'snapshot';

/** A page as it was received. Nothing has been checked yet: that is the job of `prepare`. */
export interface CapturedPage {
  source: PageSource;
  body: string | Uint8Array;
  /** It may name the charset, and says whether the page is XML. */
  contentType?: string;
  /** Where it was read, when that is known. */
  url?: string;
  /** The `body` of a response such as Fastify's. A golden of format 1 holds that, read with no content type. */
  untypedBody?: string | Uint8Array;
}

/** A page as text. Captured again as it stands, it is the same page. */
export interface DecodedPage {
  /** Markup, with LF line endings and only characters that UTF-8 can store. */
  body: string;
  /** How the markup is to be read. Absent where the page came with no type. */
  contentType?: string;
}

/** Throws for a body that is too large, or that no browser would show as a page. */
export function decodePage(
  { body, contentType }: CapturedPage,
  { maxBytes = DEFAULT_MAX_BYTES }: Limits = {},
): DecodedPage {
  // A character takes at most three bytes for each unit of its length, which spares most strings the count.
  if (body.length * 3 > maxBytes && Buffer.byteLength(body) > maxBytes) throw tooLarge(maxBytes);
  const decoded =
    typeof body === 'string'
      ? body.toWellFormed()
      : decodeBytes(Buffer.from(body.buffer, body.byteOffset, body.byteLength), contentType);
  const text = decoded.replace(/^\ufeff/, '');
  refuseOtherContent(text, contentType);
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  if (isXmlType(contentType)) return { body: lines, contentType };
  const markup = isPlainText(lines, contentType) ? `<pre>\n${escapeText(lines)}</pre>` : lines;
  return contentType ? { body: markup, contentType: 'text/html' } : { body: markup };
}
