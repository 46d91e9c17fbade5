/** One capture as a JSON file, in the format of RenderLoop (PHP) with a method and a body digest added. */
import { digest } from '../../base/digest.js';
import { RenderLoopError } from '../../base/errors.js';
import type { PageRequest } from '../../capture/capture-source.js';
import { displayPath, readRequired } from '../../system/files.js';
import { methodOf } from '../../capture/http/client.js';
import { checkVersion } from '../goldens/stored-outcome.js';
import { withoutCredentials } from '../../capture/http/url-guard.js';

const VERSION = 1;
export const MAX_FOLDER_LENGTH = 120;

/** The request of a capture. The body is kept only as a digest, since it may hold a password. */
export interface Identity {
  url: string;
  method: string;
  bodyDigest: string | null;
}

export interface Snapshot extends Identity {
  /** Such as `page.php_1792491901.2345`. */
  id: string;
  tag: string | null;
  /** Unix seconds. */
  capturedAt: number;
  gitCommit: string | null;
  /** The page as it came. Masks apply only when it is compared. */
  html: string;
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
  const { url, method, bodyDigest, tag, capturedAt, gitCommit, html } = snapshot;
  const time = { captured_at: capturedAt, timestamp: Math.floor(capturedAt) };
  // The page comes last, so that a truncated file still tells what it was.
  return JSON.stringify({
    version: VERSION,
    url,
    method,
    body_digest: bodyDigest,
    tag,
    ...time,
    folder,
    git_commit: gitCommit,
    html,
  });
}

function fromJson(json: Record<string, unknown>, id: string): Snapshot {
  const text = (key: string): string | null => (typeof json[key] === 'string' ? json[key] : null);
  const time = [json.captured_at, json.timestamp].find((value) => typeof value === 'number' && value > 0);
  return {
    id,
    url: text('url') ?? '',
    method: text('method') ?? 'GET',
    bodyDigest: text('body_digest'),
    tag: text('tag'),
    capturedAt: (time as number | undefined) ?? Number(id.slice(id.lastIndexOf('_') + 1)),
    gitCommit: text('git_commit'),
    html: text('html') ?? '',
  };
}

/** What the start of one of our files says, without its page. Null for a PHP file, or when even that is damaged. */
export function snapshotHead(bytes: Buffer, id: string): Snapshot | null {
  const end = bytes.indexOf(',"html":');
  try {
    const json = JSON.parse(`${bytes.toString('utf8', 0, Math.max(0, end))}}`) as Record<string, unknown>;
    return 'version' in json && typeof json.url === 'string' ? fromJson(json, id) : null;
  } catch {
    return null;
  }
}

export function readSnapshot(path: string, id: string): Snapshot {
  const text = readRequired(path)
    .toString()
    .replace(/^\ufeff/, '');
  let json: Record<string, unknown> | null = null;
  try {
    json = JSON.parse(text) as Record<string, unknown> | null;
  } catch {
    // Reported below, like any other file without a page.
  }
  const version = json?.version ?? VERSION;
  if (typeof version === 'number') checkVersion(version, VERSION, path);
  if (typeof version !== 'number' || typeof json?.html !== 'string' || json.html.trim() === '') {
    throw new RenderLoopError(
      'BAD_FILE',
      `The snapshot ${displayPath(path)} is corrupt. Delete it, or capture the page again.`,
    );
  }
  return fromJson(json, id);
}
