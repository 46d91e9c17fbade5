import { type CaptureSource, type PageRequest, httpSource } from '../capture/capture-source.js';
import { capturePageAtHand } from '../capture/page-at-hand.js';
import { prepare } from '../page/prepare.js';
import type { Limits, Rules } from '../page/tree/rules.js';
import { validateRules } from '../page/view.js';
import type { Snapshot } from '../store/snapshots/snapshot-file.js';
import { RECHECK_TAG, SnapshotStore } from '../store/snapshots/snapshot-store.js';
import { type Comparison, compare } from './engine.js';

export interface CaptureOptions {
  /** Default: `httpSource()`. */
  source?: CaptureSource;
  /** Default: the project's `.render-loop/snapshots`. */
  store?: SnapshotStore;
  tag?: string;
  limits?: Limits;
}

export interface RecheckOptions extends Pick<CaptureOptions, 'source' | 'store'> {
  rules?: Rules;
}

export interface Recheck extends Comparison {
  reference: Snapshot;
  snapshot: Snapshot;
}

function requestOf(page: string | URL | PageRequest): PageRequest {
  return typeof page === 'string' || 'href' in page ? { url: String(page) } : page;
}

/**
 * Stores a page as it is now, as the reference for later rechecks. An empty page is refused.
 * @example await capture('http://localhost:8000/cart', { tag: 'before' });
 */
export async function capture(page: string | URL | PageRequest, options: CaptureOptions = {}): Promise<Snapshot> {
  const { limits, source = httpSource({ maxBytes: limits?.maxBytes }), store = new SnapshotStore(), tag } = options;
  const request = requestOf(page);
  const html = prepare(capturePageAtHand(await source.read(request)), { limits }).decoded.body;
  return store.save(request, html, tag);
}

/**
 * Captures a page again and compares it with its reference, which stays the same however often this runs.
 * @example const { identical, changes } = await recheck('http://localhost:8000/cart');
 */
export async function recheck(page: string | URL | PageRequest, options: RecheckOptions = {}): Promise<Recheck> {
  const { rules = {}, source, store = new SnapshotStore() } = options;
  validateRules(rules);
  const reference = store.reference(requestOf(page));
  const snapshot = await capture(page, { source, store, tag: RECHECK_TAG, limits: rules.limits });
  return { ...compare(reference.html, snapshot.html, rules), reference, snapshot };
}
