import type { CookieJar } from 'tough-cookie';
import type { Case, Manifest, Pairs } from '../../suite/manifest.js';
import { fill, fillAll, locate, withoutSecrets } from '../../suite/templates.js';
import type { PageBody } from '../page-at-hand.js';
import { type HttpOptions, type HttpRequest, type HttpResponse, send } from './client.js';
import { type LoginCheck, type Visitor, logIn } from './login.js';
import { checkedPage } from './status.js';

/** What the command line adds to every request of a suite. */
export interface SuiteRequest extends HttpOptions {
  method?: string;
  body?: string;
}

/** A case's data as a form, or as JSON where its headers say so. */
function encode(data: Pairs, headers: Record<string, string>, manifest: Manifest): string {
  const filled = fillAll(data, manifest);
  const json = Object.entries(headers).some(([name, value]) => /^content-type$/i.test(name) && /json/i.test(value));
  if (!json) return new URLSearchParams(filled).toString();
  return JSON.stringify(data, (key, value: unknown) => (typeof value === 'string' ? filled[key] : value));
}

/** One visitor of a suite's pages, with the cookies of one login. They live in memory only. */
export class Session {
  private readonly manifest: Manifest;
  private readonly shared: SuiteRequest;
  private jar: CookieJar | undefined;
  private checkLogin: LoginCheck | undefined;

  private constructor(manifest: Manifest, shared: SuiteRequest) {
    this.manifest = manifest;
    this.shared = shared;
  }

  /** Logs in, if the manifest says how. */
  static async open(manifest: Manifest, shared: SuiteRequest): Promise<Session> {
    const session = new Session(manifest, shared);
    if (!manifest.login) return session;
    const { allowHosts, timeout, maxBytes, headers } = shared;
    const jar = new (await import('tough-cookie')).CookieJar(undefined, {
      rejectPublicSuffixes: false,
      looseMode: true,
    });
    const visitor: Visitor = {
      send: (step) =>
        session.send({ allowHosts, timeout, maxBytes, ...step, headers: { ...headers, ...step.headers } }),
      cookies: () => (jar.serializeSync()?.cookies ?? []).map(({ key, value }) => `${key}=${value}`).join('; '),
    };
    session.jar = jar;
    session.checkLogin = await logIn(visitor, manifest.login, manifest);
    return session;
  }

  async fetch({ url, method, headers = {}, data, status, rules }: Case): Promise<PageBody> {
    const { manifest, shared } = this;
    const allHeaders = { ...shared.headers, ...fillAll(headers, manifest) };
    const body = typeof data === 'object' ? encode(data, allHeaders, manifest) : data && fill(data, manifest);
    const place = locate(url, manifest);
    const response = await this.send({
      ...shared,
      ...place,
      ...((method ?? body) !== undefined && { method, body }),
      headers: allHeaders,
      maxBytes: rules.limits?.maxBytes ?? shared.maxBytes,
    });
    // A case that names its status knows what it gets, be it a redirect to the login page or that page itself.
    if (status === undefined) this.checkLogin?.(place, response);
    const location = response.location && withoutSecrets(response.location, url);
    return checkedPage({ ...response, location }, place.label, status ?? shared.status);
  }

  private async send(request: HttpRequest): Promise<HttpResponse> {
    const jar = URL.canParse(request.url) ? this.jar : undefined;
    const response = await send({ ...request, cookies: jar?.getCookieStringSync(request.url) });
    for (const cookie of response.setCookies) jar?.setCookieSync(cookie, request.url, { ignoreError: true });
    return response;
  }
}
