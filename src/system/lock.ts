import { randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import { codeOf } from '../base/errors.js';
import { type Files, fs, isFolder, modifiedAt, pause } from './files.js';

/** The work under a lock takes milliseconds, so one this old was left by a killed process. */
const STALE_MS = 10_000;
const RETRY_MS = 10;
const WARN_AFTER_MS = 1000;

/** What locking a file needs of a context. */
export interface FileContext {
  files: Files;
  warn(message: string): void;
}

/** False when the folder exists, or the one above it has just gone. */
function makeFolder(path: string): boolean {
  try {
    fs.mkdirSync(path);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST' || codeOf(error) === 'ENOENT') return false;
    throw error;
  }
}

/** The time by the disk's clock, which dates the lock too. The process's own may be faked by a test. */
function diskTime(folder: string): number {
  const probe = join(folder, `.${randomUUID()}.tmp`);
  fs.mkdirSync(probe);
  const time = modifiedAt(probe)!;
  fs.rmdirSync(probe);
  return time;
}

/** Of several processes that find one stale lock, only one can make this folder in it. That also renews its date. */
function takeOver(lock: string, lockedAt: number): boolean {
  if (isFolder(lock)) return makeFolder(join(lock, `after-${lockedAt}`));
  fs.rmSync(lock, { force: true });
  return false;
}

function acquire(lock: string, onLongWait: () => void): void {
  fs.mkdirSync(dirname(lock), { recursive: true });
  for (let waited = 0; !makeFolder(lock); waited += RETRY_MS) {
    const lockedAt = fs.lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs;
    if (lockedAt === undefined) continue;
    // A date far in the future is as stale: the clock was set back since.
    if (Math.abs(diskTime(dirname(lock)) - lockedAt) > STALE_MS && takeOver(lock, lockedAt)) return;
    if (waited === WARN_AFTER_MS) onLongWait();
    pause(RETRY_MS);
  }
}

/** Runs `work` while no other process does the same for this file. */
export function withLock<T>(context: FileContext, path: string, work: () => T): T {
  const { files } = context;
  // A config that several packages link to has one lock.
  const lock = `${fs.existsSync(path) ? fs.realpathSync(path) : path}.lock`;
  try {
    acquire(lock, () =>
      context.warn(
        `Waiting for ${files.display(lock)}. If no process holds it, it is dropped within ${STALE_MS / 1000} s.`,
      ),
    );
  } catch (error) {
    throw files.accessError('write', path, error);
  }
  try {
    return work();
  } finally {
    files.remove(lock);
  }
}
