import { RenderLoopError } from '../base/errors.js';
import { withoutCredentials } from '../capture/http/url-guard.js';

/** Equal for the spellings of one page. A fragment counts where it is a route, as in `#/cart`. */
function pageOf(address: string): string {
  const url = new URL(address);
  url.searchParams.sort();
  const host = url.host.replace(/^(?:127\.0\.0\.1|\[::1\])(?=:|$)/, 'localhost');
  const route = /^#!?\/./.test(url.hash) ? url.hash : '';
  return `${url.protocol}//${host}${url.pathname.replace(/\/(?:index\.html)?$/, '')}${url.search}${route}`;
}

/** Throws unless the tab shows the page that is `wanted`. A name that is no web address stands for any page. */
export function refuseOtherPage(wanted: string, shown: string): void {
  if (!/^https?:/i.test(wanted) || !URL.canParse(wanted)) return;
  if (URL.canParse(shown) && pageOf(wanted) === pageOf(shown)) return;
  throw new RenderLoopError(
    'RELAY',
    `The tab shows ${withoutCredentials(shown)}, not ${withoutCredentials(wanted)}. ` +
      'Go to that page in the tab, or use --browser in place of --relay.',
  );
}
