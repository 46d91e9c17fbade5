import { types } from 'node:util';
import { RenderLoopError } from '../base/errors.js';
import { decodeBytes, isPlainText, refuseOtherContent } from './parse/decode.js';
import { domMarkup } from '../capture/in-page/dom-markup.js';
import { DEFAULT_MAX_BYTES, type Limits, tooLarge } from './tree/rules.js';
import { escapeText } from './print/tags.js';

/** A body with what is known about it. The content type may name the charset. */
export interface PageBody {
  body: string | Uint8Array | ArrayBuffer;
  contentType?: string | null;
  url?: string;
}

/** A jsdom, happy-dom or browser node. */
export interface DomNode {
  nodeType: number;
  nodeName: string;
}

/** A page that is already at hand. */
export type Page = string | Uint8Array | ArrayBuffer | PageBody | DomNode;

/** The bytes of a buffer or view from any realm, or null for another value. */
function bytesOf(value: unknown): Buffer | null {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return types.isAnyArrayBuffer(value) ? Buffer.from(value) : null;
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'an array';
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (typeof (value as PromiseLike<unknown>).then === 'function') return 'a promise (await it first)';
  const name = (value as object).constructor?.name;
  return name && name !== 'Object'
    ? `an instance of ${name}`
    : `an object with keys [${Object.keys(value).slice(0, 5).join(', ')}]`;
}

export function isDomNode(value: unknown): value is DomNode {
  const node = value as DomNode | null;
  return typeof node?.nodeType === 'number' && typeof node.nodeName === 'string';
}

/** The markup of a page, with LF line endings and only characters that UTF-8 can store. */
export function markupOf(page: unknown, { maxBytes = DEFAULT_MAX_BYTES }: Limits = {}): string {
  const wrapped = typeof page === 'object' && page !== null && !isDomNode(page) && 'body' in page;
  const body = wrapped ? page.body : isDomNode(page) ? domMarkup(page as Node) : page;
  const contentType = (wrapped && (page as PageBody).contentType) || undefined;
  const content = typeof body === 'string' ? body : bytesOf(body);
  if (content === null) {
    throw new RenderLoopError(
      'NOT_A_PAGE',
      `Expected a page and got ${describe(page)}. A page is an HTML string, bytes, { body, contentType } or a DOM ` +
        'node. Matchers also take a URL, a fetch or supertest response, and a browser page or locator.',
    );
  }
  // A character takes at most three bytes for each unit of its length, which spares most strings the count.
  if (content.length * 3 > maxBytes && Buffer.byteLength(content) > maxBytes) throw tooLarge(maxBytes);
  const text = (typeof content === 'string' ? content.toWellFormed() : decodeBytes(content, contentType)).replace(
    /^\ufeff/,
    '',
  );
  refuseOtherContent(text, contentType);
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  return isPlainText(lines, contentType) ? `<pre>\n${escapeText(lines)}</pre>` : lines;
}
