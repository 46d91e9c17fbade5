// Pairs the one waiting request with one tab. The state is plain data, so reloaded code can take it over.
import { randomUUID } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { clearTimeout, setTimeout } from 'node:timers';
import { type Outlet, type Reply, failure } from './exchange.js';
import { ORDER_EVENT, type Order, type Params } from './protocol.js';

/** A dev server reloads all tabs after an edit. The one in use gets this long to return before another is asked. */
const RETURN_MS = 1500;

export interface Tab {
  outlet: Outlet;
  /** Outlasts a reload. Null for a plain client, which can only take screenshots and names no order. */
  id: string | null;
  /** When the developer last opened or focused it. */
  used: number;
  /** The order that its page was reloaded for. */
  reloaded: string | null;
}

export interface Wish {
  kind: 'screenshot' | 'html';
  params: Params;
  reload: boolean;
  withBytes: boolean;
}

export interface Waiting extends Wish {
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
  waiting: Waiting | null;
}

export function newBroker(): Broker {
  return { tabs: new Set(), away: new Set(), waiting: null };
}

/** The broker of a screenshot folder. It lives on `globalThis`, so open tabs survive a hot reload of the server. */
export function sharedBroker(folder: string): Broker {
  const holder = globalThis as unknown as Record<symbol, Broker | undefined>;
  return (holder[Symbol.for(`render-loop.relay.v1:${folder}`)] ??= newBroker());
}

function chooseTab(broker: Broker, waiting: Waiting): Tab | undefined {
  const byUse = [...broker.tabs].sort((a, b) => a.used - b.used);
  // Any other tab would still run the old code.
  if (waiting.reload && waiting.tab) return byUse.findLast((tab) => tab.id === waiting.tab?.id);
  const needsOurClient = waiting.reload || waiting.kind === 'html';
  const best = byUse.findLast((tab) => !needsOurClient || tab.id !== null) ?? byUse.at(-1);
  return best && [...broker.away].some((tab) => tab.used > best.used) ? undefined : best;
}

function eventFor(tab: Tab, { id, kind, params, reload, deadline }: Waiting): string {
  if (tab.id === null) return `data: ${Object.keys(params).length === 0 ? 'capture' : JSON.stringify(params)}\n\n`;
  const action = reload && tab.reloaded !== id ? 'reload' : kind;
  const order: Order = { id, action, params, timeLeft: Math.floor(deadline - performance.now()) };
  return `event: ${ORDER_EVENT}\ndata: ${JSON.stringify(order)}\n\n`;
}

function dispatch(broker: Broker): void {
  const { waiting } = broker;
  if (!waiting) return;
  const asked = waiting.tab;
  // A reloaded page can connect before its predecessor's stream is seen to close.
  if (asked && broker.tabs.has(asked) && !waiting.reload) return;
  const tab = chooseTab(broker, waiting);
  if (!tab || tab === asked) return;
  if (waiting.reload && tab.id === null) {
    const error = 'The open tab runs a client that cannot reload. Use render-loop/client, or refresh the tab by hand.';
    return waiting.settle(failure(502, error));
  }
  waiting.tab = tab;
  tab.outlet.write(eventFor(tab, waiting));
}

function timeoutMessage({ tab, reload, id }: Waiting, timeout: number): string {
  const within = `within ${timeout / 1000} s`;
  if (!tab) return `Timeout: no browser tab connected ${within}. Open the app in a browser, or refresh its tab.`;
  if (reload && tab.reloaded !== id) {
    return `Timeout: the tab did not come back from its reload ${within}. Open or refresh the tab, and check its console.`;
  }
  return `Timeout: the browser tab did not answer ${within}. Open or refresh the tab, and keep it in view.`;
}

/** Adds a tab, and returns the function that takes it out again. */
export function addTab(broker: Broker, tab: Tab): () => void {
  broker.tabs.add(tab);
  dispatch(broker);
  return () => {
    if (broker.tabs.delete(tab) && tab.id !== null) {
      broker.away.add(tab);
      setTimeout(() => broker.away.delete(tab) && dispatch(broker), RETURN_MS).unref();
    }
    dispatch(broker);
  };
}

/** Takes the free slot. `answer` is called exactly once. */
export function startWaiting(broker: Broker, wish: Wish, timeout: number, answer: (reply: Reply) => void): Waiting {
  const timer = setTimeout(() => waiting.settle(failure(504, timeoutMessage(waiting, timeout))), timeout);
  const waiting: Waiting = {
    ...wish,
    id: randomUUID(),
    deadline: performance.now() + timeout,
    tab: null,
    settle(reply) {
      if (broker.waiting !== waiting) return;
      broker.waiting = null;
      clearTimeout(timer);
      answer(reply);
    },
  };
  broker.waiting = waiting;
  dispatch(broker);
  return waiting;
}

/** The request that a POST answers. One without an order id never stands in for our client, which sends one. */
export function addresseeOf({ waiting }: Broker, orderId: string | null): Waiting | null {
  if (!waiting) return null;
  if (orderId !== null) return orderId === waiting.id ? waiting : null;
  return waiting.reload || waiting.tab?.id ? null : waiting;
}

/** Ends every stream and the waiting request, which would otherwise keep a server from closing. */
export function closeBroker(broker: Broker): void {
  broker.waiting?.settle(failure(503, 'The relay closed before the tab answered. Start it again.'));
  const tabs = [...broker.tabs];
  broker.tabs.clear();
  for (const tab of tabs) tab.outlet.end();
}
