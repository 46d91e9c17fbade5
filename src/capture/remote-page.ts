/** Every value that stands for a page. Some take time to read: URLs, most responses, and what a browser shows. */
import { usageError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import { DEFAULT_MAX_BYTES } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { browserMarkup, isBrowserTarget } from './browser/target.js';
import { type HttpOptions, fetchPage } from './http/client.js';
import { capturePageAtHand, isDomNode, isUrl } from './page-at-hand.js';
import { driverResponse, isDriverResponse } from './responses/driver-response.js';
import { nodeClientResponse } from './responses/node-clients.js';
import { checkHead, pageOf } from './responses/response.js';
import { captureWholeResponse, isWholeResponse } from './responses/whole-response.js';

function isFetched(value: unknown): boolean {
  return !isDomNode(value) && (isUrl(value) || isDriverResponse(value) || nodeClientResponse(value) !== undefined);
}

export function isRemotePage(value: unknown): boolean {
  return isFetched(value) || (!isDomNode(value) && isBrowserTarget(value));
}

/** An expected status that nothing is held against would pass whatever the server said. */
export function refuseUncheckedStatus(values: unknown[], { status }: Pick<HttpOptions, 'status'>): void {
  if (status === undefined || values.some((value) => isFetched(value) || isWholeResponse(value))) return;
  throw usageError(
    '"status" cannot be checked: only a URL or a response has one. Pass the response itself, or leave "status" out.',
  );
}

/** Captures a page that is not remote. */
export function captureAtOnce(value: unknown, { status }: Pick<HttpOptions, 'status'>): CapturedPage {
  return !isDomNode(value) && isWholeResponse(value) ? captureWholeResponse(value, status) : capturePageAtHand(value);
}

/** Captures any value that stands for a page. One at hand is read before the first await. */
export async function capturePage(context: Context, value: unknown, options: HttpOptions): Promise<CapturedPage> {
  if (!isRemotePage(value)) return captureAtOnce(value, options);
  if (isUrl(value)) return fetchPage(context, { ...options, url: value.href });
  const response = isDriverResponse(value) ? await driverResponse(value) : nodeClientResponse(value);
  if (!response) return { source: 'browser', ...(await browserMarkup(value)) };
  // A wrong status says more than any trouble with the body.
  checkHead(response, options.status);
  return pageOf(response, await response.read(options.maxBytes ?? DEFAULT_MAX_BYTES), options.status);
}
