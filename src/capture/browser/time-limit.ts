import { RenderLoopError } from '../../base/errors.js';

/** Waits for a step, and past the limit throws an error that gives `otherwise` as the cause. */
export type InTime = <T>(work: Promise<T>, otherwise: string) => Promise<T>;

/** One time limit for a series of steps. Fake timers in a test do not stop an AbortSignal. */
export function timeLimit(timeout: number): InTime {
  const signal = AbortSignal.timeout(timeout);
  const expired = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
  return (work, otherwise) => {
    const late = expired.then(() => {
      throw new RenderLoopError(
        'BROWSER',
        `Cannot take a screenshot within ${timeout} ms: ${otherwise}, or raise \`timeout\`.`,
      );
    });
    return Promise.race([late, work]);
  };
}
