import { usageError } from '../base/errors.js';
import { settings, validate } from '../base/validate.js';
import { type HttpOptions, fetchPage } from '../capture/http/client.js';
import type { Page, PageBody } from '../capture/page-at-hand.js';
import type { PageRequest } from '../capture/page-request.js';
import { captureAtOnce, capturePage, isRemotePage, refuseUncheckedStatus } from '../capture/remote-page.js';
import { FLAG, STYLE_KEYS } from '../config/schemas.js';
import { decodePage } from '../page/view/captured-page.js';
import { callerContext } from './process-context.js';
import { readHttpOptions } from './rules.js';

/**
 * Where pages come from. Implement it to capture from anywhere.
 * @example const source = { read: ({ url }) => render(url) };
 */
export interface CaptureSource {
  read(request: PageRequest): Page | Promise<Page>;
}

/**
 * Fetches pages over HTTP, behind the URL guard.
 * @example httpSource({ allowHosts: ['shop.test'] })
 */
export function httpSource(given?: HttpOptions): CaptureSource {
  const options = readHttpOptions(given, 'httpSource');
  return {
    async read(request) {
      const { source: _source, ...page } = await fetchPage(callerContext(), { ...options, ...request });
      return page;
    },
  };
}

/**
 * Hands over a page that was rendered elsewhere.
 * @example capture('http://localhost/app', { source: pushedSource(await page.content()) })
 */
export function pushedSource(page: Page): CaptureSource {
  return { read: () => page };
}

export interface FreezeOptions extends HttpOptions {
  /** Keep the computed styles of a browser page too. */
  styles?: boolean;
  states?: ('hover' | 'focus')[];
}

export interface FrozenPage extends PageBody {
  /** Plain JSON, which only this package reads. */
  styles?: unknown;
}

const STYLE_OPTIONS = settings({ styles: FLAG, states: STYLE_KEYS.states });

/**
 * A page as it is now, whatever becomes of it later: the `before` for a live page or a DOM node.
 * @example const before = await freezePage(page);
 */
export async function freezePage(page: unknown, given?: FreezeOptions): Promise<FrozenPage> {
  const { styles, states } = validate(STYLE_OPTIONS, given ?? {}, (problem) =>
    usageError(`Bad options for freezePage: ${problem}`),
  );
  const options = readHttpOptions(given, 'freezePage');
  if (!styles) return freezeMarkup(page, options);
  const { readStyles } = await import('../capture/styles/read-styles.js');
  const reading = await readStyles(page, { states, timeout: options.timeout });
  return { ...(await freezeMarkup(page, options)), styles: reading };
}

async function freezeMarkup(page: unknown, options: HttpOptions): Promise<PageBody> {
  refuseUncheckedStatus([page], options);
  // Bytes at hand are decoded before the first await, so that a change straight after this call is not in the copy.
  const captured = isRemotePage(page)
    ? await capturePage(callerContext(), page, options)
    : captureAtOnce(page, options);
  return decodePage(captured, options);
}
