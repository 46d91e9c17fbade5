import { dirname, join, relative, sep } from 'node:path';
import { RenderLoopError, codeOf, messageOf } from '../base/errors.js';

/** The real file system, also in a test file that calls `jest.mock('fs')`. */
export const fs: typeof import('node:fs') = process.getBuiltinModule('node:fs');

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied. Check the owner and mode of the file and its folder',
  EPERM: 'permission denied. Check the owner and mode of the file and its folder',
  EROFS: 'the file system is read-only. Use a folder that can be written',
  ENOSPC: 'the disk is full. Free some space and try again',
  EDQUOT: 'the disk quota is used up. Free some space and try again',
  EISDIR: 'it is a folder, and a file was expected',
  ENOTDIR: 'a part of that path is a file, not a folder',
  EEXIST: 'a part of that path is a file, not a folder',
  ENOENT: 'there is no such file or folder. Check the path',
};

/** A path as messages show it: from the working directory when below it, with forward slashes. */
export function displayPath(path: string): string {
  const near = relative(process.cwd(), path);
  return (near === '' || near.startsWith('..') ? path : near).split(sep).join('/');
}

/** Names the file and the cause of a failed file operation. */
export function fileError(verb: string, path: string, error: unknown): RenderLoopError {
  const cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
  return new RenderLoopError('FILE_ACCESS', `Cannot ${verb} ${displayPath(path)}: ${cause}.`);
}

/** The bytes of a file, or null when there is none. */
export function readIfPresent(path: string): Buffer | null {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw fileError('read', path, error);
  }
}

/** The bytes of a file that must exist. */
export function readRequired(path: string): Buffer {
  const bytes = readIfPresent(path);
  if (bytes === null) throw fileError('read', path, { code: 'ENOENT' });
  return bytes;
}

function publish(path: string, content: string | Uint8Array, place: (temporary: string) => boolean): boolean {
  const temporary = join(dirname(path), `.${process.pid}-${process.hrtime.bigint()}-${Math.random()}.tmp`);
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    // A manifest that only its owner may read stays that way.
    fs.writeFileSync(temporary, content, { mode: fs.statSync(path, { throwIfNoEntry: false })?.mode });
    return place(temporary);
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
  }
}

/** Writes so that readers, and a killed process, leave either the old content or the new. Makes folders. */
export function writeAtomic(path: string, content: string | Uint8Array): void {
  publish(path, content, (temporary) => {
    fs.renameSync(temporary, path);
    return true;
  });
}

/** Writes to a path that the user named: through a link, and straight into a pipe or a device, which must not be replaced. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  if (!fs.existsSync(path)) return writeAtomic(path, content);
  try {
    if (!fs.statSync(path).isFile()) return fs.writeFileSync(path, content);
  } catch (error) {
    throw fileError('write', path, error);
  }
  writeAtomic(fs.realpathSync(path), content);
}

/** Like `writeAtomic`, but answers false when the file exists: of several racing writers exactly one wins. */
export function createAtomic(path: string, content: string | Uint8Array): boolean {
  return publish(path, content, (temporary) => {
    try {
      fs.linkSync(temporary, path);
    } catch (error) {
      if (codeOf(error) === 'EEXIST' || fs.existsSync(path)) return false;
      // Some shared and FAT volumes have no hard links.
      fs.closeSync(fs.openSync(path, 'wx'));
      fs.renameSync(temporary, path);
    }
    return true;
  });
}

/** Deletes a file or a folder, if it is there. */
export function remove(path: string): void {
  try {
    fs.rmSync(path, { force: true, recursive: true });
  } catch (error) {
    throw fileError('delete', path, error);
  }
}

/** Makes a folder that git ignores, whatever the project's own .gitignore says. */
export function ensureLocalFolder(folder: string): void {
  const ignore = join(folder, '.gitignore');
  if (!fs.existsSync(ignore)) writeAtomic(ignore, '*\n');
}

export function isFolder(path: string): boolean {
  return fs.existsSync(path) && fs.statSync(path).isDirectory();
}

/** The names in a folder. None when there is no such folder. */
export function entriesOf(folder: string): string[] {
  return isFolder(folder) ? fs.readdirSync(folder) : [];
}

/** Every file below a folder, as sorted relative paths with forward slashes. Links are not followed. */
export function listFiles(folder: string): string[] {
  const files: string[] = [];
  const queue = [''];
  for (const prefix of queue) {
    try {
      for (const entry of fs.readdirSync(join(folder, prefix), { withFileTypes: true })) {
        if (entry.isDirectory()) queue.push(`${prefix}${entry.name}/`);
        else if (entry.isFile()) files.push(prefix + entry.name);
      }
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw fileError('list', join(folder, prefix), error);
    }
  }
  return files.sort();
}
