/** Who may talk to the review server. It shows private pages and rewrites goldens. */
import { timingSafeEqual } from 'node:crypto';
import { digest } from '../base/digest.js';

/** Any port, so that a tunnel may have another. No other site can own these names. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

export interface Caller {
  host?: string;
  origin?: string;
  token?: string;
  writes: boolean;
}

/** Why a request must be refused, or undefined. */
export function refusalOf({ host = '', origin, token = '', writes }: Caller, expected: string): string | undefined {
  if (!LOOPBACK_HOST.test(host)) return 'The review answers only under the names 127.0.0.1 and localhost.';
  // A browser names the origin of every write.
  if ((writes || origin !== undefined) && origin !== `http://${host}`)
    return 'The review takes requests only from its own page.';
  const isRight = timingSafeEqual(Buffer.from(digest(token)), Buffer.from(digest(expected)));
  return isRight ? undefined : 'The token is missing or wrong. Open the address that review --web printed.';
}
