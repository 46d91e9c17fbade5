import { ORDER_EVENT, type Order, QUERY } from '../protocol.js';
import { pageState, storeTab } from './page-state.js';

const FIRST_RETRY_MS = 500;
/** Well below a request's 10 s, so that a tab is back in time after a long outage. */
const LAST_RETRY_MS = 4000;

/** Keeps a stream to the relay open until `signal` aborts. */
export function listenForOrders(route: URL, onOrder: (order: Order) => void, signal: AbortSignal): void {
  const { tab } = pageState();
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let delay = FIRST_RETRY_MS;

  const close = (): void => {
    clearTimeout(timer);
    source?.close();
  };
  const open = (): void => {
    close();
    const query = new URLSearchParams({
      [QUERY.tab]: tab.id,
      [QUERY.used]: `${tab.used}`,
      [QUERY.reloaded]: tab.reloaded,
    });
    source = new EventSource(new URL(`?${QUERY.stream}&${query.toString()}`, route));
    source.addEventListener(ORDER_EVENT, (event: MessageEvent<string>) => onOrder(JSON.parse(event.data) as Order));
    source.onopen = () => {
      delay = FIRST_RETRY_MS;
    };
    source.onerror = () => {
      // EventSource retries a lost connection itself, but gives up on an error page from a restarting server.
      if (source?.readyState !== EventSource.CLOSED) return;
      timer = setTimeout(open, delay);
      delay = Math.min(delay * 2, LAST_RETRY_MS);
    };
  };
  /** Tells the relay that this is the tab in use. */
  const markAsUsed = (): void => {
    tab.used = Date.now();
    storeTab(tab);
    open();
  };
  const onPageShow = (event: PageTransitionEvent): void => {
    if (event.persisted) markAsUsed();
  };

  window.addEventListener('focus', markAsUsed, { signal });
  // A page in the back-forward cache could hold its stream and never answer.
  window.addEventListener('pagehide', close, { signal });
  window.addEventListener('pageshow', onPageShow, { signal });
  signal.addEventListener('abort', close);
  storeTab(tab);
  open();
}
