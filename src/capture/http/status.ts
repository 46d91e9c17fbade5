import { RenderLoopError } from '../../base/errors.js';
import { withAttribute } from '../../page/print/tags.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { withoutCredentials } from './url-guard.js';

export type ExpectedStatus = number | number[] | undefined;

interface ResponseHead {
  status: number;
  location?: string | null;
}

interface PageResponse extends ResponseHead {
  body: string | Uint8Array;
  contentType?: string | null;
  url?: string;
}

/** An error page or a login form must never become a golden, so a status of 300 or above has to be asked for. */
export function checkStatus({ status, location }: ResponseHead, label: string, expected: ExpectedStatus): void {
  const wanted = [expected ?? []].flat();
  if (wanted.length > 0 ? wanted.includes(status) : status >= 200 && status < 300) return;
  const target =
    location && status < 400
      ? `, a redirect to ${withoutCredentials(location)} (login expired?). Redirects are not followed`
      : '';
  const next =
    wanted.length > 0
      ? `The expected status is ${wanted.join(' or ')}.`
      : `If that is the page you mean, set its status to ${status}.`;
  throw new RenderLoopError('HTTP', `${label} answered with HTTP status ${status}${target}. ${next}`);
}

/** The page of a response with an expected status. Where that status needs no body and has none, it stands for one. */
export function checkedPage(response: PageResponse, label: string, expected: ExpectedStatus): CapturedPage {
  checkStatus(response, label, expected);
  const { status, location, body, contentType } = response;
  const url = response.url ? withoutCredentials(response.url) : undefined;
  const bodiless = expected !== undefined && (status === 204 || status >= 300);
  if (!bodiless || body.length > 0) return { source: 'http', url, body, contentType: contentType || undefined };
  const target = location
    ? ` ${withAttribute('<a', { name: 'href', value: withoutCredentials(location) })}>Location</a>`
    : '';
  return { source: 'http', url, body: `<p>HTTP status ${status} with no body.${target}</p>` };
}
