/** Every value that stands for a page. Some take time to read: URLs, most responses, and what a browser shows. */
import { usageError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import { DEFAULT_MAX_BYTES } from '../page/tree/rules.js';
import { DOM_MARK } from '../page/parse/dom-mark.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import type { Marked } from './browser/marks.js';
import { browserMarkup, isBrowserTarget } from './browser/target.js';
import { nodesOf } from './components.js';
import { type HttpOptions, fetchPage } from './http/client.js';
import { capturePageAtHand, isUrl } from './page-at-hand.js';
import { driverResponse, isDriverResponse } from './responses/driver-response.js';
import { nodeClientResponse } from './responses/node-clients.js';
import { checkHead, pageOf } from './responses/response.js';
import { captureWholeResponse, isWholeResponse } from './responses/whole-response.js';

function isFetched(value: unknown): boolean {
  return !nodesOf(value) && (isUrl(value) || isDriverResponse(value) || nodeClientResponse(value) !== undefined);
}

export function isRemotePage(value: unknown): boolean {
  return isFetched(value) || (!nodesOf(value) && [value].flat().every(isBrowserTarget));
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
  return !nodesOf(value) && isWholeResponse(value) ? captureWholeResponse(value, status) : capturePageAtHand(value);
}

async function captureTargets(targets: unknown[], marks?: Marked[]): Promise<CapturedPage> {
  const parts = await Promise.all(targets.map((target) => browserMarkup(target, marks)));
  const body = DOM_MARK + parts.map((part) => part.body.slice(DOM_MARK.length)).join('');
  return { source: 'browser', body, url: parts[0]!.url };
}

/** Captures any value that stands for a page. One at hand is read before the first await. */
export async function capturePage(
  context: Context,
  value: unknown,
  { marks, ...options }: HttpOptions & { marks?: Marked[] },
): Promise<CapturedPage> {
  if (!isRemotePage(value)) return captureAtOnce(value, options);
  if (isUrl(value)) return fetchPage(context, { ...options, url: value.href });
  const response = isDriverResponse(value) ? await driverResponse(value) : nodeClientResponse(value);
  if (!response) return captureTargets([value].flat(), marks);
  // A wrong status says more than any trouble with the body.
  checkHead(response, options.status);
  return pageOf(response, await response.read(options.maxBytes ?? DEFAULT_MAX_BYTES), options.status);
}
