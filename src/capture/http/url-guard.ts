import { RenderLoopError } from '../../base/errors.js';
import type { Context } from '../../config/context.js';

const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

/** A URL that is safe to print and to store: no user name, no password. */
export function withoutCredentials(url: string | URL): string {
  return String(url).replace(/^([a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, '$1');
}

export interface GuardedRequest {
  url: string;
  /** Besides those of the project's config. */
  allowHosts?: string[];
  /** What a refusal calls the URL. */
  label?: string;
}

function isHttp({ protocol }: URL): boolean {
  return protocol === 'http:' || protocol === 'https:';
}

/** An allowed host with a port (`shop.test:8080`) allows that port alone. */
function isAmong(hosts: string[], { hostname, port, protocol }: URL): boolean {
  const withPort = `${hostname}:${port || (protocol === 'https:' ? '443' : '80')}`;
  return hosts.some((host) => [hostname, withPort].includes(host.trim().toLowerCase()));
}

/** Whether a URL is an http or https one on this machine, or on one of these hosts. */
export function isAllowedUrl(url: URL, allowHosts: string[]): boolean {
  return isHttp(url) && isAmong(LOOPBACK_HOSTS.concat(allowHosts), url);
}

/** Requests carry the user's cookie, so they go only to this machine and to hosts named on purpose. */
export function guardUrl(context: Context, { url, allowHosts = [], label = String(url) }: GuardedRequest): URL {
  const refuse = (shown: string, reason: string): RenderLoopError =>
    new RenderLoopError('URL_REFUSED', `Refused ${shown}: ${reason}`);
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (!parsed || !isHttp(parsed)) {
    // In a malformed URL, a password can end at any @.
    const shown = label.replace(/^([a-z][a-z\d+.-]*:\/\/)?.*@/is, '$1');
    throw refuse(shown, 'only whole http:// and https:// URLs are fetched, such as http://localhost:8000/page.');
  }
  if (isAllowedUrl(parsed, allowHosts) || isAllowedUrl(parsed, context.project.allowHosts)) return parsed;
  throw refuse(
    withoutCredentials(label),
    `the host ${parsed.hostname} is not allowed. If it is yours, pass --allow-host ${parsed.hostname} ` +
      'or add it to "allowHosts" in render-loop.config.json.',
  );
}
