// The caller's side of the relay.
import { join, posix } from 'node:path';
import * as v from 'valibot';
import { RenderLoopError, codeOf, usageError } from '../base/errors.js';
import { type Schema, parseJson } from '../base/validate.js';
import { send } from '../capture/http/client.js';
import { guardUrl } from '../capture/http/url-guard.js';
import type { Context } from '../config/context.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { MAX_TIMEOUT_MS, QUERY, RELAY_ROUTE, isReservedName } from './protocol.js';

/** Longer than any relay waits for its tab, so that the relay's own explanation comes first. */
const SILENCE_MS = MAX_TIMEOUT_MS + 5000;
/** Above the largest answer that a relay accepts from a tab. */
const MAX_ANSWER_BYTES = 80 * 1024 ** 2;
const SETUP_ADVICE = 'Start the dev server that has the relay, or run "render-loop relay", and check the URL.';

export interface RequestOptions {
  /** Passed to the client in the tab, which reads `selector` and `waitFor` and hands all to the app's `capture`. */
  params?: Record<string, string>;
  /** Reloads the tab first, so that it runs the code now on disk. */
  reload?: boolean;
  /** Hosts besides loopback where the relay may be. */
  allowHosts?: string[];
}

export interface RelayScreenshot {
  /** The absolute path of the timestamped file, on the relay's machine. */
  path: string;
  /** The absolute path of the `latest` copy, which the next capture replaces. */
  latest: string;
  bytes: Uint8Array;
}

export interface RelayHtml {
  body: string;
  /** The location of the tab. */
  url: string;
}

const REFUSAL = v.object({ ok: v.literal(false), error: v.string() });
const SCREENSHOT_REPLY = v.object({
  ok: v.literal(true),
  path: v.string(),
  latest: v.string(),
  folder: v.string(),
  base64: v.string(),
});
const HTML_REPLY = v.object({ ok: v.literal(true), html: v.string(), url: v.string() });

/** `relay` is an origin or the full route. */
export interface TabRequest extends RequestOptions {
  relay: string;
}

function urlFor(context: Context, { relay, params = {}, reload, allowHosts }: TabRequest, flag: string): URL {
  const url = guardUrl(context, { url: relay, allowHosts });
  if (url.pathname === '/') url.pathname = RELAY_ROUTE;
  for (const [name, value] of Object.entries(params)) url.searchParams.set(name, value);
  const reserved = [...url.searchParams.keys()].find(isReservedName);
  if (reserved) throw usageError(`The parameter name "${reserved}" belongs to the relay. Rename it.`);
  url.searchParams.set(flag, '');
  if (reload) url.searchParams.set(QUERY.reload, '');
  return url;
}

async function askRelay<Reply>(
  context: Context,
  request: TabRequest,
  { flag, schema }: { flag: string; schema: Schema<Reply> },
): Promise<Reply> {
  const url = urlFor(context, request, flag);
  const where = url.origin + url.pathname;
  const unreachable = (cause: string): RenderLoopError =>
    new RenderLoopError('RELAY', `Cannot reach the relay at ${where}: ${cause}. ${SETUP_ADVICE}`);
  const { status, body } = await send(context, {
    url: url.href,
    allowHosts: request.allowHosts,
    // A dev server restarts often, and a connection that was kept open would be dead.
    headers: { accept: 'application/json', connection: 'close' },
    cookies: '',
    timeout: SILENCE_MS,
    maxBytes: MAX_ANSWER_BYTES,
    failure: unreachable,
  }).catch((error: unknown) => {
    throw codeOf(error) === 'TOO_LARGE' ? unreachable('the answer is larger than any capture') : error;
  });
  const text = body.toString();
  const reply = status === 200 ? parseJson(schema, text) : undefined;
  if (reply) return reply;
  const refusal = parseJson(REFUSAL, text);
  if (refusal) throw new RenderLoopError('RELAY', `No capture from ${where}. ${refusal.error}`);
  throw new RenderLoopError(
    'RELAY',
    `${where} answered HTTP ${status}, but not as a render-loop relay. ${SETUP_ADVICE}`,
  );
}

/** A screenshot from the tab that is open. */
export async function tabScreenshot(context: Context, request: TabRequest): Promise<RelayScreenshot> {
  const reply = await askRelay(context, request, { flag: QUERY.bytes, schema: SCREENSHOT_REPLY });
  const absolute = (path: string): string => join(reply.folder, posix.basename(path));
  return { path: absolute(reply.path), latest: absolute(reply.latest), bytes: Buffer.from(reply.base64, 'base64') };
}

/** The live HTML of the tab that is open. */
export async function tabPage(context: Context, request: TabRequest): Promise<CapturedPage & RelayHtml> {
  const { html, url } = await askRelay(context, request, { flag: QUERY.html, schema: HTML_REPLY });
  return { source: 'relay', body: html, url };
}
