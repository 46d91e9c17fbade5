/** Where a browser may go, and where it went. */
import type { Browser, Page } from 'playwright-core';
import { type RenderLoopError, attempt, isRenderLoopError } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import { guardUrl, isAllowedUrl } from '../http/url-guard.js';
import { withoutQuery } from './traffic.js';

/**
 * Stops every request for a document that the URL guard refuses, in any page, frame or pop-up. Playwright's own
 * routes would not see the target of a redirect.
 */
export async function guardNavigation({ project }: Context, browser: Browser): Promise<void> {
  const devtools = await browser.newBrowserCDPSession();
  devtools.on('Fetch.requestPaused', ({ requestId, request }) => {
    const answered = isAllowedUrl(new URL(request.url), project.allowHosts)
      ? devtools.send('Fetch.continueRequest', { requestId })
      : devtools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    // The page may have closed meanwhile.
    answered.catch(() => {});
  });
  await devtools.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
}

/** Adds headers to the requests of a page that go to one origin. They may be secret, so no other gets them. */
export async function sendHeaders(page: Page, origin: string, added: Record<string, string>): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  devtools.on('Fetch.requestPaused', ({ requestId, request }) => {
    const own = Object.entries(request.headers).filter(([name]) => !Object.hasOwn(added, name.toLowerCase()));
    const headers = [...own, ...Object.entries(added)].map(([name, value]) => ({ name, value }));
    devtools.send('Fetch.continueRequest', { requestId, headers }).catch(() => {});
  });
  await devtools.send('Fetch.enable', { patterns: [{ urlPattern: `${origin}/*` }] });
}

/** Follows the documents that a page loads. */
export class Navigation {
  /** The HTTP status of each, redirects included. */
  readonly statuses: number[] = [];
  /** Set once the page has tried to leave for a host that is not allowed. */
  refusal: RenderLoopError | undefined;

  constructor(context: Context, page: Page, label: string) {
    page.on('request', (request) => {
      if (!request.isNavigationRequest() || request.frame() !== page.mainFrame()) return;
      const url = request.url();
      const guarded = attempt(() => guardUrl(context, { url, label: `${withoutQuery(url)}, where ${label} leads` }));
      if (isRenderLoopError(guarded)) this.refusal ??= guarded;
    });
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame())
        this.statuses.push(response.status());
    });
  }
}
