import type { CookieJar } from 'tough-cookie';
import { RenderLoopError } from '../../errors.js';
import { decodeBytes } from '../../page/decode.js';
import { type HttpOptions, type HttpRequest, type HttpResponse, checkStatus, send } from '../http.js';
import { findLoginForm } from './login-form.js';
import type { Case, Login, Manifest } from './manifest.js';
import { fill, fillAll, locate } from './templates.js';

const MAX_LOGIN_REDIRECTS = 5;

/** What the command line adds to every request of a suite. */
export interface SuiteRequest extends HttpOptions {
  method?: string;
  body?: string;
}

type Landing = HttpResponse & { url: string };

/** One visitor of a suite's pages, with the cookies of one login. They live in memory only. */
export class Session {
  private readonly manifest: Manifest;
  private readonly shared: SuiteRequest;
  private jar: CookieJar | undefined;

  private constructor(manifest: Manifest, shared: SuiteRequest) {
    this.manifest = manifest;
    this.shared = shared;
  }

  /** Logs in, if the manifest says how. */
  static async open(manifest: Manifest, shared: SuiteRequest): Promise<Session> {
    const session = new Session(manifest, shared);
    if (manifest.login) await session.logIn(manifest.login);
    return session;
  }

  async fetch({ url, method, headers = {}, data, status, rules }: Case): Promise<HttpResponse> {
    const { manifest, shared } = this;
    const body =
      typeof data === 'object' ? new URLSearchParams(fillAll(data, manifest)).toString() : data && fill(data, manifest);
    const place = locate(url, manifest);
    const response = await this.send({
      ...shared,
      ...place,
      ...((method ?? body) !== undefined && { method, body }),
      headers: { ...shared.headers, ...fillAll(headers, manifest) },
      maxBytes: rules.limits?.maxBytes ?? shared.maxBytes,
    });
    checkStatus(response, place.label, status ?? shared.status);
    return response;
  }

  private async send(request: HttpRequest): Promise<HttpResponse> {
    const jar = URL.canParse(request.url) ? this.jar : undefined;
    const response = await send({ ...request, cookies: jar?.getCookieStringSync(request.url) });
    for (const cookie of response.setCookies) jar?.setCookieSync(cookie, request.url, { ignoreError: true });
    return response;
  }

  /** Only a login follows redirects, and only within its own origin: that is how a site says whether it worked. */
  private async visit(request: Pick<HttpRequest, 'url' | 'label' | 'method' | 'body' | 'headers'>): Promise<Landing> {
    const { allowHosts, timeout, headers } = this.shared;
    let next = request;
    for (let hops = 0; ; hops++) {
      const response = await this.send({ allowHosts, timeout, ...next, headers: { ...headers, ...next.headers } });
      const redirects =
        response.status >= 300 && response.status < 400 && URL.canParse(response.location ?? 'http://', next.url);
      const target = redirects ? new URL(response.location!, next.url) : null;
      if (target?.origin !== new URL(request.url).origin || hops === MAX_LOGIN_REDIRECTS)
        return { ...response, url: next.url };
      next = { url: target.href, label: request.label };
    }
  }

  private async logIn(login: Login): Promise<void> {
    const { url, label } = locate(login.url, this.manifest);
    const fields = fillAll(login.fields, this.manifest);
    const names = Object.keys(fields);
    const failed = (why: string): RenderLoopError => new RenderLoopError('LOGIN', `Login failed at ${label}: ${why}`);
    const formOn = (page: Landing): ReturnType<typeof findLoginForm> =>
      findLoginForm(decodeBytes(page.body, page.contentType ?? ''), names, login.form);
    this.jar = new (await import('tough-cookie')).CookieJar(undefined, {
      rejectPublicSuffixes: false,
      looseMode: true,
    });

    const page = await this.visit({ url, label });
    const form = formOn(page);
    if (!form) {
      const wanted = login.form ? `matches ${JSON.stringify(login.form)}` : `has the fields ${names.join(', ')}`;
      throw failed(`no form on that page (HTTP status ${page.status}) ${wanted}. Check "login" in the manifest.`);
    }
    const body = new URLSearchParams([
      ...form.defaults.filter(([name]) => !names.includes(name)),
      ...Object.entries(fields),
    ]).toString();
    if (!URL.canParse(form.action, page.url)) throw failed('the action of the form is no URL.');
    const action = new URL(form.action, page.url);
    const posts = form.method.toUpperCase() === 'POST';
    if (!posts) action.search = body;
    const headers = { referer: page.url, origin: new URL(page.url).origin };
    const answer = await this.visit({ url: action.href, label, headers, ...(posts && { method: 'POST', body }) });

    // A landing page may well be missing (404) after a good login; the answer to the form itself may not.
    const refused = answer.status >= 400 && (answer.url === action.href || answer.status !== 404);
    const again = formOn(answer);
    const asksAgain =
      again !== undefined && names.every((name) => again.names.includes(name) || !form.names.includes(name));
    if (refused || asksAgain) {
      throw failed(
        `${asksAgain ? 'the login form came back' : `the server answered with HTTP status ${answer.status}`}. Check the values of ${names.join(', ')}.`,
      );
    }
  }
}
