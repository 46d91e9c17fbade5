import { RenderLoopError } from '../../base/errors.js';

/** Waits for a step, and throws an error that names `cause` if the time is up first. */
export type WithinLimit = <T>(work: Promise<T>, cause: string | (() => Promise<string>)) => Promise<T>;

export const DEFAULT_TIMEOUT: number = 10_000;
export const PAGE_HANGS: string = 'the page did not answer. Check that no script or dialog blocks it';

/** Starts one time limit for a series of steps. Fake timers in a test do not stop an AbortSignal. */
export function startTimeLimit(timeout: number, verb: string): WithinLimit {
  const signal = AbortSignal.timeout(timeout);
  const expired = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
  return async (work, cause) => {
    const done = await Promise.race([expired, work.then((value) => ({ value }))]);
    if (done) return done.value;
    const why = typeof cause === 'string' ? cause : await cause();
    throw new RenderLoopError('BROWSER', `Cannot ${verb} within ${timeout} ms: ${why}, or raise \`timeout\`.`);
  };
}
