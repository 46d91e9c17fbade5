/** One page in a browser, from its URL to its markup. */
import { performance } from 'node:perf_hooks';
import type { BrowserContext, Page } from 'playwright-core';
import { RenderLoopError, attempt, codeOf, isRenderLoopError, messageOf } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { browserMarkup } from '../browser/target.js';
import { PAGE_HANGS, startTimeLimit } from '../browser/time-limit.js';
import { DEFAULT_TIMEOUT_MS, givenHeaders, labelOf } from '../http/client.js';
import type { Session, SessionRequest } from '../http/session.js';
import { checkStatus } from '../http/status.js';
import { withoutCredentials } from '../http/url-guard.js';
import { ErrorLog } from './error-log.js';
import { Navigation, sendHeaders } from './navigation.js';
import { type PageError, errorNote } from './page-errors.js';
import { Settling } from './settle.js';
import type { WindowSettings } from './window.js';

export interface VisitRequest extends SessionRequest, WindowSettings {
  /** It lends its cookies, and gets back those that the page set. */
  session?: Session;
  /** The caller judges the status, and whether the login still holds. */
  unchecked?: boolean;
  /** A page on which `waitFor` never matches is read too. */
  keepUnfinished?: boolean;
}

/** A page that has rendered. */
export interface Visit {
  page: Page;
  /** Its `url` is where the page ended, after redirects and scripts. */
  captured: CapturedPage & { body: string; url: string };
  status: number;
  /** The status of the first answer, if that was a redirect. */
  redirect?: number;
  errors: PageError[];
  /** The time-out that `keepUnfinished` held back. */
  unfinished?: RenderLoopError;
}

const FAILURES: [pattern: RegExp, cause: string][] = [
  [/ERR_CONNECTION_REFUSED/, 'nothing listens there. Start the server, or check the port'],
  [/ERR_NAME_NOT_RESOLVED/, 'the host name is unknown'],
  [/ERR_UNSAFE_PORT/, 'browsers refuse that port. Serve the page on another'],
  [/ERR_CERT_/, 'the browser does not trust its certificate. Install its authority, as `mkcert -install` does'],
  [/ERR_TOO_MANY_REDIRECTS/, 'it redirects in a circle'],
  [/Download is starting/, 'it is a download, and no page'],
];

const PAGE_TYPES = /^(?:text\/html|text\/plain|application\/xhtml\+xml|image\/svg\+xml)$/;
const NAME_AN_ELEMENT = 'Name an element of the finished page with --wait-for or "waitFor".';

function causeOf(error: unknown): string {
  const [line = ''] = messageOf(error).split('\n');
  // Playwright ends its message with the URL, which may hold a secret.
  return FAILURES.find(([pattern]) => pattern.test(line))?.[1] ?? line.replace(/^[\w.]+: | at http.*|\.$/g, '');
}

function cookiesIn(header: string, url: string): { name: string; value: string; url: string }[] {
  const pairs = [...header.matchAll(/([^=;]+)=([^;]*)/g)];
  return pairs.map(([, name, value]) => ({ name: name!.trim(), value: value!.trim(), url }));
}

async function newPage(context: Context, profile: BrowserContext, request: VisitRequest): Promise<Page> {
  const url = new URL(request.url);
  const lent = request.session?.exportCookies();
  const { cookie = '', ...headers } = givenHeaders(context, { ...request, cookies: lent && '' }, url);
  await profile.addCookies([...(lent ?? []), ...cookiesIn(cookie, `${url.origin}/`)]);
  const page = await profile.newPage();
  if (Object.keys(headers).length > 0) await sendHeaders(page, url.origin, headers);
  return page;
}

function isRedirect(status: number): boolean {
  return status >= 300 && status < 400;
}

/** A redirect is followed, so the last status counts, unless the request expects that redirect. */
function checkStatuses(statuses: number[], request: VisitRequest): void {
  const status = statuses.at(-1);
  if (request.unchecked || status === undefined || isRedirect(status)) return;
  const expectsRedirect = isRedirect(statuses[0]!) && [request.status].flat().includes(statuses[0]);
  checkStatus({ status }, labelOf(request), expectsRedirect && status < 300 ? undefined : request.status);
}

/** A page from its first request on. */
class Opening {
  private readonly context: Context;
  private readonly request: VisitRequest;
  private readonly page: Page;
  private readonly log: ErrorLog;
  private readonly navigation: Navigation;
  private readonly settling: Settling;

  constructor(context: Context, request: VisitRequest, page: Page) {
    this.context = context;
    this.request = request;
    this.page = page;
    this.log = new ErrorLog(page);
    this.navigation = new Navigation(context, page, labelOf(request));
    this.settling = new Settling(page);
  }

  async finish(): Promise<Visit> {
    const { request, settling } = this;
    const timeout = Math.ceil(Math.min(request.timeout ?? DEFAULT_TIMEOUT_MS, 2 ** 31 - 1));
    const verb = `open ${labelOf(request)}`;
    try {
      let unfinished: RenderLoopError | undefined;
      await startTimeLimit(timeout, verb)(this.render(timeout), async () => settling.cause).catch((error: unknown) => {
        if (!request.keepUnfinished || !settling.lacksElement || codeOf(error) !== 'BROWSER') throw error;
        unfinished = this.failure(error);
      });
      return { ...(await startTimeLimit(timeout, verb)(this.read(), PAGE_HANGS)), unfinished };
    } catch (error) {
      throw this.failure(error);
    }
  }

  private async render(timeout: number): Promise<void> {
    const { request, page, settling } = this;
    const endsAt = performance.now() + timeout;
    await settling.watch();
    await page.goto(withoutCredentials(request.url), { waitUntil: 'commit', timeout: 0 });
    const doubt = await settling.wait({ waitFor: request.waitFor, endsAt }, () => this.check());
    if (doubt)
      this.context.warn(`${labelOf(request)} ${doubt}, so it may have been read too early. ${NAME_AN_ELEMENT}`);
  }

  private async read(): Promise<Visit> {
    const { page, request } = this;
    const captured = { source: 'browser', ...(await browserMarkup(page)) } as const;
    this.check();
    const type = await page.evaluate(() => document.contentType);
    // The browser wraps a picture or a PDF in a page of its own, which never changes.
    if (!PAGE_TYPES.test(type)) {
      const message = `${labelOf(request)} is ${type}, and no page for a browser. Read it without one.`;
      throw new RenderLoopError('NOT_A_PAGE', message);
    }
    request.session?.importCookies(await page.context().cookies());
    const { statuses } = this.navigation;
    const redirect = isRedirect(statuses[0]!) ? statuses[0] : undefined;
    return { page, captured, status: statuses.at(-1)!, redirect, errors: await this.log.complete() };
  }

  private check(): void {
    if (this.navigation.refusal) throw this.navigation.refusal;
    checkStatuses(this.navigation.statuses, this.request);
  }

  private failure(error: unknown): RenderLoopError {
    // For an error status with no body, the browser shows a page of its own.
    const cause = attempt(() => this.check()) ?? error;
    if (isRenderLoopError(cause) && cause.code !== 'BROWSER') return cause;
    const message = isRenderLoopError(cause)
      ? cause.message
      : `Cannot open ${labelOf(this.request)}: ${causeOf(cause)}.`;
    return new RenderLoopError('BROWSER', message + errorNote(this.log.errors));
  }
}

/** Opens the page in a profile of its own, and waits until it has rendered. */
export async function visit(context: Context, profile: BrowserContext, request: VisitRequest): Promise<Visit> {
  const page = await newPage(context, profile, request).catch((error: unknown) => {
    if (isRenderLoopError(error)) throw error;
    throw new RenderLoopError('BROWSER', `Cannot open ${labelOf(request)}: ${causeOf(error)}.`);
  });
  return new Opening(context, request, page).finish();
}
