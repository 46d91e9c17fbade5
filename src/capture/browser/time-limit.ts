import { RenderLoopError } from '../../base/errors.js';

/** Waits for a step, and throws an error that names `cause` if the time is up first. */
export type WithinLimit = <T>(work: Promise<T>, cause: string) => Promise<T>;

/** Starts one time limit for a series of steps. Fake timers in a test do not stop an AbortSignal. */
export function startTimeLimit(timeout: number): WithinLimit {
  const signal = AbortSignal.timeout(timeout);
  const expired = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
  return (work, cause) => {
    const late = expired.then(() => {
      throw new RenderLoopError(
        'BROWSER',
        `Cannot take a screenshot within ${timeout} ms: ${cause}, or raise \`timeout\`.`,
      );
    });
    return Promise.race([late, work]);
  };
}
