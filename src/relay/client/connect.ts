import { messageOf } from '../../base/errors.js';
import {
  DEFAULT_TIMEOUT_MS,
  type Order,
  type Params,
  QUERY,
  RELAY_ROUTE,
  type SavedScreenshot,
  type UploadBody,
} from '../protocol.js';
import { liveHtml } from './live-html.js';
import type { ClientOptions } from './options.js';
import { pageState } from './page-state.js';
import { watchWebGl } from './pixels.js';
import { waitForPage } from './readiness.js';
import { reloadFor } from './reload.js';
import { takeScreenshot } from './screenshot.js';
import { listenForOrders } from './stream.js';
import { registerTool } from './web-mcp.js';

type Saved = SavedScreenshot & { ok: true };

declare global {
  interface Window {
    /** Saves a screenshot through the relay, for use in the console. Present while the client is connected. */
    __takeDevScreenshot?: (params?: Params) => Promise<Saved>;
  }
}

interface Connection {
  route: URL;
  options: ClientOptions;
  /** It aborts when the client disconnects. */
  signal: AbortSignal;
}

/** The share of a request's time spent on waiting for the page. The rest is for the capture, or for saying why not. */
const WAITING_SHARE = 0.8;

async function post(route: URL, query: string, body: UploadBody): Promise<Saved> {
  const response = await fetch(new URL(`?${query}`, route), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const result = (await response.json().catch(() => ({}))) as Saved | { ok?: false; error?: string };
  if (result.ok) return result;
  throw new Error(
    result.error ??
      `${route.href} answered the tab's upload with HTTP ${response.status}. Mount the relay ahead of any body parser.`,
  );
}

function waitUntilReady(params: Params, options: ClientOptions, timeLeft: number): Promise<void> {
  return waitForPage(params.waitFor ?? options.waitFor, performance.now() + timeLeft * WAITING_SHARE);
}

async function executeOrder(order: Order, { route, options, signal }: Connection): Promise<void> {
  // The relay repeats the order to the connection that replaced this one, whose capture() may differ.
  const upload = async (body: UploadBody): Promise<void> => {
    if (!signal.aborted) await post(route, `${QUERY.order}=${order.id}`, body);
  };
  try {
    if (order.action === 'reload') return await reloadFor(order.id, order.timeLeft);
    await waitUntilReady(order.params, options, order.timeLeft);
    if (signal.aborted) return;
    const content =
      order.action === 'html' ? { html: liveHtml() } : { dataUrl: await takeScreenshot(order.params, options) };
    await upload({ ...content, url: location.href });
  } catch (error) {
    await upload({ error: messageOf(error) || 'The capture failed without a message.' });
  }
}

/**
 * Lets the relay capture this tab, and returns a function that disconnects. A page has one connection: a later
 * call replaces an earlier one. Outside a browser it does nothing.
 *
 * @example
 * if (import.meta.env.DEV) connectRelay({ capture: (params) => drawScene(params) });
 */
export function connectRelay(options: ClientOptions = {}): () => void {
  if (typeof window === 'undefined' || typeof EventSource === 'undefined') return () => {};
  const route = new URL(options.url ?? '/', location.href);
  if (route.pathname === '/') route.pathname = RELAY_ROUTE;
  const state = pageState();
  state.disconnect?.();

  const controller = new AbortController();
  const { signal } = controller;
  let lastOrder: string | undefined;
  const onOrder = (order: Order): void => {
    // A stream that reopens during a capture gets the same order again.
    if (order.id === lastOrder) return;
    lastOrder = order.id;
    // If not even the error can be posted, the relay is out of reach, and its timeout tells the caller.
    executeOrder(order, { route, options, signal }).catch(() => {});
  };
  watchWebGl();
  listenForOrders(route, onOrder, signal);
  window.__takeDevScreenshot = async (params = {}) => {
    await waitUntilReady(params, options, DEFAULT_TIMEOUT_MS);
    const dataUrl = await takeScreenshot(params, options);
    return post(route, QUERY.unasked, { dataUrl, url: location.href, params });
  };
  registerTool().catch((error: unknown) => console.warn(`render-loop: no WebMCP tool. ${messageOf(error)}`));

  state.disconnect = () => {
    if (signal.aborted) return;
    controller.abort();
    delete window.__takeDevScreenshot;
    delete state.disconnect;
  };
  return state.disconnect;
}
