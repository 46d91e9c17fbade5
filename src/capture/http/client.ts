import { RenderLoopError, codeOf, isRenderLoopError, messageOf } from '../../base/errors.js';
import { readCapped } from '../../base/read-capped.js';
import { after } from '../../base/timers.js';
import { DEFAULT_MAX_BYTES, tooLarge } from '../../page/tree/rules.js';
import type { PageBody } from '../page-at-hand.js';
import { ACCEPTED_ENCODINGS, decompress } from './decompress.js';
import { checkedPage } from './status.js';
import { guardUrl, withoutCredentials } from './url-guard.js';

export const DEFAULT_TIMEOUT_MS = 15_000;

export interface HttpOptions {
  headers?: Record<string, string>;
  /** Hosts that may be fetched besides this machine. */
  allowHosts?: string[];
  /** Milliseconds for the whole exchange, body included. Default: 15,000. */
  timeout?: number;
  /** The name of the cookie whose value is in RENDERLOOP_COOKIE. Default: PHPSESSID. */
  cookieName?: string;
  /** The status that is expected. Default: any below 300. */
  status?: number | number[];
  /** The size of the body after decompression. Default: 32 MiB. */
  maxBytes?: number;
}

export interface HttpRequest extends HttpOptions {
  url: string;
  method?: string;
  body?: string;
  /** What messages call the request, when its URL may hold a secret. */
  label?: string;
  /** Cookies from a login. They take the place of RENDERLOOP_COOKIE. */
  cookies?: string;
}

export interface HttpResponse {
  status: number;
  location: string | null;
  contentType: string | null;
  setCookies: string[];
  body: Buffer;
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'nothing listens there. Start the server, or check the port',
  ECONNRESET: 'the server closed the connection before it had answered in full',
  ERR_STREAM_PREMATURE_CLOSE: 'the server closed the connection before it had answered in full',
  ENOTFOUND: 'the host name is unknown',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'its certificate is self-signed. Point NODE_EXTRA_CA_CERTS at it',
};

export function methodOf({ method, body }: Pick<HttpRequest, 'method' | 'body'>): string {
  return method?.toUpperCase() || (body ? 'POST' : 'GET');
}

function headersFor(request: HttpRequest, url: URL): Record<string, string> {
  const headers: Record<string, string> = {
    accept: 'text/html,*/*;q=0.8',
    'accept-encoding': ACCEPTED_ENCODINGS,
    'user-agent': 'render-loop',
  };
  if (request.body) headers['content-type'] = 'application/x-www-form-urlencoded';
  if (url.username || url.password) {
    const unescape = (part: string): string =>
      new URLSearchParams(`_=${part.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('_')!;
    headers.authorization = `Basic ${Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString('base64')}`;
  }
  for (const [name, value] of Object.entries(request.headers ?? {})) headers[name.toLowerCase()] = String(value);
  const session = process.env.RENDERLOOP_COOKIE?.trim();
  const cookies = request.cookies ?? (session && `${request.cookieName ?? 'PHPSESSID'}=${session}`);
  if (cookies) headers.cookie = [headers.cookie, cookies].filter(Boolean).join('; ');
  for (const [name, value] of Object.entries(headers)) {
    // Checked here because the library's own complaint would print the value.
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && !/[^\t\x20-\x7e\x80-\xff]/.test(value)) continue;
    throw new RenderLoopError(
      'USAGE',
      `The header ${JSON.stringify(name)} holds a line break or another character that HTTP forbids. Remove it.`,
    );
  }
  return headers;
}

/** One request behind the URL guard. No redirect is followed, and any status is an answer. */
export async function send(request: HttpRequest): Promise<HttpResponse> {
  const url = guardUrl(request.url, request.allowHosts, request.label);
  const {
    timeout = DEFAULT_TIMEOUT_MS,
    maxBytes = DEFAULT_MAX_BYTES,
    label = withoutCredentials(request.url),
  } = request;
  const [method, headers] = [methodOf(request), headersFor(request, url)];
  if (request.body && (method === 'GET' || method === 'HEAD')) {
    throw new RenderLoopError(
      'USAGE',
      `A ${method} request to ${label} cannot have a body. Put the data in the URL, or use POST.`,
    );
  }
  const { default: fetch } = await import('node-fetch');
  const controller = new AbortController();
  const cancel = after(timeout, () => controller.abort());
  try {
    const init = {
      method,
      headers,
      body: request.body || undefined,
      redirect: 'manual',
      compress: false,
      signal: controller.signal,
    } as const;
    const response = await fetch(withoutCredentials(url), init);
    const sent = await readCapped(response.body ?? [], maxBytes);
    const body = sent && (await decompress(sent, response.headers.get('content-encoding') ?? '', maxBytes));
    if (!body) throw tooLarge(maxBytes, `The page at ${label}`);
    return {
      status: response.status,
      location: response.headers.get('location'),
      contentType: response.headers.get('content-type'),
      setCookies: response.headers.raw()['set-cookie'] ?? [],
      body,
    };
  } catch (error) {
    const timedOut = controller.signal.aborted;
    controller.abort();
    if (isRenderLoopError(error)) throw error;
    const cause = timedOut
      ? `timed out after ${timeout / 1000} s. Check the server, or raise the timeout`
      : (CAUSES[codeOf(error) ?? ''] ?? messageOf(error).replace(/^request to \S+ failed, reason: /, ''));
    throw new RenderLoopError('HTTP', `Cannot fetch ${label}: ${cause}.`);
  } finally {
    cancel();
  }
}

/** Fetches a page, and refuses an unexpected status. */
export async function fetchPage(request: HttpRequest): Promise<PageBody> {
  return checkedPage(await send(request), request.label ?? withoutCredentials(request.url), request.status);
}
