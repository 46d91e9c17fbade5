import { RenderLoopError, codeOf, isRenderLoopError, messageOf } from '../../base/errors.js';
import { readCapped } from '../../base/read-capped.js';
import { after } from '../../base/timers.js';
import type { Context } from '../../config/context.js';
import { DEFAULT_MAX_BYTES, tooLarge } from '../../page/tree/rules.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { MAX_HEADER_BYTES, agentFor } from './agent.js';
import { ACCEPTED_ENCODINGS, decompress } from './decompress.js';
import { checkedPage } from './status.js';
import { guardUrl, withoutCredentials } from './url-guard.js';

export const DEFAULT_TIMEOUT_MS = 15_000;
export const DEFAULT_COOKIE_NAME = 'PHPSESSID';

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
  /** Cookies from a login, or '' for none. They take the place of RENDERLOOP_COOKIE. */
  cookies?: string;
  /** Makes the error for a request that got no whole answer. */
  failure?: (cause: string) => RenderLoopError;
}

export interface HttpResponse {
  status: number;
  location: string | null;
  contentType: string | null;
  setCookies: string[];
  body: Buffer;
}

/** Why a request got no whole answer. */
interface Failure {
  cause: string;
  advice?: string;
}

const CUT_SHORT: Failure = { cause: 'the server closed the connection before it had answered in full' };
const UNKNOWN_AUTHORITY: Failure = {
  cause: 'its certificate is from an authority that Node does not know',
  advice: 'Point NODE_EXTRA_CA_CERTS at the root certificate of that authority, such as rootCA.pem in `mkcert -CAROOT`',
};
const FAILURES: Record<string, Failure> = {
  ECONNREFUSED: { cause: 'nothing listens there', advice: 'Start the server, or check the port' },
  ECONNRESET: CUT_SHORT,
  ERR_STREAM_PREMATURE_CLOSE: CUT_SHORT,
  ENOTFOUND: { cause: 'the host name is unknown' },
  DEPTH_ZERO_SELF_SIGNED_CERT: { cause: 'its certificate is self-signed', advice: 'Point NODE_EXTRA_CA_CERTS at it' },
  SELF_SIGNED_CERT_IN_CHAIN: UNKNOWN_AUTHORITY,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNKNOWN_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT: UNKNOWN_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNKNOWN_AUTHORITY,
  HPE_HEADER_OVERFLOW: {
    cause: `its response headers are larger than ${MAX_HEADER_BYTES / 1024} KiB, which a browser refuses too`,
    advice: 'Look for a cookie or a debugging header that has grown',
  },
};

function failureOf(error: unknown): Failure {
  return FAILURES[codeOf(error) ?? ''] ?? { cause: messageOf(error).replace(/^request to \S+ failed, reason: /, '') };
}

export function methodOf({ method, body }: Pick<HttpRequest, 'method' | 'body'>): string {
  return method?.toUpperCase() || (body ? 'POST' : 'GET');
}

/** Unlike `decodeURIComponent`, it lets a stray percent sign be. */
function percentDecode(text: string): string {
  return new URLSearchParams(`_=${text.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('_')!;
}

/** The headers that come from the user, with the credentials of the URL and the session. Names are in lower case. */
export function givenHeaders({ env }: Context, request: HttpRequest, url: URL): Record<string, string> {
  const headers: Record<string, string> = {};
  if (url.username || url.password) {
    const credentials = `${percentDecode(url.username)}:${percentDecode(url.password)}`;
    headers.authorization = `Basic ${Buffer.from(credentials).toString('base64')}`;
  }
  for (const [name, value] of Object.entries(request.headers ?? {})) headers[name.toLowerCase()] = String(value);
  const session = env.RENDERLOOP_COOKIE?.trim();
  const cookies = request.cookies ?? (session && `${request.cookieName ?? DEFAULT_COOKIE_NAME}=${session}`);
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

function headersFor(context: Context, request: HttpRequest, url: URL): Record<string, string> {
  return {
    accept: 'text/html,*/*;q=0.8',
    'accept-encoding': ACCEPTED_ENCODINGS,
    'user-agent': 'render-loop',
    ...(request.body && { 'content-type': 'application/x-www-form-urlencoded' }),
    ...givenHeaders(context, request, url),
  };
}

export function labelOf({ label, url }: HttpRequest): string {
  return label ?? withoutCredentials(url);
}

/** One request behind the URL guard. No redirect is followed, and any status is an answer. */
export async function send(context: Context, request: HttpRequest): Promise<HttpResponse> {
  const url = guardUrl(context, request);
  const { timeout = DEFAULT_TIMEOUT_MS, maxBytes = DEFAULT_MAX_BYTES } = request;
  const label = labelOf(request);
  const method = methodOf(request);
  const headers = headersFor(context, request, url);
  if (request.body && (method === 'GET' || method === 'HEAD')) {
    throw new RenderLoopError(
      'USAGE',
      `A ${method} request to ${label} cannot have a body. Put the data in the URL, or use POST.`,
    );
  }
  const { default: fetch } = await import('node-fetch');
  const agent = await agentFor(url);
  const controller = new AbortController();
  const cancel = after(timeout, () => controller.abort());
  try {
    const init = {
      method,
      headers,
      body: request.body || undefined,
      redirect: 'manual',
      compress: false,
      agent,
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
    const { cause, advice }: Failure = timedOut
      ? { cause: `timed out after ${timeout / 1000} s`, advice: 'Check the server, or raise the timeout' }
      : failureOf(error);
    if (request.failure) throw request.failure(cause);
    throw new RenderLoopError('HTTP', `Cannot fetch ${label}: ${cause}.${advice ? ` ${advice}.` : ''}`);
  } finally {
    cancel();
  }
}

/** Fetches a page, and refuses an unexpected status. */
export async function fetchPage(context: Context, request: HttpRequest): Promise<CapturedPage> {
  const response = await send(context, request);
  return checkedPage({ ...response, url: request.url }, labelOf(request), request.status);
}
