/** The pages that take time to read: URLs, responses, and what a browser shows. All are known by shape. */
import { RenderLoopError } from '../base/errors.js';
import { decodePage } from '../page/captured-page.js';
import { DEFAULT_MAX_BYTES, tooLarge } from '../page/tree/rules.js';
import { browserMarkup, isBrowserTarget } from './browser/target.js';
import { type HttpOptions, fetchPage } from './http/client.js';
import { checkStatus, checkedPage } from './http/status.js';
import { withoutCredentials } from './http/url-guard.js';
import { type PageBody, capturePageAtHand } from './page-at-hand.js';

interface FetchResponse {
  status: number;
  url: string;
  bodyUsed: boolean;
  body: Partial<AsyncIterable<Uint8Array>> | null;
  headers: { get(name: string): string | null };
  clone(): FetchResponse;
  arrayBuffer(): Promise<ArrayBuffer>;
}

interface SupertestResponse {
  status: number;
  headers: Record<string, string | undefined>;
  text?: string;
  body?: unknown;
  req?: { path?: string };
}

type Reader = (value: never, options: HttpOptions) => Promise<PageBody>;

async function bodyOf(response: FetchResponse, maxBytes: number): Promise<PageBody['body']> {
  if (response.bodyUsed) {
    throw new RenderLoopError(
      'NOT_A_PAGE',
      'The body of this response has been read already. Pass the text that you read, or a clone of the response.',
    );
  }

  // A clone leaves the body to the test. Only web streams can be cloned without a second reader.
  const web = response.body !== null && 'getReader' in response.body;
  const source = web ? response.clone() : response;
  if (!web || !source.body?.[Symbol.asyncIterator]) return source.arrayBuffer();
  // Not readCapped: leaving a for-await loop cancels the clone, which waits for the original to be cancelled too.
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = (source.body as ReadableStream<Uint8Array>).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    chunks.push(part.value);
  }
  return Buffer.concat(chunks);
}

async function readFetchResponse(
  response: FetchResponse,
  { status, maxBytes = DEFAULT_MAX_BYTES }: HttpOptions,
): Promise<PageBody> {
  const label = withoutCredentials(response.url) || 'The server';
  const answer = { status: response.status, location: response.headers.get('location') };
  // A wrong status says more than any trouble with the body.
  checkStatus(answer, label, status);
  const body = await bodyOf(response, maxBytes);
  return checkedPage({ ...answer, body, contentType: response.headers.get('content-type') }, label, status);
}

async function readSupertestResponse(
  { status, headers, text, body, req }: SupertestResponse,
  options: HttpOptions,
): Promise<PageBody> {
  const contentType = headers['content-type'];
  const content = ArrayBuffer.isView(body) && body.byteLength > 0 ? (body as Uint8Array) : (text ?? '');
  const answer = { status, location: headers.location, body: content, contentType };
  const page = checkedPage(answer, req?.path ?? 'The server', options.status);
  // supertest reads every text as UTF-8, so in another charset all accents would be one and the same character.
  if (typeof content === 'string' && content.includes('\ufffd') && !/utf-?8/i.test(contentType ?? '')) {
    throw new RenderLoopError(
      'NOT_A_PAGE',
      "supertest read this page as UTF-8, which it is not. Add .responseType('blob') to the request.",
    );
  }
  return page;
}

function readerFor(value: unknown): Reader | undefined {
  if (typeof value !== 'object' || value === null || 'nodeType' in value) return undefined;
  const { href, searchParams, status, headers, arrayBuffer } = value as Record<string, unknown>;
  if (typeof href === 'string' && searchParams) return (_url, options) => fetchPage({ ...options, url: href });
  if (typeof status === 'number' && headers)
    return typeof arrayBuffer === 'function' ? readFetchResponse : readSupertestResponse;
  return isBrowserTarget(value) ? browserMarkup : undefined;
}

export function isRemotePage(value: unknown): boolean {
  return readerFor(value) !== undefined;
}

/** The body of a remote page. Any other value comes back as it is. */
export async function readPage(value: unknown, options: HttpOptions): Promise<unknown> {
  return readerFor(value)?.(value as never, options) ?? value;
}

/**
 * A page as it is now, whatever becomes of it later: the `before` for a live page or a DOM node.
 * @example const before = await freezePage(page);
 */
export async function freezePage(page: unknown, options: HttpOptions = {}): Promise<PageBody> {
  // A node is read before the first await, so that a change straight after this call is not in the copy.
  return decodePage(capturePageAtHand(isRemotePage(page) ? await readPage(page, options) : page), options);
}
