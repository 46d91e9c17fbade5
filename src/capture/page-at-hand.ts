/** The pages that can be read at once. Nothing here needs Node, so a matcher can use it in a browser. */
import { RenderLoopError } from '../base/errors.js';
import { textOrBytes } from '../base/text-or-bytes.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { domMarkup } from './in-page/dom-markup.js';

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

export function isDomNode(value: unknown): value is DomNode {
  const node = value as DomNode | null;
  return typeof node?.nodeType === 'number' && typeof node.nodeName === 'string';
}

export function isUrl(value: unknown): value is URL {
  const url = value as URL | null;
  return typeof url?.href === 'string' && Boolean(url.searchParams);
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

/** Captures a string, bytes, `{ body }` or a DOM node as it is now. Throws for any other value. */
export function capturePageAtHand(page: unknown): CapturedPage {
  if (isDomNode(page)) return { source: 'dom', body: domMarkup(page as Node) };
  const wrapped = typeof page === 'object' && page !== null && 'body' in page;
  const { body: given, contentType, url } = (wrapped ? page : { body: page }) as PageBody;
  const body = textOrBytes(given);
  if (body !== undefined) return { source: 'value', body, contentType: String(contentType ?? '') || undefined, url };
  throw new RenderLoopError(
    'NOT_A_PAGE',
    `Expected a page and got ${describe(page)}. A page is an HTML string, bytes, { body, contentType } or a DOM ` +
      'node. Matchers also take a URL, an HTTP response, and a browser page or locator.',
  );
}
