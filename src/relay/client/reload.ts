import { pageState, storeTab } from './page-state.js';
import { pause } from './readiness.js';

const ASSET_INITIATORS = ['script', 'link', 'css', 'img', 'other'];
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

function ownAssets(): Set<string> {
  const timed = (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
    .filter((entry) => ASSET_INITIATORS.includes(entry.initiatorType))
    .map((entry) => entry.name);
  // The timing buffer stops at 250 entries.
  const linked = [...document.scripts, ...document.images].map((element) => element.src);
  const sheets = [...document.styleSheets].map((sheet) => sheet.href ?? '');
  const isOwn = (url: string): boolean => {
    if (!/^https?:/.test(url)) return false;
    const { hostname, searchParams } = new URL(url);
    return !searchParams.has('stream') && (hostname === location.hostname || LOOPBACK.test(hostname));
  };
  return new Set([...timed, ...linked, ...sheets].filter(isOwn));
}

/** A reload takes scripts and styles from the cache while it holds them fresh, so they are revalidated first. */
async function refreshCache(): Promise<void> {
  const refresh = async (url: string): Promise<void> => {
    const response = await fetch(url, { cache: 'no-cache', mode: 'no-cors', credentials: 'include' });
    await response.arrayBuffer();
  };
  await Promise.allSettled([...ownAssets()].map(refresh));
}

/** Reloads the tab. The next page names the order when it connects, which proves that it is the new one. */
export async function reloadFor(orderId: string, timeLeft: number): Promise<void> {
  await Promise.race([refreshCache(), pause(timeLeft / 3)]);
  const stored = storeTab({ ...pageState().tab, reloaded: orderId });
  if (!stored) {
    throw new Error(`${location.href} may not use sessionStorage, which a reload needs. Refresh the tab by hand.`);
  }
  location.reload();
}
