import { basename, dirname, join } from 'node:path';
import { RenderLoopError, codeOf, isRenderLoopError } from '../../base/errors.js';
import { withoutCredentials } from '../../capture/http/url-guard.js';
import type { PageRequest } from '../../capture/page-request.js';
import { type Viewport, sameViewport } from '../../capture/visit/window.js';
import type { Context } from '../../config/context.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import { type Files, fs } from '../../system/files.js';
import { gitCommit } from '../../system/git.js';
import {
  type Identity,
  MAX_FOLDER_LENGTH,
  type Snapshot,
  type SnapshotContent,
  folderBase,
  folderOf,
  identityOf,
  readSnapshot,
  samePage,
  sameUrl,
  snapshotHead,
  snapshotJson,
} from './snapshot-file.js';

export const RECHECK_TAG = 'recheck';
const KEPT_RECHECKS = 20;
const TICKS_PER_SECOND = 10_000;
/** A longer number is no time, and could not be counted up in ticks. */
const KEY = /^\d{1,11}(?:\.\d+)?(?=\.json$)/;

/** Captures on disk, one JSON file each. */
export class SnapshotFolder {
  readonly dir: string;
  private readonly files: Files;

  /** The default folder is `.render-loop/snapshots` in the project root. */
  constructor(context: Context, dir: string = join(context.project.localDir, 'snapshots')) {
    this.files = context.files;
    this.dir = context.files.resolve(dir);
  }

  save(request: PageRequest, html: string, tag: string | null = null, contentType?: string): Snapshot {
    return this.add(request, { html, tag, contentType });
  }

  add(request: PageRequest, { contentType, allowBlank, ...content }: SnapshotContent): Snapshot {
    const identity = identityOf(request);
    const folder = folderOf(identity);
    if (basename(dirname(this.dir)) === LOCAL_FOLDER) this.files.makeIgnoredFolder(dirname(this.dir));
    const details = {
      ...identity,
      ...content,
      gitCommit: gitCommit(this.files.cwd),
      ...(contentType && { contentType }),
      ...(allowBlank && { allowBlank }),
    };
    // Later than every capture before it, even if the clock was set back or is faked.
    const newest = Math.round(Number(this.keys(folder)[0] ?? 0) * TICKS_PER_SECOND);
    for (let tick = Math.max(Date.now() * 10, newest + 1); ; tick++) {
      const snapshot = { ...details, capturedAt: tick / TICKS_PER_SECOND };
      const key = snapshot.capturedAt.toFixed(4);
      if (!this.files.create(this.path(folder, key), snapshotJson(snapshot, folder))) continue;
      if (content.tag === RECHECK_TAG) this.trim(folder, identity);
      return { id: `${folder}_${key}`, ...snapshot };
    }
  }

  get(id: string): Snapshot {
    const [, folder, key] = /^([\w.-]+)_(\d+(?:\.\d+)?)$/.exec(id) ?? [];
    if (folder && folder !== '..' && fs.existsSync(this.path(folder, key!)))
      return readSnapshot(this.files, this.path(folder, key!), id);
    throw new RenderLoopError(
      'NO_REFERENCE',
      `There is no snapshot ${JSON.stringify(id)} in ${this.files.display(this.dir)}. "render-loop list" shows the ids.`,
    );
  }

  /** Newest first, without their pages. `onCorrupt` hears of each file that is skipped. */
  list({ url, onCorrupt }: { url?: string; onCorrupt?: (message: string) => void } = {}): Omit<Snapshot, 'html'>[] {
    const snapshots = this.files.list(this.dir).flatMap((file) => {
      const [folder, name = '', ...deeper] = file.split('/');
      const key = KEY.exec(name)?.[0];
      try {
        if (!key || deeper.length > 0) return [];
        const {
          html: _html,
          rendering: _rendering,
          ...snapshot
        } = readSnapshot(this.files, this.path(folder!, key), `${folder}_${key}`);
        return !url || sameUrl(snapshot.url, withoutCredentials(url)) ? snapshot : [];
      } catch (error) {
        if (!isRenderLoopError(error)) throw error;
        onCorrupt?.(error.message);
        return [];
      }
    });
    return snapshots.sort((a, b) => b.capturedAt - a.capturedAt);
  }

  /** The capture that a recheck compares with: the baseline if one is named, else the newest that is no recheck. */
  reference(request: PageRequest): Snapshot {
    const identity = identityOf(request);
    const found = this.find(identity, () => true);
    if (found) return found;
    throw new RenderLoopError(
      'NO_REFERENCE',
      `There is no reference capture of ${identity.method} ${identity.url}. Run "render-loop capture" on it before you change the page.`,
    );
  }

  /** The same among the captures that a browser took at one viewport. */
  referenceAt(request: PageRequest, viewport: Viewport): Snapshot | undefined {
    return this.find(
      identityOf(request),
      ({ browser }) => browser !== undefined && sameViewport(browser.viewport, viewport),
    );
  }

  private find(identity: Identity, fits: (snapshot: Snapshot) => boolean): Snapshot | undefined {
    const base = folderBase(identity.url);
    // Releases of the PHP tool put different hashes after the same base, and none of them cuts a long one.
    const rest = base.length < MAX_FOLDER_LENGTH ? /^(?:_[\da-f]{10})*$/ : /^/;
    const folders = this.entries('').filter((name) => name.startsWith(base) && rest.test(name.slice(base.length)));
    const baseline = folders
      .map((folder) => this.baseline(folder))
      .map((id) => (id ? this.get(id) : undefined))
      .find((snapshot) => snapshot && samePage(snapshot, identity) && fits(snapshot));
    if (baseline) return baseline;
    const [newest] = folders
      .flatMap((folder) => this.newestIn(folder, identity, fits) ?? [])
      .sort((a, b) => b.capturedAt - a.capturedAt);
    return newest;
  }

  private path(folder: string, key: string): string {
    return join(this.dir, folder, `${key}.json`);
  }

  private entries(folder: string): string[] {
    try {
      return fs.readdirSync(join(this.dir, folder));
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || (folder !== '' && codeOf(error) === 'ENOTDIR')) return [];
      throw this.files.accessError('list', join(this.dir, folder), error);
    }
  }

  /** Newest first. */
  private keys(folder: string): string[] {
    return this.entries(folder)
      .flatMap((name) => KEY.exec(name)?.[0] ?? [])
      .sort((a, b) => Number(b) - Number(a));
  }

  private baseline(folder: string): string | undefined {
    if (!this.entries(folder).includes('_baseline')) return undefined;
    const id = this.files
      .read(join(this.dir, folder, '_baseline'))
      ?.toString()
      .trim();
    return this.keys(folder).some((key) => `${folder}_${key}` === id) ? id : undefined;
  }

  /** Falling back past a corrupt reference would compare with an older page and say nothing, so that is an error. */
  private newestIn(folder: string, identity: Identity, fits: (snapshot: Snapshot) => boolean): Snapshot | undefined {
    const isWanted = (one: Snapshot): boolean => one.tag !== RECHECK_TAG && samePage(one, identity) && fits(one);
    let corrupt: unknown;
    let namesPage = false;
    for (const key of this.keys(folder)) {
      const path = this.path(folder, key);
      const id = `${folder}_${key}`;
      const bytes = this.files.read(path);
      const head = bytes && snapshotHead(bytes, id);
      if (!bytes || (head && !isWanted(head))) continue;
      let snapshot: Snapshot;
      try {
        snapshot = readSnapshot(this.files, path, id);
      } catch (error) {
        corrupt ??= error;
        namesPage ||= bytes.includes(`"url":${JSON.stringify(identity.url)}`);
        continue;
      }
      if (!isWanted(snapshot)) continue;
      if (corrupt) throw corrupt;
      return snapshot;
    }
    if (corrupt && (folder === folderOf(identity) || namesPage)) throw corrupt;
    return undefined;
  }

  private trim(folder: string, identity: Identity): void {
    const keys = this.keys(folder);
    if (keys.length <= KEPT_RECHECKS) return;
    const baseline = this.baseline(folder);
    const rechecks = keys.filter((key) => {
      const bytes = this.files.read(this.path(folder, key));
      const head = bytes && snapshotHead(bytes, `${folder}_${key}`);
      return head?.tag === RECHECK_TAG && head.id !== baseline && samePage(head, identity);
    });
    for (const key of rechecks.slice(KEPT_RECHECKS)) this.files.remove(this.path(folder, key));
  }
}
