import type { CookieJar } from 'tough-cookie';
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

/** One visitor of a site, with the cookies of one login. They live in memory only. */
export class Session {
  private readonly context: Context;
  private jar: CookieJar | undefined;
  private checkLogin: LoginCheck | undefined;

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

  private async send(request: HttpRequest): Promise<HttpResponse> {
    const jar = URL.canParse(request.url) ? this.jar : undefined;
    const response = await send(this.context, { ...request, cookies: jar?.getCookieStringSync(request.url) });
    for (const cookie of response.setCookies) jar?.setCookieSync(cookie, request.url, { ignoreError: true });
    return response;
  }
}
