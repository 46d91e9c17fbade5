/**
 * This is kept on `window`, because the script tag and an imported client are two copies of this code in one page.
 * They may be of different releases, so the names of the fields must stay.
 */
export interface PageState {
  tab: StoredTab;
  /** Ends the page's one connection. */
  disconnect?: () => void;
  /** The script tags that loaded the client. */
  scripts: Element[];
  /** WebGL canvases whose pixels are gone once shown. */
  fleeting?: WeakSet<HTMLCanvasElement>;
  toolRegistered?: boolean;
}

/** What outlasts a reload of the tab. */
export interface StoredTab {
  id: string;
  used: number;
  /** The order that this page was loaded for. */
  reloaded: string;
}

const STORAGE_KEY = 'render-loop.tab';
const STATE = Symbol.for('render-loop.client.v1');
type Holder = Record<symbol, PageState | undefined>;

/** Returns false where the browser denies storage. */
export function storeTab(tab: StoredTab): boolean {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(tab));
    return true;
  } catch {
    return false;
  }
}

function loadTab(): StoredTab {
  const fresh = { id: Math.random().toString(36).slice(2), used: Date.now(), reloaded: '' };
  try {
    const known = { ...fresh, ...(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}') as Partial<StoredTab>) };
    // A dev server reloads all tabs at once, which must not change the one that answers.
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    return navigation?.type === 'reload' ? known : { ...known, used: fresh.used };
  } catch {
    return fresh;
  }
}

export function pageState(): PageState {
  const holder = window as unknown as Holder;
  holder[STATE] ??= { tab: loadTab(), scripts: [] };
  return holder[STATE];
}

/** Whether this is a frame in a page that runs the client too, and so is captured as a part of that page. */
export function parentHasClient(): boolean {
  try {
    return window.parent !== window && (window.parent as unknown as Holder)[STATE] !== undefined;
  } catch {
    return false;
  }
}
