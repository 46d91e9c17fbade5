import { randomUUID } from 'node:crypto';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { RenderLoopError, codeOf, messageOf } from '../base/errors.js';

/** The real file system, also in a test file that calls `jest.mock('fs')`. */
export const fs: typeof import('node:fs') = process.getBuiltinModule('node:fs');

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied. Check the owner and mode of the file and its folder',
  EPERM: 'permission denied. Check the owner and mode of the file and its folder',
  EBUSY: 'another program is using it. Close that program and try again',
  EROFS: 'the file system is read-only. Use a folder that can be written',
  ENOSPC: 'the disk is full. Free some space and try again',
  EDQUOT: 'the disk quota is used up. Free some space and try again',
  EFBIG: 'the file is larger than this system allows. Raise that limit and try again',
  EISDIR: 'it is a folder, and a file was expected',
  ENOTDIR: 'a part of that path is a file, not a folder',
  EEXIST: 'a part of that path is a file, not a folder',
  ENOENT: 'there is no such file or folder. Check the path',
};

/** How Windows refuses to replace a file that a virus scanner, an indexer or a reader holds open. */
const HELD_OPEN = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RENAME_PAUSES_MS = [10, 20, 40, 80, 150, 300, 400, 500, 500];

/** Blocks the thread. No fake timer of a test can hold it up. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function rename(from: string, to: string): void {
  for (const milliseconds of RENAME_PAUSES_MS) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!HELD_OPEN.has(codeOf(error) ?? '')) throw error;
      pause(milliseconds);
    }
  }
  fs.renameSync(from, to);
}

export function isFolder(path: string): boolean {
  return fs.existsSync(path) && fs.statSync(path).isDirectory();
}

/** The names in a folder. None when there is no such folder. */
export function entriesOf(folder: string): string[] {
  return isFolder(folder) ? fs.readdirSync(folder) : [];
}

/** In Unix milliseconds, by the disk's clock, which no test fakes. Undefined when there is no such file. */
export function modifiedAt(path: string): number | undefined {
  return fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs;
}

/** The way from a folder to a path, with forward slashes. */
export function relativePath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

/** Reads and writes files by absolute paths. Errors name them as seen from a working directory. */
export class Files {
  readonly cwd: string;

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  /** The absolute form of a path that the user gave. */
  resolve(path: string): string {
    return resolve(this.cwd, path);
  }

  /** A path as messages show it: from the working directory when below it, with forward slashes. */
  display(path: string): string {
    const near = relativePath(this.cwd, path);
    return near === '' || near.startsWith('..') ? path.split(sep).join('/') : near;
  }

  /** Names the file and the cause of a failed file operation. */
  accessError(verb: string, path: string, error: unknown): RenderLoopError {
    const cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
    return new RenderLoopError('FILE_ACCESS', `Cannot ${verb} ${this.display(path)}: ${cause}.`);
  }

  /** Names a file and what is wrong in it. */
  contentError(path: string, problem: string): RenderLoopError {
    return new RenderLoopError('BAD_FILE', `${this.display(path)}: ${problem}`);
  }

  /** The bytes of a file, or null when there is none. */
  read(path: string): Buffer | null {
    try {
      return fs.readFileSync(path);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return null;
      throw this.accessError('read', path, error);
    }
  }

  readRequired(path: string): Buffer {
    const bytes = this.read(path);
    if (bytes === null) throw this.accessError('read', path, { code: 'ENOENT' });
    return bytes;
  }

  /** Writes so that readers, and a killed process, see either the old content or the new. A link stays a link. */
  write(path: string, content: string | Uint8Array): void {
    this.writeAside(path, content, (temporary, target) => rename(temporary, target));
  }

  /** Like `write`, but answers false when the file exists: of several racing writers exactly one wins. */
  create(path: string, content: string | Uint8Array): boolean {
    return this.writeAside(path, content, (temporary, target) => {
      try {
        fs.linkSync(temporary, target);
      } catch (error) {
        if (codeOf(error) === 'EEXIST' || fs.existsSync(target)) return false;
        // Some shared and FAT volumes have no hard links.
        fs.closeSync(fs.openSync(target, 'wx'));
        rename(temporary, target);
      }
      return true;
    });
  }

  /** Writes to a path that the user named. A pipe or a device is written into, and not replaced. */
  writeOutput(path: string, content: string | Uint8Array): void {
    if (!fs.existsSync(path) || fs.statSync(path).isFile()) return this.write(path, content);
    try {
      fs.writeFileSync(path, content);
    } catch (error) {
      throw this.accessError('write', path, error);
    }
  }

  /** Deletes a file or a folder, if it is there. */
  remove(path: string): void {
    try {
      fs.rmSync(path, { force: true, recursive: true, maxRetries: 3 });
    } catch (error) {
      throw this.accessError('delete', path, error);
    }
  }

  /** Makes a folder that git ignores, whatever the project's own .gitignore says. */
  makeIgnoredFolder(folder: string): void {
    const ignore = join(folder, '.gitignore');
    if (!fs.existsSync(ignore)) this.write(ignore, '*\n');
  }

  /** Every file below a folder, or every link, as sorted relative paths with forward slashes. Links are not followed. */
  list(folder: string, what: 'files' | 'links' = 'files'): string[] {
    const files: string[] = [];
    const queue = [''];
    for (const prefix of queue) {
      try {
        for (const entry of fs.readdirSync(join(folder, prefix), { withFileTypes: true })) {
          if (entry.isDirectory()) queue.push(`${prefix}${entry.name}/`);
          else if (what === 'files' ? entry.isFile() : entry.isSymbolicLink()) files.push(prefix + entry.name);
        }
      } catch (error) {
        if (codeOf(error) !== 'ENOENT') throw this.accessError('list', join(folder, prefix), error);
      }
    }
    return files.sort();
  }

  /** Writes a hidden file beside the one that `path` stands for, and lets `place` put it there. Makes folders. */
  private writeAside<T>(
    path: string,
    content: string | Uint8Array,
    place: (temporary: string, target: string) => T,
  ): T {
    let temporary: string | undefined;
    try {
      const target = linkTarget(path);
      temporary = join(dirname(target), `.${randomUUID()}.tmp`);
      fs.mkdirSync(dirname(target), { recursive: true });
      // A manifest that only its owner may read stays that way.
      fs.writeFileSync(temporary, content, { mode: fs.statSync(target, { throwIfNoEntry: false })?.mode });
      return place(temporary, target);
    } catch (error) {
      throw this.accessError('write', path, error);
    } finally {
      if (temporary && fs.existsSync(temporary)) fs.unlinkSync(temporary);
    }
  }
}

/** The file that a link points to, or the path itself if it is no link. */
function linkTarget(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  if (!fs.existsSync(path)) throw new Error('it is a link to a file that does not exist. Mend or delete the link');
  return fs.realpathSync(path);
}
