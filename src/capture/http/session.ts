import type { CookieJar, SerializedCookie } from 'tough-cookie';
import type { Context } from '../../config/context.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { type HttpOptions, type HttpRequest, type HttpResponse, labelOf, send } from './client.js';
import { type LoginCheck, type LoginRequest, type Visitor, logIn } from './login.js';
import { checkedPage } from './status.js';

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

/** One visitor of a site, with the cookies of one login. They live in memory only. */
export class Session {
  /** Present after a login. */
  checkLogin: LoginCheck | undefined;
  private readonly context: Context;
  private jar: CookieJar | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  /** Throws when the login fails. `options` apply to each request that it takes. */
  async logIn(login: LoginRequest, options: HttpOptions): Promise<void> {
    const { CookieJar } = await import('tough-cookie');
    const jar = new CookieJar(undefined, { rejectPublicSuffixes: false, looseMode: true });
    const { allowHosts, timeout, maxBytes, headers } = options;
    const visitor: Visitor = {
      send: (step) => this.send({ allowHosts, timeout, maxBytes, ...step, headers: { ...headers, ...step.headers } }),
      cookies: () => (jar.serializeSync()?.cookies ?? []).map(({ key, value }) => `${key}=${value}`).join('; '),
    };
    this.jar = jar;
    this.checkLogin = await logIn(visitor, login);
  }

  /** `trusted` skips the check for a lost login: a request that names its status may well want the login page. */
  async fetch(request: SessionRequest, { trusted = false } = {}): Promise<CapturedPage> {
    const { url, redact = String } = request;
    const label = labelOf(request);
    const response = await this.send(request);
    if (!trusted) this.checkLogin?.({ url, label }, response);
    const location = response.location && redact(response.location);
    return checkedPage({ ...response, location, url }, label, request.status);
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

  private async send(request: HttpRequest): Promise<HttpResponse> {
    const jar = URL.canParse(request.url) ? this.jar : undefined;
    const response = await send(this.context, { ...request, cookies: jar?.getCookieStringSync(request.url) });
    for (const cookie of response.setCookies) jar?.setCookieSync(cookie, request.url, { ignoreError: true });
    return response;
  }
}
