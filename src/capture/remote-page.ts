/** The pages that take time to read: URLs, responses, and what a browser shows. All are known by shape. */
import { RenderLoopError } from '../base/errors.js';
import { isRecord } from '../base/validate.js';
import type { Context } from '../config/context.js';
import { DEFAULT_MAX_BYTES, tooLarge } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { browserMarkup, isBrowserTarget } from './browser/target.js';
import { type HttpOptions, fetchPage } from './http/client.js';
import { checkStatus, checkedPage } from './http/status.js';
import { withoutCredentials } from './http/url-guard.js';
import { capturePageAtHand, isDomNode, isUrl } from './page-at-hand.js';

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

async function bodyOf(response: FetchResponse, maxBytes: number): Promise<Uint8Array> {
  if (response.bodyUsed) {
    throw new RenderLoopError(
      'NOT_A_PAGE',
      'The body of this response has been read already. Pass the text that you read, or a clone of the response.',
    );
  }

  // A clone leaves the body to the test. Only web streams can be cloned without a second reader.
  const web = response.body !== null && 'getReader' in response.body;
  const source = web ? response.clone() : response;
  if (!web || !source.body?.[Symbol.asyncIterator]) return new Uint8Array(await source.arrayBuffer());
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
): Promise<CapturedPage> {
  const label = withoutCredentials(response.url) || 'The server';
  const head = { status: response.status, location: response.headers.get('location'), url: response.url };
  // A wrong status says more than any trouble with the body.
  checkStatus(head, label, status);
  const body = await bodyOf(response, maxBytes);
  return checkedPage({ ...head, body, contentType: response.headers.get('content-type') }, label, status);
}

async function readSupertestResponse(
  { status, headers, text, body, req }: SupertestResponse,
  options: HttpOptions,
): Promise<CapturedPage> {
  const contentType = headers['content-type'];
  const content = ArrayBuffer.isView(body) && body.byteLength > 0 ? (body as Uint8Array) : (text ?? '');
  const response = { status, location: headers.location, body: content, contentType };
  const page = checkedPage(response, req?.path ?? 'The server', options.status);
  // supertest reads every text as UTF-8, so in another charset all accents would be one and the same character.
  if (typeof content === 'string' && content.includes('\ufffd') && !/utf-?8/i.test(contentType ?? '')) {
    throw new RenderLoopError(
      'NOT_A_PAGE',
      "supertest read this page as UTF-8, which it is not. Add .responseType('blob') to the request.",
    );
  }
  return page;
}

function isResponse(value: unknown): value is FetchResponse | SupertestResponse {
  return isRecord(value) && typeof value.status === 'number' && Boolean(value.headers);
}

export function isRemotePage(value: unknown): boolean {
  return !isDomNode(value) && (isUrl(value) || isResponse(value) || isBrowserTarget(value));
}

/** Captures any value that stands for a page. One at hand is read before the first await. */
export async function capturePage(context: Context, value: unknown, options: HttpOptions): Promise<CapturedPage> {
  if (!isRemotePage(value)) return capturePageAtHand(value);
  if (isUrl(value)) return fetchPage(context, { ...options, url: value.href });
  if (!isResponse(value)) return { source: 'browser', ...(await browserMarkup(value)) };
  return 'arrayBuffer' in value ? readFetchResponse(value, options) : readSupertestResponse(value, options);
}
