import { isAllowedUrl } from '../capture/http/url-guard.js';
import type { IncomingRequest } from './http-messages.js';

const LOOPBACK_PEER = /^(::1|(::ffff:)?127\.[\d.]+)$/;

function isAllowed(url: string, allowHosts: string[]): boolean {
  if (!URL.canParse(url)) return false;
  const parsed = new URL(url);
  // Browsers resolve these names to loopback themselves, so no other site can own one.
  return isAllowedUrl(parsed, parsed.hostname.endsWith('.localhost') ? [parsed.hostname] : allowHosts);
}

/**
 * Why a request must be refused, or null. The relay shows a logged-in page to whoever asks, so neither a
 * page of another site nor a name rebound to this machine may reach it.
 */
export function refusalReason(request: Pick<IncomingRequest, 'header' | 'peer'>, allowHosts: string[]): string | null {
  const advice = 'If it is yours, add its host to the "allowHosts" of the relay.';
  const hosts = [request.header('host') ?? '', ...(request.header('x-forwarded-host')?.split(',') ?? [])];
  const foreign = hosts.map((host) => host.trim()).find((host) => !isAllowed(`http://${host}`, allowHosts));
  if (foreign !== undefined) return `The relay refused a request for the host "${foreign}". ${advice}`;

  // Only a browser is bound to send a true Host.
  if (request.peer !== undefined && !LOOPBACK_PEER.test(request.peer) && allowHosts.length === 0) {
    return (
      `The relay refused a request from another machine (${request.peer}). ` +
      'If the server runs in a container, set the "allowHosts" of the relay to ["localhost"].'
    );
  }

  // The page's own address outranks Sec-Fetch-Site, for which localhost and 127.0.0.1 are different sites.
  const page = request.header('origin') ?? request.header('referer');
  if (page !== undefined) {
    return isAllowed(page, allowHosts) ? null : `The relay refused a request from the page at ${page}. ${advice}`;
  }
  const site = request.header('sec-fetch-site');
  if (site === undefined || site === 'none' || site === 'same-origin') return null;
  return (
    `The relay refused a ${site} request that does not name its origin. ` +
    'If it came from your script tag, add the "crossorigin" attribute to the tag.'
  );
}
