import { usageError } from '../base/errors.js';
import { isRecord } from '../base/validate.js';
import { capturePageAtHand, isUrl } from '../capture/page-at-hand.js';
import type { PageRequest } from '../capture/page-request.js';
import { capture as captureOperation } from '../operations/capture.js';
import type { PageInput } from '../operations/page-source.js';
import { recheck as recheckOperation } from '../operations/recheck.js';
import { type Limits, type Rules, mergeRules } from '../page/tree/rules.js';
import type { Snapshot } from '../store/snapshots/snapshot-file.js';
import { SnapshotFolder } from '../store/snapshots/snapshot-folder.js';
import { type Comparison, comparisonOf } from './engine.js';
import { callerContext, processContext } from './process-context.js';
import { readRules } from './rules.js';
import type { CaptureSource } from './sources.js';

/**
 * Captures on disk, one JSON file each.
 * @example new SnapshotStore('tmp/snapshots').list()
 */
export class SnapshotStore extends SnapshotFolder {
  /** The default folder is `.render-loop/snapshots` in the project root. */
  constructor(dir?: string) {
    super(processContext(), dir);
  }
}

export interface RecheckOptions {
  /** Default: `httpSource()`. */
  source?: CaptureSource;
  /** Default: the project's `.render-loop/snapshots`. */
  store?: SnapshotStore;
  rules?: Rules;
}

/** The page is stored as it came. `rules` only say what must not be empty, such as `{ root: 'head' }`. */
export interface CaptureOptions extends RecheckOptions {
  tag?: string;
  limits?: Limits;
}

export interface Recheck extends Comparison {
  reference: Snapshot;
  snapshot: Snapshot;
}

function requestOf(page: string | URL | PageRequest): PageRequest {
  if (typeof page === 'string' || isUrl(page)) return { url: String(page) };
  if (isRecord(page as unknown) && page.url) return page;
  throw usageError('Name the page by its URL, or as { url, method, body }.');
}

function inputOf(
  page: string | URL | PageRequest,
  { source, store }: RecheckOptions,
): PageInput & { snapshots: SnapshotFolder } {
  return {
    request: requestOf(page),
    from: source ? { read: async (request) => capturePageAtHand(await source.read(request)) } : { http: {} },
    snapshots: store ?? new SnapshotStore(),
  };
}

/**
 * Stores a page as it is now, as the reference for later rechecks. An empty page is refused.
 * @example await capture('http://localhost:8000/cart', { tag: 'before' });
 */
export async function capture(page: string | URL | PageRequest, given?: CaptureOptions): Promise<Snapshot> {
  const options = given ?? {};
  const rules = mergeRules(readRules(options.rules, 'capture'), readRules({ limits: options.limits }, 'capture'));
  return captureOperation(callerContext(), { ...inputOf(page, options), rules, tag: options.tag });
}

/**
 * Captures a page again and compares it with its reference, which stays the same however often this runs.
 * @example const { identical, changes } = await recheck('http://localhost:8000/cart');
 */
export async function recheck(page: string | URL | PageRequest, given?: RecheckOptions): Promise<Recheck> {
  const options = given ?? {};
  const input = { ...inputOf(page, options), rules: readRules(options.rules, 'recheck') };
  const { explanation, reference, snapshot } = await recheckOperation(callerContext(), input);
  return { ...comparisonOf(explanation), reference, snapshot };
}
