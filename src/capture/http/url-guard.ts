import { RenderLoopError } from '../../base/errors.js';

const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

/** A URL that is safe to print and to store: no user name, no password. */
export function withoutCredentials(url: string | URL): string {
  return String(url).replace(/^([a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, '$1');
}

/**
 * Requests carry the user's cookie, so they go only to this machine and to hosts named on purpose.
 * An allowed host with a port (`shop.test:8080`) allows that port alone. `label` is what a refusal calls the URL.
 */
export function guardUrl(url: string | URL, allowHosts: string[] = [], label: string = String(url)): URL {
  const refuse = (shown: string, reason: string): RenderLoopError =>
    new RenderLoopError('URL_REFUSED', `Refused ${shown}: ${reason}`);
  const parsed = URL.canParse(String(url)) ? new URL(String(url)) : null;
  if (parsed?.protocol !== 'http:' && parsed?.protocol !== 'https:') {
    // In a malformed URL, a password can end at any @.
    const shown = label.replace(/^([a-z][a-z\d+.-]*:\/\/)?.*@/is, '$1');
    throw refuse(shown, 'only whole http:// and https:// URLs are fetched, such as http://localhost:8000/page.');
  }
  const port = parsed.port || (parsed.protocol === 'https:' ? '443' : '80');
  const allowed = [...LOOPBACK_HOSTS, ...allowHosts.map((host) => host.trim().toLowerCase())];
  if (allowed.includes(parsed.hostname) || allowed.includes(`${parsed.hostname}:${port}`)) return parsed;
  throw refuse(
    withoutCredentials(label),
    `the host ${parsed.hostname} is not allowed. If it is yours, pass --allow-host ${parsed.hostname} ` +
      'or add it to "allowHosts" in render-loop.config.json.',
  );
}
