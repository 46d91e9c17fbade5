import { messageOf } from '../../base/errors.js';
import {
  DEFAULT_TIMEOUT_MS,
  type Order,
  type Params,
  QUERY,
  RELAY_ROUTE,
  type SavedScreenshot,
  type TabAnswer,
} from '../protocol.js';
import { liveHtml } from './live-html.js';
import type { ClientOptions } from './options.js';
import { pageState } from './page-state.js';
import { watchWebGl } from './pixels.js';
import { pageReady } from './readiness.js';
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

/** The share of a request's time spent on waiting for the page. The rest is for the capture, or for saying why not. */
const WAITING_SHARE = 0.8;

async function post(route: URL, query: string, answer: TabAnswer): Promise<Saved> {
  const response = await fetch(new URL(`?${query}`, route), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(answer),
  });
  const result = (await response.json().catch(() => ({}))) as Saved | { ok?: false; error?: string };
  if (result.ok) return result;
  throw new Error(
    result.error ??
      `${route.href} answered the tab's upload with HTTP ${response.status}. Mount the relay ahead of any body parser.`,
  );
}

function ready(params: Params, options: ClientOptions, timeLeft: number): Promise<void> {
  return pageReady(params.waitFor ?? options.waitFor, performance.now() + timeLeft * WAITING_SHARE);
}

async function obey(order: Order, route: URL, options: ClientOptions, signal: AbortSignal): Promise<void> {
  // The relay repeats the order to the connection that replaced this one, whose capture() may differ.
  const answer = async (content: TabAnswer): Promise<unknown> =>
    signal.aborted || post(route, `${QUERY.order}=${order.id}`, content);
  try {
    if (order.action === 'reload') return await reloadFor(order.id, order.timeLeft);
    await ready(order.params, options, order.timeLeft);
    if (signal.aborted) return;
    const content =
      order.action === 'html' ? { html: liveHtml() } : { dataUrl: await takeScreenshot(order.params, options) };
    await answer({ ...content, url: location.href });
  } catch (error) {
    // If this fails too, the relay is out of reach, and its timeout tells the caller.
    await answer({ error: messageOf(error) || 'The capture failed without a message.' }).catch(() => {});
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

  const connection = new AbortController();
  const { signal } = connection;
  let lastOrder: string | undefined;
  const onOrder = (order: Order): void => {
    // A stream that reopens during a capture gets the same order again.
    if (order.id !== lastOrder) void obey(order, route, options, signal);
    lastOrder = order.id;
  };
  watchWebGl();
  listenForOrders(route, onOrder, signal);
  window.__takeDevScreenshot = async (params = {}) => {
    await ready(params, options, DEFAULT_TIMEOUT_MS);
    return post(route, QUERY.unasked, { dataUrl: await takeScreenshot(params, options), url: location.href, params });
  };
  registerTool().catch((error: unknown) => console.warn(`render-loop: no WebMCP tool. ${messageOf(error)}`));

  state.disconnect = () => {
    if (signal.aborted) return;
    connection.abort();
    delete window.__takeDevScreenshot;
    delete state.disconnect;
  };
  return state.disconnect;
}
