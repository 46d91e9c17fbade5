/** The responses of `fetch` and its kin, axios, supertest and undici. All are known by shape. */
import { readCapped } from '../../base/read-capped.js';
import { textOrBytes } from '../../base/text-or-bytes.js';
import { isRecord } from '../../base/validate.js';
import { tooLarge } from '../../page/tree/rules.js';
import { type Body, type PendingResponse, headerOf, refuseMisread, unreadable } from './response.js';

interface FetchResponse {
  status: number;
  url: string;
  redirected?: boolean;
  bodyUsed: boolean;
  body: Partial<AsyncIterable<Uint8Array>> | null;
  headers: unknown;
  clone(): FetchResponse;
  arrayBuffer(): Promise<ArrayBuffer>;
}

interface AxiosConfig {
  baseURL?: string;
  url?: string;
}

interface AxiosResponse {
  status: number;
  headers: unknown;
  data: unknown;
  config?: AxiosConfig;
  /** Node's request has the first two, an XMLHttpRequest the third. */
  request?: { res?: { responseUrl?: string }; _redirectable?: { _redirectCount?: number }; responseURL?: string };
}

interface SuperagentResponse {
  status: number;
  headers: unknown;
  text?: string;
  body?: unknown;
  redirects?: string[];
  req?: { path?: string; method?: string };
  /** Only supertest's has `expect`. */
  request?: { expect?: unknown };
}

interface UndiciResponse {
  statusCode: number;
  headers: unknown;
  body: AsyncIterable<unknown> & { bodyUsed: boolean };
  /** Every URL that was requested, when redirects are followed. */
  context?: { history?: URL[] };
}

const READ_ALREADY = 'The body of this response has been read already. Pass the text that you read';

/** Only a web stream needs no second reader. happy-dom's wraps one of Node, and its clone lacks what has arrived. */
function canBeCloned(body: unknown): boolean {
  if (!isRecord(body) || !('getReader' in body)) return false;
  return !Object.getOwnPropertySymbols(body).some(({ description }) => description === 'nodeStream');
}

async function fetchedBody(response: FetchResponse, maxBytes: number): Promise<Uint8Array> {
  if (response.bodyUsed) throw unreadable(`${READ_ALREADY}, or a clone of the response.`);

  // A clone leaves the body to the test.
  const web = canBeCloned(response.body);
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

function fromFetch(response: FetchResponse): PendingResponse {
  const { status, headers, url, redirected } = response;
  const followedUnless = redirected ? "redirect: 'manual'" : undefined;
  return { status, headers, url, followedUnless, read: (maxBytes) => fetchedBody(response, maxBytes) };
}

/** An XMLHttpRequest tells only where it ended, so that is held against the path that was asked for. */
function endedElsewhere({ baseURL, url = '' }: AxiosConfig, ended: string): boolean {
  const joins = baseURL && url !== '' && !URL.canParse(url);
  const asked = joins ? `${baseURL.replace(/\/+$/, '')}/${url.replace(/^\/+/, '')}` : url || (baseURL ?? '');
  const wanted = new URL(asked, new URL('/', ended)).pathname;
  const { pathname } = new URL(ended);
  // A relative path starts in the folder of a document that is not known here.
  return asked.startsWith('/') || URL.canParse(asked) ? pathname !== wanted : !pathname.endsWith(wanted);
}

function fromAxios({ status, headers, data, config, request }: AxiosResponse): PendingResponse {
  const followed = request?.responseURL
    ? endedElsewhere(config ?? {}, request.responseURL)
    : Boolean(request?._redirectable?._redirectCount);
  const head = {
    status,
    headers,
    url: request?.res?.responseUrl ?? request?.responseURL ?? config?.url,
    followedUnless: followed ? 'maxRedirects: 0' : undefined,
  };
  const read = (): Body => {
    const body = textOrBytes(data);
    if (body !== undefined) return refuseMisread(body, head, 'axios', "responseType: 'arraybuffer'");
    throw unreadable(
      "The data of this response is parsed JSON, a stream or a blob. For a page, request it with responseType: 'arraybuffer'.",
    );
  };
  return { ...head, read };
}

function fromSuperagent(response: SuperagentResponse): PendingResponse {
  const { status, headers, text, body, redirects = [], req, request } = response;
  // supertest follows a redirect only where the test asks for it.
  const followed = redirects.length > 0 && !request?.expect;
  const head = {
    status,
    headers,
    label: req?.path,
    ...(followed && { url: redirects.at(-1), followedUnless: '.redirects(0)' }),
  };
  const read = (): Body => {
    if (ArrayBuffer.isView(body) && body.byteLength > 0) return body as Uint8Array;
    if (typeof text === 'string') return refuseMisread(text, head, 'supertest', ".responseType('blob')");
    const isEmpty =
      [204, 304].includes(status) || req?.method === 'HEAD' || headerOf(headers, 'content-length') === '0';
    if (isEmpty || ArrayBuffer.isView(body)) return '';
    throw unreadable("This response holds no text. Pass its body, or with supertest add .responseType('blob').");
  };
  return { ...head, read };
}

function fromUndici({ statusCode, headers, body, context }: UndiciResponse): PendingResponse {
  const history = context?.history ?? [];
  const read = async (maxBytes: number): Promise<Body> => {
    if (body.bodyUsed) throw unreadable(`${READ_ALREADY}.`);
    const bytes = await readCapped(body, maxBytes);
    if (!bytes) throw tooLarge(maxBytes);
    return bytes;
  };
  const followedUnless = history.length > 1 ? 'maxRedirections: 0' : undefined;
  return { status: statusCode, headers, url: history.at(-1)?.href, followedUnless, read };
}

/** Undefined for a value that is no such response. */
export function nodeClientResponse(value: unknown): PendingResponse | undefined {
  if (!isRecord(value) || !value.headers) return undefined;
  const response: unknown = value;
  if (typeof value.status !== 'number') {
    const isUndici = typeof value.statusCode === 'number' && isRecord(value.body) && 'bodyUsed' in value.body;
    return isUndici ? fromUndici(response as UndiciResponse) : undefined;
  }
  if ('arrayBuffer' in value) return fromFetch(response as FetchResponse);
  if ('data' in value) return fromAxios(response as AxiosResponse);
  // A plain `{ status, headers, body }` is whole already.
  const isWhole = !('text' in value) && !('req' in value) && textOrBytes(value.body) !== undefined;
  return isWhole ? undefined : fromSuperagent(response as SuperagentResponse);
}
