import { DEFAULT_TIMEOUT_MS, type HttpOptions } from '../capture/http/client.js';
import { Session } from '../capture/http/session.js';
import { guardUrl } from '../capture/http/url-guard.js';
import type { PageReader, PageRequest } from '../capture/page-request.js';
import { readStyles } from '../capture/styles/read-styles.js';
import { Browser } from '../capture/visit/browser.js';
import type { Visit, VisitRequest } from '../capture/visit/visit.js';
import { DEFAULT_VIEWPORT, type WindowSettings } from '../capture/visit/window.js';
import type { Context } from '../config/context.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { type TabRequest, tabPage } from '../relay/request.js';
import { refuseOtherPage } from '../relay/tab-location.js';
import type { BrowserSettings, Rendering } from '../store/snapshots/rendering.js';
import { STATES } from '../style/reading.js';
import { logInTo } from '../suite/case-fetcher.js';
import { manifestOf } from './open-suite.js';

export interface ServerOrigin {
  http: HttpOptions;
  /** The suite whose login is used. */
  suite?: string;
  /** Present when a browser is to open the page. */
  browser?: WindowSettings & Pick<VisitRequest, 'keepUnfinished'>;
}

/** `isNamed` says that the URL of the request is the page that the tab must show, and not just the relay's. */
export interface TabOrigin {
  tab: TabRequest;
  isNamed: boolean;
}

/** Where an operation gets its page: from the server, from the open browser tab, or from the caller. */
export type PageOrigin = ServerOrigin | TabOrigin | { read: PageReader };

/** The page that an operation is about. */
export interface PageInput {
  request: PageRequest;
  from: PageOrigin;
  /** Default: the project's. */
  rules?: Rules;
  /** Take an app shell as it is. */
  allowBlank?: boolean;
}

/** A page as it was read. `visit` is there while a browser has it open. */
export interface ReadPage {
  captured: CapturedPage;
  visit?: Visit;
}

export function rulesOf(context: Context, { rules, allowBlank }: Pick<PageInput, 'rules' | 'allowBlank'>): Rules {
  const given = rules ?? context.project.rules;
  return allowBlank ? mergeRules(given, { allowBlank }) : given;
}

/** Throws for a URL that would not be fetched, without sending anything. */
export function guardOrigin(context: Context, { request, from }: PageInput): void {
  if ('http' in from) guardUrl(context, { ...from.http, url: request.url });
  if ('tab' in from) guardUrl(context, { ...from.tab, url: from.tab.relay });
}

async function sessionOf(context: Context, { suite, http }: ServerOrigin): Promise<Session> {
  if (suite === undefined) return new Session(context);
  const manifest = manifestOf(context, suite);
  if (!manifest.login) context.warn(`The suite ${suite} has no "login" to lend.`);
  return logInTo(context, manifest, http);
}

/** Reads the page, and lends it to `use`. */
export async function withPage<T>(
  context: Context,
  input: PageInput,
  use: (page: ReadPage) => Promise<T> | T,
): Promise<T> {
  const { request, from } = input;
  if ('read' in from) return use({ captured: await from.read(request) });
  guardOrigin(context, input);
  if ('tab' in from) {
    const captured = await tabPage(context, from.tab);
    if (from.isNamed) refuseOtherPage(request.url, captured.url);
    return use({ captured });
  }
  const wanted = { maxBytes: rulesOf(context, input).limits?.maxBytes, ...from.http, ...request };
  const session = await sessionOf(context, from);
  if (!from.browser) return use({ captured: await session.fetch(wanted, { trusted: wanted.status !== undefined }) });
  return new Browser(context).open({ ...wanted, ...from.browser, session }, (visit) =>
    use({ captured: visit.captured, visit }),
  );
}

/** What a snapshot keeps of a visit. */
export async function renderingOf(
  { from }: PageInput,
  visit: Visit | undefined,
): Promise<{ browser?: BrowserSettings; rendering?: Rendering }> {
  if (!visit || !('http' in from)) return {};
  const browser = { viewport: from.browser?.viewport ?? DEFAULT_VIEWPORT, waitFor: from.browser?.waitFor };
  const styles = await readStyles(visit.page, {
    states: [...STATES],
    timeout: from.http.timeout ?? DEFAULT_TIMEOUT_MS,
  });
  return { browser, rendering: { errors: visit.errors, styles } };
}
