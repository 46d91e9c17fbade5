import type { Browser as Chromium } from 'playwright-core';
import { RenderLoopError, isRenderLoopError, usageError } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import { parsePage } from '../../page/parse/parse.js';
import { labelOf, methodOf } from '../http/client.js';
import { isLoginForm } from '../http/login-page.js';
import { guardUrl } from '../http/url-guard.js';
import { launchChromium } from './launch.js';
import { guardNavigation } from './navigation.js';
import { type PageError, withErrorNote } from './page-errors.js';
import { withoutQuery } from './traffic.js';
import { type Visit, type VisitRequest, visit } from './visit.js';
import { DEFAULT_VIEWPORT } from './window.js';

/** What would otherwise follow the machine. */
const FIXED = { timezoneId: 'UTC', locale: 'en-US', colorScheme: 'light', deviceScaleFactor: 1 } as const;

/** A request that names its status may well want the login page. */
function refuseLostLogin(request: VisitRequest, { captured, redirect }: Visit): void {
  if (request.unchecked || request.status !== undefined) return;
  const label = labelOf(request);
  const head = { status: 200, location: null, contentType: 'text/html; charset=utf-8', setCookies: [] };
  request.session?.checkLogin?.({ url: request.url, label }, { ...head, body: Buffer.from(captured.body) });
  if (!redirect || !isLoginForm(parsePage(captured.body).document, request.url)) return;
  throw new RenderLoopError(
    'HTTP',
    `${label} redirects to the login form at ${withoutQuery(captured.url)} (login expired?). ` +
      'Log in with the "login" of a suite (--suite NAME), or pass a session in RENDERLOOP_COOKIE.',
  );
}

/** A page that is empty has mostly said why. */
async function explained<T>(errors: PageError[], work: () => Promise<T> | T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw isRenderLoopError(error) ? withErrorNote(error, errors) : error;
  }
}

/** One browser for many pages, behind the URL guard. It starts with the first page, and ends when no one holds it. */
export class Browser {
  private readonly context: Context;
  private running: Promise<Chromium> | undefined;
  private holders = 0;

  constructor(context: Context) {
    this.context = context;
  }

  /** Keeps the browser open between the pages that `work` opens. */
  async hold<T>(work: () => Promise<T>): Promise<T> {
    this.holders++;
    try {
      return await work();
    } finally {
      this.holders--;
      if (this.holders === 0) await this.close();
    }
  }

  /** Lends `use` a page that has rendered. Each starts with an empty cache and storage, so none depends on another. */
  open<T>(request: VisitRequest, use: (visit: Visit) => Promise<T> | T): Promise<T> {
    return this.hold(async () => {
      guardUrl(this.context, { url: request.url, label: request.label });
      if (methodOf(request) !== 'GET' || request.body)
        throw usageError(
          `A browser opens ${labelOf(request)} with GET. Leave out the method and data, or the browser.`,
        );
      this.running ??= this.launch();
      const { viewport = DEFAULT_VIEWPORT } = request;
      const profile = await (await this.running).newContext({ ...FIXED, viewport, acceptDownloads: false });
      try {
        const visited = await visit(this.context, profile, request);
        refuseLostLogin(request, visited);
        return await explained(visited.errors, () => use(visited));
      } finally {
        await profile.close();
      }
    });
  }

  private async launch(): Promise<Chromium> {
    const chromium = await launchChromium(this.context);
    await guardNavigation(this.context, chromium);
    return chromium;
  }

  private async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    // Whoever opened a page has heard why the browser did not start.
    await (await running?.catch(() => undefined))?.close();
  }
}
