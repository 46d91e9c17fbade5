import type { CookieJar, SerializedCookie } from 'tough-cookie';
import { attempt } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { DEFAULT_COOKIE_NAME, type HttpOptions, type HttpRequest, type HttpResponse, labelOf, send } from './client.js';
import { type LoginCheck, type LoginRequest, type Visitor, isLoginPage, logIn } from './login.js';
import { checkedPage } from './status.js';
import { type Landing, type Send, type Submission, follow, redirectTarget, submissionOn } from './submit-form.js';

/** A request of a session. */
export interface SessionRequest extends HttpRequest {
  /** Takes secrets out of the target of a redirect, which messages and goldens show. */
  redact?: (location: string) => string;
}

/** A cookie as a browser's driver has it. A `domain` that starts with a dot covers its subdomains. */
export interface BrowserCookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  httpOnly: boolean;
  secure: boolean;
}

async function newJar(): Promise<CookieJar> {
  const { CookieJar } = await import('tough-cookie');
  return new CookieJar(undefined, { rejectPublicSuffixes: false, looseMode: true });
}

/** One visitor of a site, with the cookies of one login. They live in memory only. */
export class Session {
  /** Present after a login. */
  checkLogin: LoginCheck | undefined;
  /** The page that the login led to. */
  landing: string | undefined;
  private loginUrl: URL | undefined;
  private readonly context: Context;
  private jar: CookieJar | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  /** A visitor who starts with no cookie, not even that of RENDERLOOP_COOKIE. */
  static async anonymous(context: Context): Promise<Session> {
    const session = new Session(context);
    session.jar = await newJar();
    return session;
  }

  /** From now on it keeps the cookies that it is given, as it does after a login. RENDERLOOP_COOKIE is the first. */
  async keepCookies({ url, cookieName = DEFAULT_COOKIE_NAME }: HttpRequest): Promise<void> {
    if (this.jar) return;
    this.jar = await newJar();
    const value = this.context.env.RENDERLOOP_COOKIE?.trim();
    const cookies = value && URL.canParse(url) ? `${cookieName}=${value}`.split(';') : [];
    for (const cookie of cookies) this.jar.setCookieSync(`${cookie}; Path=/`, url, { ignoreError: true });
  }

  /** Throws when the login fails. `options` apply to each request that it takes. */
  async logIn(login: LoginRequest, options: HttpOptions): Promise<void> {
    const jar = await newJar();
    const visitor: Visitor = {
      send: this.sender(options),
      cookies: () => (jar.serializeSync()?.cookies ?? []).map(({ key, value }) => `${key}=${value}`).join('; '),
    };
    this.jar = jar;
    const { check, landing } = await logIn(visitor, login);
    this.checkLogin = check;
    this.landing = landing;
    this.loginUrl = new URL(login.url);
  }

  /** `trusted` skips the check for a lost login: a request that names its status may well want the login page. */
  async fetch(request: SessionRequest, trust?: { trusted: boolean }): Promise<CapturedPage> {
    return this.pageOf(request, await this.send(request), trust);
  }

  /** The page in the response to a request. Throws for a status that it does not expect. */
  pageOf(request: SessionRequest, response: HttpResponse, { trusted = false } = {}): CapturedPage {
    const { url, redact = String } = request;
    const label = labelOf(request);
    if (!trusted) this.checkLogin?.({ url, label }, response);
    const location = response.location && redact(response.location);
    return checkedPage({ ...response, location, url }, label, request.status);
  }

  /** Fetches the page of a request, and submits a form of it once. Answers where that led. */
  async submit(request: SessionRequest, submission: Submission): Promise<Landing> {
    const label = labelOf(request);
    const sendStep = this.sender(request);
    const page = await follow(sendStep, { url: request.url, label });
    this.checkLogin?.({ url: request.url, label }, page);
    return follow(sendStep, submissionOn(page, submission, label), [request.status ?? []].flat());
  }

  /** Whether a response leads to the login form, or shows it in the place of another page. */
  isShutOut(url: string, response: HttpResponse): boolean {
    const target = redirectTarget(response, url);
    if (target && this.loginUrl) return isLoginPage(target, this.loginUrl);
    return attempt(() => this.checkLogin?.({ url, label: url }, response)) !== undefined;
  }

  /** The cookies of the login, for a browser. Undefined without a login. */
  exportCookies(): BrowserCookie[] | undefined {
    const isAlive = ({ expires, maxAge }: SerializedCookie): boolean =>
      maxAge === undefined ? !(Date.parse(String(expires)) <= Date.now()) : Number(maxAge) > 0;
    return this.jar
      ?.serializeSync()
      ?.cookies.filter(isAlive)
      .map((cookie) => {
        const host = String(cookie.domain).replace(/^::1$/, '[::1]');
        return {
          name: cookie.key ?? '',
          value: cookie.value ?? '',
          domain: cookie.hostOnly ? host : `.${host}`,
          path: String(cookie.path),
          httpOnly: cookie.httpOnly === true,
          secure: cookie.secure === true,
        };
      });
  }

  /** Takes over what a page in a browser made of them, since a site may renew its session on any request. */
  importCookies(cookies: BrowserCookie[]): void {
    for (const { name, value, domain, path, httpOnly, secure } of cookies) {
      const host = domain.replace(/^\./, '');
      const attributes = [
        `Path=${path}`,
        host !== domain && `Domain=${host}`,
        httpOnly && 'HttpOnly',
        secure && 'Secure',
      ];
      const cookie = [`${name}=${value}`, ...attributes.filter(Boolean)].join('; ');
      this.jar?.setCookieSync(cookie, `https://${host}/`, { ignoreError: true });
    }
  }

  private sender({ allowHosts, timeout, maxBytes, headers }: HttpOptions): Send {
    return (step) => this.send({ allowHosts, timeout, maxBytes, ...step, headers: { ...headers, ...step.headers } });
  }

  /** One request with the cookies. Any status is an answer. */
  async send(request: HttpRequest): Promise<HttpResponse> {
    const jar = URL.canParse(request.url) ? this.jar : undefined;
    const response = await send(this.context, { ...request, cookies: jar?.getCookieStringSync(request.url) });
    for (const cookie of response.setCookies) jar?.setCookieSync(cookie, request.url, { ignoreError: true });
    return response;
  }
}
