import { dirname } from 'node:path';
import { codeOf } from '../base/errors.js';
import { fileError, fs, remove } from './files.js';

/** The work under a lock takes milliseconds, so one this old was left by a killed process. */
const STALE_MS = 10_000;
const RETRY_MS = 10;

function acquire(lock: string, path: string): boolean {
  try {
    fs.mkdirSync(dirname(lock), { recursive: true });
  } catch (error) {
    throw fileError('write', path, error);
  }
  try {
    fs.mkdirSync(lock);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw fileError('write', path, error);
  }
}

/** Runs `work` while no other process does the same for this file. */
export function withLock<T>(path: string, work: () => T): T {
  const lock = `${path}.lock`;
  // Waiting is counted, not read off a clock, which a test may have faked.
  let [holder, waited] = [0, 0];
  while (!acquire(lock, path)) {
    const current = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    [holder, waited] = [current, current === holder ? waited + RETRY_MS : 0];
    if (waited > STALE_MS) remove(lock);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  }
  try {
    return work();
  } finally {
    remove(lock);
  }
}
