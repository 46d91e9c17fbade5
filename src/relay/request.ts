// The caller's side. It uses node:http, because Jest's jsdom environment has no fetch.
import { type IncomingMessage, get as httpGet } from 'node:http';
import { get as httpsGet } from 'node:https';
import { join, posix } from 'node:path';
import { RenderLoopError, codeOf, messageOf } from '../base/errors.js';
import { readCapped } from '../base/read-capped.js';
import { guardUrl } from '../capture/http/url-guard.js';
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

function urlFor(relayUrl: string, flag: string, { params = {}, reload, allowHosts }: RequestOptions): URL {
  const url = guardUrl(relayUrl, allowHosts);
  if (url.pathname === '/') url.pathname = RELAY_ROUTE;
  for (const [name, value] of Object.entries(params)) url.searchParams.set(name, value);
  const reserved = [...url.searchParams.keys()].find(isReservedName);
  if (reserved) throw new RenderLoopError('USAGE', `The parameter name "${reserved}" belongs to the relay. Rename it.`);
  url.searchParams.set(flag, '');
  if (reload) url.searchParams.set(QUERY.reload, '');
  return url;
}

async function download(url: URL): Promise<{ status?: number; text: string }> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const get = url.protocol === 'https:' ? httpsGet : httpGet;
    const request = get(url.href, { agent: false, timeout: SILENCE_MS }, resolve).on('error', reject);
    request.on('timeout', () => request.destroy(new Error(`no answer within ${SILENCE_MS / 1000} s`)));
  });
  const body = await readCapped(response, MAX_ANSWER_BYTES);
  if (!body) throw new Error('the answer is larger than any capture');
  return { status: response.statusCode, text: body.toString() };
}

function fieldsOf(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text)) as Record<string, unknown>;
  } catch {
    return {};
  }
}

async function ask<Field extends string>(url: URL, wanted: Field[]): Promise<Record<Field, string>> {
  const where = url.origin + url.pathname;
  const { status, text } = await download(url).catch((error: unknown) => {
    const cause = codeOf(error) === 'ECONNREFUSED' ? 'nothing listens there' : messageOf(error);
    throw new RenderLoopError('RELAY', `Cannot reach the relay at ${where}: ${cause}. ${SETUP_ADVICE}`);
  });
  const fields = fieldsOf(text);
  if (fields.ok === false && typeof fields.error === 'string') {
    throw new RenderLoopError('RELAY', `No capture from ${where}. ${fields.error}`);
  }
  if (status !== 200 || fields.ok !== true || wanted.some((name) => typeof fields[name] !== 'string')) {
    throw new RenderLoopError(
      'RELAY',
      `${where} answered HTTP ${status}, but not as a render-loop relay. ${SETUP_ADVICE}`,
    );
  }
  return fields as Record<Field, string>;
}

/**
 * A screenshot from the tab that is open. `relayUrl` is an origin or the full route.
 *
 * @example
 * await expect(await requestScreenshot('http://localhost:5173')).toMatchGoldenScreenshot();
 */
export async function requestScreenshot(relayUrl: string, options: RequestOptions = {}): Promise<RelayScreenshot> {
  const answer = await ask(urlFor(relayUrl, QUERY.bytes, options), ['path', 'latest', 'folder', 'base64']);
  const absolute = (path: string): string => join(answer.folder, posix.basename(path));
  return { path: absolute(answer.path), latest: absolute(answer.latest), bytes: Buffer.from(answer.base64, 'base64') };
}

/**
 * The live HTML of the tab that is open. `relayUrl` is an origin or the full route.
 *
 * @example
 * expect(await requestHtml('http://localhost:5173', { reload: true })).toMatchGolden();
 */
export async function requestHtml(relayUrl: string, options: RequestOptions = {}): Promise<RelayHtml> {
  const { html, url } = await ask(urlFor(relayUrl, QUERY.html, options), ['html', 'url']);
  return { body: html, url };
}
