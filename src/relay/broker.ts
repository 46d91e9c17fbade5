// Pairs the one active capture request with one tab. The state is plain data, so reloaded code can take it over.
import { randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { clearTimeout, setTimeout } from 'node:timers';
import { type EventStream, type Reply, errorReply } from './http-messages.js';
import { ORDER_EVENT, type Order, type Params } from './protocol.js';

/** A dev server reloads all tabs after an edit. The one in use gets this long to return before another is asked. */
const RETURN_MS = 1500;

export interface Tab {
  stream: EventStream;
  /** It outlasts a reload. It is null for a plain client, which can only take screenshots and names no order. */
  id: string | null;
  /** When the developer last opened or focused it. */
  used: number;
  /** The order that its page was reloaded for. */
  reloaded: string | null;
}

/** What a caller asks for. */
export interface CaptureRequest {
  kind: 'screenshot' | 'html';
  params: Params;
  reload: boolean;
  withBytes: boolean;
}

/** The request that is waiting for a tab. There is at most one. */
export interface ActiveRequest extends CaptureRequest {
  id: string;
  deadline: number;
  /** The tab that was last asked. It may have gone since. */
  tab: Tab | null;
  /** Answers the caller and frees the slot. Only the first call counts. */
  settle(reply: Reply): void;
}

export interface Broker {
  tabs: Set<Tab>;
  /** Tabs that have just left, and may only be reloading. */
  away: Set<Tab>;
  active: ActiveRequest | null;
}

export function createBroker(): Broker {
  return { tabs: new Set(), away: new Set(), active: null };
}

/** The broker of a screenshot folder. It lives on `globalThis`, so open tabs survive a hot reload of the server. */
export function sharedBroker(folder: string): Broker {
  const holder = globalThis as unknown as Record<symbol, Broker | undefined>;
  // The version changes with the shape of `Broker`.
  const key = Symbol.for(`render-loop.relay.v2:${folder}`);
  holder[key] ??= createBroker();
  return holder[key];
}

function chooseTab(broker: Broker, active: ActiveRequest): Tab | undefined {
  const byUse = [...broker.tabs].sort((a, b) => a.used - b.used);
  // Any other tab would still run the old code.
  if (active.reload && active.tab) return byUse.findLast((tab) => tab.id === active.tab?.id);
  const needsOurClient = active.reload || active.kind === 'html';
  const best = byUse.findLast((tab) => !needsOurClient || tab.id !== null) ?? byUse.at(-1);
  if (!best) return undefined;
  const betterMayReturn = [...broker.away].some((tab) => tab.used > best.used);
  return betterMayReturn ? undefined : best;
}

function eventFor(tab: Tab, { id, kind, params, reload, deadline }: ActiveRequest): string {
  if (tab.id === null) {
    const data = Object.keys(params).length === 0 ? 'capture' : JSON.stringify(params);
    return `data: ${data}\n\n`;
  }
  const action = reload && tab.reloaded !== id ? 'reload' : kind;
  const order: Order = { id, action, params, timeLeft: Math.floor(deadline - performance.now()) };
  return `event: ${ORDER_EVENT}\ndata: ${JSON.stringify(order)}\n\n`;
}

function dispatch(broker: Broker): void {
  const { active } = broker;
  if (!active) return;
  const asked = active.tab;
  // A reloaded page can connect before its predecessor's stream is seen to close.
  if (asked && broker.tabs.has(asked) && !active.reload) return;
  const tab = chooseTab(broker, active);
  if (!tab || tab === asked) return;
  if (active.reload && tab.id === null) {
    const error = 'The open tab runs a client that cannot reload. Use render-loop/client, or refresh the tab by hand.';
    active.settle(errorReply(502, error));
    return;
  }
  active.tab = tab;
  tab.stream.write(eventFor(tab, active));
}

function timeoutMessage({ tab, reload, id }: ActiveRequest, timeout: number): string {
  const within = `within ${timeout / 1000} s`;
  if (!tab) return `Timeout: no browser tab connected ${within}. Open the app in a browser, or refresh its tab.`;
  if (reload && tab.reloaded !== id) {
    return `Timeout: the tab did not come back from its reload ${within}. Open or refresh the tab, and check its console.`;
  }
  return `Timeout: the browser tab did not answer ${within}. Open or refresh the tab, and keep it in view.`;
}

/** Gives a tab that left some time to come back from a reload. */
function holdPlace(broker: Broker, tab: Tab): void {
  broker.away.add(tab);
  const giveUp = (): void => {
    broker.away.delete(tab);
    dispatch(broker);
  };
  setTimeout(giveUp, RETURN_MS).unref();
}

/** Adds a tab, and returns the function that takes it out again. */
export function addTab(broker: Broker, tab: Tab): () => void {
  broker.tabs.add(tab);
  dispatch(broker);
  return () => {
    const wasConnected = broker.tabs.delete(tab);
    if (wasConnected && tab.id !== null) holdPlace(broker, tab);
    dispatch(broker);
  };
}

/** Takes the free slot. `respond` is called exactly once. */
export function startRequest(
  broker: Broker,
  request: CaptureRequest,
  { timeout, respond }: { timeout: number; respond: (reply: Reply) => void },
): ActiveRequest {
  const timer = setTimeout(() => active.settle(errorReply(504, timeoutMessage(active, timeout))), timeout);
  const active: ActiveRequest = {
    ...request,
    id: randomUUID(),
    deadline: performance.now() + timeout,
    tab: null,
    settle(reply) {
      if (broker.active !== active) return;
      broker.active = null;
      clearTimeout(timer);
      respond(reply);
    },
  };
  broker.active = active;
  dispatch(broker);
  return active;
}

/** The request that a POST answers. Our client sends an order id, so a POST without one never stands in for it. */
export function requestForUpload({ active }: Broker, orderId: string | null): ActiveRequest | null {
  if (!active) return null;
  if (orderId !== null) return orderId === active.id ? active : null;
  const expectsOurClient = active.reload || Boolean(active.tab?.id);
  return expectsOurClient ? null : active;
}

/** Ends every stream and the active request, which would otherwise keep a server from closing. */
export function closeBroker(broker: Broker): void {
  broker.active?.settle(errorReply(503, 'The relay closed before the tab answered. Start it again.'));
  const tabs = [...broker.tabs];
  broker.tabs.clear();
  for (const tab of tabs) tab.stream.end();
}
