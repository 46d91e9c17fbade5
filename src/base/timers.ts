import * as timers from 'node:timers';

/** Taken at load, before a test can put fake timers in their place. */
const { setTimeout, clearTimeout } = timers;

/** Calls `action` after a while, unless the function that it answers is called first. */
export function after(milliseconds: number, action: () => void): () => void {
  const timer = setTimeout(action, Math.min(milliseconds, 2 ** 31 - 1));
  return () => clearTimeout(timer);
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => after(milliseconds, resolve));
}
