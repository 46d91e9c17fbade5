import type { HttpOptions, HttpResponse } from '../capture/http/client.js';
import { Session, type SessionRequest } from '../capture/http/session.js';
import type { Browser } from '../capture/visit/browser.js';
import type { Visit } from '../capture/visit/visit.js';
import type { Context } from '../config/context.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import type { Drawing } from './drawing.js';
import type { Case, Manifest } from './manifest.js';
import { type SharedRequest, caseRequest, isPlainGet, loginRequest, submissionOf } from './requests.js';
import { Templates } from './templates.js';

/** A case's page, with all else that is checked of it. */
export interface CasePage extends CapturedPage {
  drawing?: Drawing;
}

/** Takes that while a browser has the page open. */
export type Draw = (entry: Case, visit: Visit) => Promise<Drawing | undefined>;

/** A new session, logged in if the manifest says how. Throws when the login failed. */
export async function logInTo(context: Context, manifest?: Manifest, options: HttpOptions = {}): Promise<Session> {
  const session = new Session(context);
  if (!manifest?.login) return session;
  const login = loginRequest(new Templates(context, manifest), manifest.login);
  await session.logIn(login, { maxBytes: context.project.rules.limits?.maxBytes, ...options });
  return session;
}

/** One visit to a site. It has two visitors: the user of the login, and a stranger for the cases with `login: false`. */
export class CaseFetcher {
  private readonly context: Context;
  private readonly manifest: Manifest;
  private readonly browser: Browser;
  private readonly shared: SharedRequest;
  private readonly templates: Templates;
  /** A form's token belongs to a cookie, and the cases after a form may show what it did. */
  private readonly keepsCookies: boolean;
  private user: Promise<Session> | undefined;
  private stranger: Promise<Session> | undefined;
  /** For each form that was submitted, the page that it led to, if a GET can show that again. */
  private readonly results = new Map<Case, string>();

  constructor(
    context: Context,
    manifest: Manifest,
    { request, browser }: { request?: SharedRequest; browser: Browser },
  ) {
    this.context = context;
    this.manifest = manifest;
    this.browser = browser;
    this.shared = { maxBytes: context.project.rules.limits?.maxBytes, ...request };
    this.templates = new Templates(context, manifest);
    this.keepsCookies = manifest.cases.some(({ submit }) => submit);
  }

  /** Logs in if one of these cases needs it, and answers whether it did. Throws when the login failed. */
  async logInFor(cases: Case[]): Promise<boolean> {
    if (!this.manifest.login || cases.every(({ anonymous }) => anonymous)) return false;
    await this.userSession();
    return true;
  }

  /** The request of a case, and who makes it. */
  async requestOf(entry: Case): Promise<SessionRequest & { session: Session }> {
    const request = caseRequest(this.templates, entry, this.shared);
    if (entry.anonymous) return { ...request, session: await (this.stranger ??= Session.anonymous(this.context)) };
    const session = await this.userSession();
    if (this.keepsCookies) await session.keepCookies(request);
    return { ...request, session };
  }

  async open<T>(entry: Case, use: (visit: Visit) => Promise<T> | T): Promise<T> {
    return this.browser.open({ ...(await this.requestOf(entry)), ...entry.browser }, use);
  }

  /** The last response of a case, whatever its status, and the URL that gave it. No browser is used. */
  async exchange(entry: Case): Promise<HttpResponse & { url: string }> {
    const { session, ...request } = await this.requestOf(entry);
    if (!entry.submit) return { ...(await session.send(request)), url: request.url };
    const result = await session.submit(request, submissionOf(this.templates, entry.submit));
    if (result.isRepeatable) this.results.set(entry, result.url);
    return result;
  }

  async fetch(entry: Case, draw?: Draw): Promise<CasePage> {
    if (entry.browser)
      return this.open(entry, async (visit) => ({ ...visit.captured, drawing: await draw?.(entry, visit) }));
    const { session, ...request } = await this.requestOf(entry);
    const response = await this.exchange(entry);
    const label = entry.submit ? `The form of ${request.label}` : request.label;
    return session.pageOf({ ...request, url: response.url, label }, response, { trusted: entry.status !== undefined });
  }

  /** Another look at a case, which sends no form and no POST. Undefined where that is not possible. */
  async fetchAgain(entry: Case, draw?: Draw): Promise<CasePage | undefined> {
    if (isPlainGet(entry, this.shared)) return this.fetch(entry, draw);
    const url = this.results.get(entry);
    if (url === undefined) return undefined;
    const { session, ...request } = await this.requestOf(entry);
    return session.fetch({ ...request, url, method: 'GET', body: undefined }, { trusted: true });
  }

  private userSession(): Promise<Session> {
    this.user ??= logInTo(this.context, this.manifest, this.shared);
    return this.user;
  }
}
