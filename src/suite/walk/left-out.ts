import { groupBy } from '../../base/group-by.js';
import type { LeftOutUrls, Reason } from '../../format/left-out.js';
import { withoutTokens } from './hazards.js';

const MAX_URLS = 100;

/** A URL that was not fetched, or is not used. */
export interface Omitted {
  path: string;
  why: Reason;
}

export function byReason(omitted: Omitted[]): LeftOutUrls[] {
  return [...groupBy(omitted, ({ why }) => why)].map(([reason, all]) => ({
    reason,
    count: all.length,
    urls: [...new Set(all.slice(0, MAX_URLS).map(({ path }) => withoutTokens(path)))],
  }));
}
