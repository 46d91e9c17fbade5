import { extname, join } from 'node:path';
import { usageError } from '../../base/errors.js';
import { scanMarkup } from '../../page/parse/scan-markup.js';
import { type Files, fs, isFolder } from '../../system/files.js';
import type { HttpResponse } from '../http/client.js';
import { decodePath, isPageFile, splitPath, withoutIndexFile } from './paths.js';

const TYPES = new Map(
  Object.entries({
    '.html': 'text/html',
    '.htm': 'text/html',
    '.xhtml': 'application/xhtml+xml',
    '.xml': 'application/xml',
    '.svg': 'image/svg+xml',
    '.css': 'text/css',
    '.js': 'text/javascript',
    '.mjs': 'text/javascript',
    '.json': 'application/json',
    '.wasm': 'application/wasm',
    '.txt': 'text/plain',
  }),
);
const INDEX_FILES = ['index.html', 'index.htm'];
const SITEMAPS = ['sitemap.xml', 'sitemap-index.xml', 'sitemap_index.xml'];
const MAX_MOUNT_DEPTH = 3;

/** `.git` and `.env` are no part of a site. */
function isPrivate(name: string): boolean {
  return (name.startsWith('.') && name !== '.well-known') || name === 'node_modules';
}

function isFile(path: string): boolean {
  return fs.existsSync(path) && fs.statSync(path).isFile();
}

function response(status: number, rest: Partial<HttpResponse> = {}): HttpResponse {
  return { status, location: null, contentType: null, setCookies: [], body: Buffer.alloc(0), ...rest };
}

/** The output of a site generator or a bundler, read as a static host would serve it. */
export class BuiltFolder {
  /** The path of each HTML file, as a URL spells it. */
  readonly pages: string[];
  /** The path below which its pages expect to be served, such as `/docs/`. */
  readonly mount: string;
  /** The origin that it was built for, where its home page or its sitemap names one. */
  readonly origin: string | undefined;
  private readonly files: Files;
  private readonly path: string;

  constructor(files: Files, path: string) {
    this.files = files;
    this.path = path;
    const names = this.namesBelow('', [fs.realpathSync(path)]).filter(isPageFile);
    if (names.length === 0) {
      throw usageError(`${files.display(path)} holds no HTML file. Build the site, and name the folder of its output.`);
    }
    this.pages = names.map((name) => withoutIndexFile(name.split('/').map(encodeSegment).join('/'))).sort();
    const { canonical, references } = this.readHome();
    const named = canonical ?? this.firstInSitemap();
    this.origin = named && URL.canParse(named) ? new URL(named).origin : undefined;
    this.mount = this.findMount(references);
  }

  /** The answer to a GET of a path below the mount. */
  answer(path: string): HttpResponse {
    const [pathname, query] = splitPath(path);
    const file = this.fileOf(pathname);
    if (file) {
      const contentType = TYPES.get(extname(file).toLowerCase()) ?? 'application/octet-stream';
      return response(200, { contentType, body: this.files.readRequired(file) });
    }
    if (pathname.endsWith('/') || !this.fileOf(`${pathname}/`)) return response(404);
    return response(301, { location: `${this.mount}${pathname.slice(1)}/${query && `?${query}`}` });
  }

  private fileOf(pathname: string): string | undefined {
    const segments = decodePath(pathname).split(/[/\\]/);
    if (segments.some((name) => isPrivate(name) || name.includes('\0'))) return undefined;
    const path = join(this.path, ...segments);
    return (pathname.endsWith('/') ? INDEX_FILES.map((name) => join(path, name)) : [path, `${path}.html`]).find(isFile);
  }

  /** Links are followed, as a server follows them, but not in a circle. `above` has the real folders on the way. */
  private namesBelow(prefix: string, above: string[]): string[] {
    const folder = join(this.path, prefix);
    let entries;
    try {
      entries = fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      throw this.files.accessError('list', folder, error);
    }
    return entries.flatMap((entry) => {
      const name = `${prefix}/${entry.name}`;
      const path = join(this.path, name);
      if (isPrivate(entry.name)) return [];
      if (entry.isFile() || !isFolder(path)) return entry.isFile() || isFile(path) ? name : [];
      const real = fs.realpathSync(path);
      return above.includes(real) ? [] : this.namesBelow(name, [...above, real]);
    });
  }

  private readHome(): { canonical?: string; references: string[] } {
    const home: { canonical?: string; references: string[] } = { references: [] };
    scanMarkup(this.answer(this.pages[0]!).body.toString(), {
      tag({ attributes }) {
        const url = attributes.find(({ name }) => name === 'href' || name === 'src')?.value;
        if (url) home.references.push(url);
        if (attributes.some(({ name, value }) => name === 'rel' && value === 'canonical')) home.canonical ??= url;
      },
    });
    return /^https?:/.test(home.canonical ?? '') ? home : { references: home.references };
  }

  private firstInSitemap(): string | undefined {
    const texts = SITEMAPS.map((name) => this.answer(`/${name}`).body.toString('utf8', 0, 4096));
    return /<loc>\s*(https?:[^<\s]+)/.exec(texts.join(''))?.[1];
  }

  /** The start that has to go from the most URLs of the home page for them to name a file. */
  private findMount(references: string[]): string {
    const votes = new Map([['/', 0]]);
    for (const reference of new Set(references)) {
      const url = this.origin && reference.startsWith(this.origin) ? reference.slice(this.origin.length) : reference;
      const segments = /^\/[^/]/.test(url) ? url.split(/[?#]/, 1)[0]!.split('/').slice(1) : [];
      const depth = segments.slice(0, MAX_MOUNT_DEPTH + 1).findIndex((first, at) => {
        return first !== '' && this.answerExists(`/${segments.slice(at).join('/')}`);
      });
      if (depth < 0) continue;
      const mount = ['', ...segments.slice(0, depth), ''].join('/');
      votes.set(mount, (votes.get(mount) ?? 0) + 1);
    }
    return [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best))[0];
  }

  private answerExists(pathname: string): boolean {
    return (this.fileOf(pathname) ?? this.fileOf(`${pathname}/`)) !== undefined;
  }
}

/** Escapes no more than a link to the file has to. */
function encodeSegment(name: string): string {
  return encodeURI(name.toWellFormed()).replace(/[?#]/g, encodeURIComponent);
}
