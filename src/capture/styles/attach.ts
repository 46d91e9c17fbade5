import { RenderLoopError } from '../../base/errors.js';
import { startTidyLimit } from '../browser/attach.js';
import { type Handle, type ResolvedTarget, isBrowserTarget, withTarget } from '../browser/target.js';
import { PAGE_HANGS, startTimeLimit } from '../browser/time-limit.js';
import { STYLE_HELPERS_SOURCE, type StyleHelpers, hasTypedStyles, restorePage } from '../in-page/styles/steps.js';
import { isDomNode } from '../page-at-hand.js';

export interface StyledTarget extends ResolvedTarget {
  helpers: Handle<StyleHelpers>;
  /** One time limit for all that is done in the page. `cause` says what is slow. */
  inTime<T>(this: void, work: Promise<T>, cause?: string): Promise<T>;
}

/** Stands on the elements whose rules are asked for. */
export const MARK: string = 'data-render-loop-element';
const VERB = 'read the styles';

export function refuseWithoutBrowser(value: unknown): void {
  if (isBrowserTarget(value)) return;
  const got = isDomNode(value)
    ? 'A DOM node of jsdom or happy-dom has none'
    : 'HTML, a URL or any other value has none';
  throw new RenderLoopError(
    'NOT_A_PAGE',
    `Styles are computed by a browser. ${got}. Pass a page or a locator of Playwright or Puppeteer, ` +
      'such as the page after `await page.goto(url)` or `await page.setContent(html)`.',
  );
}

/** Lends `use` the target with the helpers for styles in its page, and restores the page afterwards. */
export function withStyleHelpers<T>(
  target: unknown,
  timeout: number,
  use: (styled: StyledTarget) => Promise<T>,
): Promise<T> {
  refuseWithoutBrowser(target);
  return withTarget(target, { verb: VERB, timeout }, async (resolved) => {
    const withinLimit = startTimeLimit(timeout, VERB);
    const inTime: StyledTarget['inTime'] = (work, cause) => withinLimit(work, cause ?? PAGE_HANGS);
    if (!(await inTime(resolved.frame.evaluate(hasTypedStyles)))) {
      throw new RenderLoopError(
        'BROWSER',
        `Cannot ${VERB}: this browser has no computedStyleMap(), without which they depend on fonts. Pass a page of Chromium.`,
      );
    }
    const helpers = await inTime(resolved.frame.evaluateHandle<StyleHelpers>(STYLE_HELPERS_SOURCE));
    try {
      return await use({ ...resolved, helpers, inTime });
    } finally {
      // A page that closed or moved on has nothing left to restore.
      await startTidyLimit()(helpers.evaluate(restorePage, MARK), PAGE_HANGS).catch(() => {});
      helpers.dispose().catch(() => {});
    }
  });
}
