import { performance } from 'node:perf_hooks';
import { RenderLoopError } from '../../base/errors.js';
import type { HttpOptions, HttpResponse } from '../../capture/http/client.js';
import type { Session, SessionRequest } from '../../capture/http/session.js';
import { withoutCredentials } from '../../capture/http/url-guard.js';
import type { BuiltFolder } from '../../capture/site/built-folder.js';
import { servingFolder } from '../../capture/site/folder-server.js';
import { withoutTracking } from '../../capture/site/paths.js';
import { styledPage } from '../../capture/styles/styled-page.js';
import type { Browser } from '../../capture/visit/browser.js';
import type { PageError } from '../../capture/visit/page-errors.js';
import type { WindowSettings } from '../../capture/visit/window.js';
import type { Context } from '../../config/context.js';
import { isXmlType } from '../../page/parse/content-type.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import type { StyledPage } from '../../style/compare.js';
import { logInTo } from '../case-fetcher.js';
import type { Manifest } from '../manifest.js';
import { onSite } from '../other-site.js';
import type { Address } from './address.js';

/** What a folder's URLs start with while no server is needed. It is never requested. */
const UNSERVED = 'http://folder.invalid';
const HASH_ROUTE = /^#!?\/./;

export interface SiteOptions {
  request: HttpOptions;
  /** Its login is used. */
  manifest?: Manifest;
  /** The path below which the site lies, with a slash at each end. A folder knows its own. */
  root?: string;
  /** Present when a browser is to draw the pages. */
  window?: WindowSettings;
  browser: Browser;
  /** A page that the browser draws keeps its styles and its errors. */
  withStyles?: boolean;
}

/** What only a browser sees of a page. */
export interface Rendered {
  styles: StyledPage;
  errors: PageError[];
}

/** Gets a page while the browser still shows it, which can then name the rules behind its styles. */
export type Inspect = (rendered: Rendered) => Promise<void>;

/** What a site answered for one path. */
export interface Answer {
  status: number;
  /** Where it redirects to: a path, or the URL of another site. */
  location?: string;
  /** `other` is a picture, data or a download. */
  holds: 'html' | 'xml' | 'other';
  captured: CapturedPage & { url: string };
  rendered?: Rendered;
  /** When it came, by `performance.now()`. */
  at: number;
  /** The site asks for the login, even after a new one. */
  isShutOut?: boolean;
}

export function isSuccess({ status, location }: Pick<Answer, 'status' | 'location'>): boolean {
  return status >= 200 && status < 300 && location === undefined;
}

function contentOf({ contentType, body }: HttpResponse): Answer['holds'] {
  if (isXmlType(contentType ?? '')) return /xhtml/i.test(contentType!) ? 'html' : 'xml';
  if (contentType && !/^\s*text\/plain/i.test(contentType))
    return /^\s*text\/html/i.test(contentType) ? 'html' : 'other';
  return /^\s*<(?:!doctype html|[a-z])/i.test(body.toString('utf8', 0, 200)) ? 'html' : 'other';
}

/** A server or a built folder, whose pages are known by their paths below its root. */
export class Site {
  readonly label: string;
  readonly root: URL;
  readonly folder: BuiltFolder | undefined;
  /** The one that was given, with its URLs on this site. */
  readonly manifest: Manifest | undefined;
  private readonly context: Context;
  private readonly options: SiteOptions;
  private readonly http: HttpOptions;
  private current: Promise<Session> | undefined;

  private constructor(context: Context, { label, folder }: Address, root: URL, options: SiteOptions) {
    this.context = context;
    this.label = label;
    this.folder = folder;
    this.root = root;
    this.options = options;
    this.manifest = options.manifest && onSite(options.manifest, root.href);
    this.http = { maxBytes: context.project.rules.limits?.maxBytes, ...options.request };
  }

  /** Lends the site to `use`. A folder is served meanwhile, where a browser or a suite needs URLs. */
  static open<T>(
    context: Context,
    address: Address,
    options: SiteOptions,
    use: (site: Site) => Promise<T>,
  ): Promise<T> {
    const at = (root: URL): Promise<T> => use(new Site(context, address, root, options));
    if (address.url) return at(new URL(options.root ?? '/', address.url));
    if (!options.window && !options.manifest) return at(new URL(UNSERVED + address.folder.mount));
    return servingFolder(address.folder, (root) => at(new URL(root)));
  }

  get isServed(): boolean {
    return this.root.origin !== UNSERVED;
  }

  /** Logs in on first use. A folder has no login. */
  session(): Promise<Session> {
    const login = this.folder ? undefined : this.manifest;
    this.current ??= logInTo(this.context, login, this.http);
    return this.current;
  }

  urlOf(path: string): string {
    return this.root.href + path.slice(1);
  }

  /** The path of a URL of this site. Undefined for any other. */
  pathOf(url: URL): string | undefined {
    const { origin, pathname: top } = this.root;
    if (url.origin !== origin && url.origin !== this.folder?.origin) return undefined;
    if (!`${url.pathname}/`.startsWith(top)) return undefined;
    const query = withoutTracking(url.search.slice(1));
    const route = this.options.window && HASH_ROUTE.test(url.hash) ? url.hash : '';
    return `/${url.pathname.slice(top.length)}${query && `?${query}`}${route}`;
  }

  /** One GET, which no browser sees. Throws where there is no answer. */
  async get(path: string, options?: HttpOptions): Promise<HttpResponse> {
    if (!this.isServed) return this.folder!.answer(path);
    return (await this.session()).send({ ...this.http, ...options, url: this.urlOf(path) });
  }

  /** A page, as a browser draws it if one is in use. */
  async page(path: string, inspect?: Inspect): Promise<Answer> {
    const request = { ...this.http, url: this.urlOf(path) };
    let answer = await this.served(path);
    if (answer.isShutOut) {
      // Some link that looked harmless may have ended the session.
      this.current = undefined;
      answer = await this.served(path);
    }
    const { window } = this.options;
    if (!window || !isSuccess(answer) || answer.holds !== 'html') return answer;
    return this.draw({ ...request, ...window, session: await this.session() }, inspect);
  }

  answerOf(response: HttpResponse, { url }: { url: string }): Answer {
    const { status, body, contentType, location } = response;
    const redirects = status >= 300 && status < 400 && location !== null;
    return {
      status,
      location: redirects ? this.placeOf(location, url) : undefined,
      holds: contentOf(response),
      at: performance.now(),
      captured: { source: 'http', url: withoutCredentials(url), body, contentType: contentType ?? undefined },
    };
  }

  draw(request: SessionRequest & WindowSettings & { session: Session }, inspect?: Inspect): Promise<Answer> {
    return this.options.browser.open({ ...request, unchecked: true }, async ({ page, captured, status, errors }) => {
      const at = performance.now();
      const [wanted, reached] = [request.url, captured.url].map((url) => this.placeOf(url, url));
      // A router may well add its own defaults to the address.
      const hasLeft = !reached!.startsWith(wanted!) || /^[^?#&]/.test(reached!.slice(wanted!.length));
      const answer: Answer = { status, location: hasLeft ? reached : undefined, holds: 'html', captured, at };
      if (!this.options.withStyles) return answer;
      const styles = await styledPage(page, { timeout: request.timeout });
      await inspect?.({ styles, errors });
      return { ...answer, rendered: { styles: { reading: styles.reading }, errors } };
    });
  }

  private async served(path: string): Promise<Answer> {
    const url = this.urlOf(path);
    const response = await this.get(path);
    const answer = this.answerOf(response, { url });
    const mayAsk = answer.holds === 'html' || answer.location !== undefined;
    return { ...answer, isShutOut: mayAsk && (await this.session()).isShutOut(url, response) };
  }

  private placeOf(target: string, from: string): string {
    if (!URL.canParse(target, from)) return target;
    const url = new URL(target, from);
    return this.pathOf(url) ?? withoutCredentials(url);
  }
}

/** A start page that cannot be had leaves nothing to follow. */
export function refuseBadStart(site: Site, path: string, { location }: Pick<Answer, 'location'>): void {
  if (location === undefined || location.startsWith('/')) return;
  const target = location.split(/[?#]/, 1)[0];
  const start = path === '/' ? site.label : `${path} of ${site.label}`;
  throw new RenderLoopError(
    'HTTP',
    `${start} redirects to ${target}, which is outside that site. Give that URL instead.`,
  );
}
