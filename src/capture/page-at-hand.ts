/** The pages that can be read at once. Nothing here needs Node, so a matcher can use it in a browser. */
import { RenderLoopError } from '../base/errors.js';
import { textOrBytes } from '../base/text-or-bytes.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { type DomNode, type RenderResult, type VueWrapper, markupOf, nodesOf } from './components.js';

export { type DomNode, isDomNode } from './components.js';

/** A body with what is known about it. The content type may name the charset. */
export interface PageBody {
  body: string | Uint8Array | ArrayBuffer;
  contentType?: string | null;
  url?: string;
}

/** A page that is already at hand. */
export type Page =
  string | Uint8Array | ArrayBuffer | PageBody | DomNode | RenderResult | VueWrapper | ArrayLike<DomNode | VueWrapper>;

export function isUrl(value: unknown): value is URL {
  const url = value as URL | null;
  return typeof url?.href === 'string' && Boolean(url.searchParams);
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'an array that holds more than elements';
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (typeof (value as PromiseLike<unknown>).then === 'function') return 'a promise (await it first)';
  const name = (value as object).constructor?.name;
  return name && name !== 'Object'
    ? `an instance of ${name}`
    : `an object with keys [${Object.keys(value).slice(0, 5).join(', ')}]`;
}

/** Captures a string, bytes, `{ body }` or DOM nodes as it is now. Throws for any other value. */
export function capturePageAtHand(page: unknown): CapturedPage {
  const nodes = nodesOf(page);
  if (nodes) return { source: 'dom', body: markupOf(nodes) };
  const wrapped = typeof page === 'object' && page !== null && 'body' in page;
  const { body: given, contentType, url } = (wrapped ? page : { body: page }) as PageBody;
  const body = textOrBytes(given);
  if (body !== undefined) return { source: 'value', body, contentType: String(contentType ?? '') || undefined, url };
  throw new RenderLoopError(
    'NOT_A_PAGE',
    `Expected a page and got ${describe(page)}. A page is an HTML string, bytes, { body, contentType }, a DOM ` +
      'node or a list of them, a render result or a Vue wrapper. Matchers also take a URL, an HTTP response, and a browser page or locator.',
  );
}
