/** One capture as a JSON file, in the format of RenderLoop (PHP) with a method and a body digest added. */
import * as v from 'valibot';
import { digest } from '../../base/digest.js';
import { RenderLoopError } from '../../base/errors.js';
import { parseJson } from '../../base/validate.js';
import { methodOf } from '../../capture/http/client.js';
import { withoutCredentials } from '../../capture/http/url-guard.js';
import type { PageRequest } from '../../capture/page-request.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import type { Files } from '../../system/files.js';
import { refuseNewerVersion } from '../stored-file.js';
import { BROWSER_SETTINGS, type BrowserSettings, RENDERING, type Rendering } from './rendering.js';

const VERSION = 1;
export const MAX_FOLDER_LENGTH = 120;

/** The request of a capture. The body is kept only as a digest, since it may hold a password. */
export interface Identity {
  url: string;
  method: string;
  bodyDigest: string | null;
}

export interface SnapshotContent {
  tag: string | null;
  /** The page as it came. Masks apply only when it is compared. */
  html: string;
  /** Absent where the page came with no type. */
  contentType?: string;
  /** It was taken even if it is an app shell, and so are its rechecks. */
  allowBlank?: boolean;
  /** Both are present when a browser opened the page. */
  browser?: BrowserSettings;
  rendering?: Rendering;
}

export interface Snapshot extends Identity, SnapshotContent {
  /** Such as `page.php_1792491901.2345`. */
  id: string;
  /** Unix seconds. */
  capturedAt: number;
  gitCommit: string | null;
}

export function identityOf(request: PageRequest): Identity {
  return {
    url: withoutCredentials(request.url),
    method: methodOf(request),
    bodyDigest: request.body ? digest(request.body, 16) : null,
  };
}

export function sameUrl(a: string, b: string): boolean {
  return a === b || (URL.canParse(a) && URL.canParse(b) && new URL(a).href === new URL(b).href);
}

export function samePage(a: Identity, b: Identity): boolean {
  return a.method === b.method && a.bodyDigest === b.bodyDigest && sameUrl(a.url, b.url);
}

/** The start of a page's folder name, as the PHP tool makes it. */
export function folderBase(url: string): string {
  const [, host = '', path = ''] = /^(?:[a-z][a-z\d+.-]*:\/\/(\[[^\]]*\]|[^/?#:]*)(?::\d*)?)?([^?#]*)/i.exec(url)!;
  const base = /\.php$/i.test(path)
    ? path.slice(path.lastIndexOf('/') + 1)
    : `${host}_${path.replace(/^\/+|\/+$/g, '')}`.replace(/^_+|_+$/g, '');
  const safe = Buffer.from(base)
    .toString('latin1')
    .replace(/[^\w.-]/g, '_')
    .slice(0, MAX_FOLDER_LENGTH);
  return /^\.*$/.test(safe) ? 'page' : safe;
}

/** Pages may share a folder: what tells them apart is the identity inside each file. */
export function folderOf({ url, method, bodyDigest }: Identity): string {
  const query = /\?([^#]*)/.exec(url)?.[1];
  return folderBase(url) + (query || method !== 'GET' ? `_${digest(`${method} ${query} ${bodyDigest}`, 10)}` : '');
}

export function snapshotJson(snapshot: Omit<Snapshot, 'id'>, folder: string): string {
  const { url, method, bodyDigest, tag, capturedAt, gitCommit, html, contentType } = snapshot;
  const time = { captured_at: capturedAt, timestamp: Math.floor(capturedAt) };
  // What is large comes last, so that a truncated file still tells what it was.
  return JSON.stringify({
    version: VERSION,
    url,
    method,
    body_digest: bodyDigest,
    tag,
    ...time,
    folder,
    git_commit: gitCommit,
    content_type: contentType,
    allow_blank: snapshot.allowBlank,
    browser: snapshot.browser,
    html,
    rendering: snapshot.rendering,
  });
}

/** The PHP tool and its forks leave keys out, or fill them with other types. Only the page is essential. */
const TEXT_OR_NULL = v.fallback(v.nullable(v.string()), null);
const TIME = v.fallback(v.nullable(v.pipe(v.number(), v.gtValue(0))), null);
const FILE = v.object({
  version: v.nullish(v.number()),
  url: TEXT_OR_NULL,
  method: TEXT_OR_NULL,
  body_digest: TEXT_OR_NULL,
  tag: TEXT_OR_NULL,
  captured_at: TIME,
  timestamp: TIME,
  git_commit: TEXT_OR_NULL,
  content_type: TEXT_OR_NULL,
  allow_blank: v.fallback(v.boolean(), false),
  browser: v.fallback(v.optional(BROWSER_SETTINGS), undefined),
  html: TEXT_OR_NULL,
  rendering: v.optional(RENDERING),
});

function fromJson(json: v.InferOutput<typeof FILE>, id: string): Snapshot {
  return {
    id,
    url: json.url ?? '',
    method: json.method ?? 'GET',
    bodyDigest: json.body_digest,
    tag: json.tag,
    capturedAt: json.captured_at ?? json.timestamp ?? Number(id.slice(id.lastIndexOf('_') + 1)),
    gitCommit: json.git_commit,
    html: json.html ?? '',
    ...(json.content_type && { contentType: json.content_type }),
    ...(json.allow_blank && { allowBlank: true }),
    ...(json.browser && { browser: json.browser }),
    ...(json.rendering && { rendering: json.rendering }),
  };
}

/** What the start of one of our files says, without its page. Null for a PHP file, or when even that is damaged. */
export function snapshotHead(bytes: Buffer, id: string): Snapshot | null {
  const end = Math.max(0, bytes.indexOf(',"html":'));
  const json = parseJson(FILE, `${bytes.toString('utf8', 0, end)}}`);
  return json?.version && json.url !== null ? fromJson(json, id) : null;
}

export function readSnapshot(files: Files, path: string, id: string): Snapshot {
  const json = parseJson(FILE, new TextDecoder().decode(files.readRequired(path)));
  refuseNewerVersion(files, path, { found: json?.version ?? VERSION, known: VERSION });
  if (json?.html?.trim() && !json.browser === !json.rendering) return fromJson(json, id);
  throw new RenderLoopError(
    'BAD_FILE',
    `The snapshot ${files.display(path)} is corrupt. Delete it, or capture the page again.`,
  );
}

/** The page in a snapshot. */
export function snapshotPage({ html, contentType, url }: Snapshot): CapturedPage {
  return { source: 'snapshot', body: html, contentType, url };
}
