import { RenderLoopError } from '../../base/errors.js';

/** Why the time ran out. A `stall` is to blame only if its one step had at least half of the time. */
export type Holdup = string | { stall: string } | (() => Promise<string>);

/** Waits for a step, and throws an error that names `cause` if the time is up first. */
export type WithinLimit = <T>(work: Promise<T>, cause: Holdup) => Promise<T>;

export const DEFAULT_TIMEOUT: number = 10_000;
export const PAGE_HANGS: Holdup = { stall: 'the page did not answer. Check that no script or dialog blocks it' };
const SLOW = 'the page answered, but slowly. It may be very large, or the machine busy. Check a smaller part';

/** Starts one time limit for a series of steps. Fake timers in a test do not stop an AbortSignal. */
export function startTimeLimit(timeout: number, verb: string): WithinLimit {
  const signal = AbortSignal.timeout(timeout);
  const halfway = AbortSignal.timeout(Math.ceil(timeout / 2));
  const expired = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()));
  return async (work, cause) => {
    const beganLate = halfway.aborted;
    const done = await Promise.race([expired, work.then((value) => ({ value }))]);
    if (done) return done.value;
    const found = typeof cause === 'function' ? await cause() : cause;
    const why = typeof found === 'string' ? found : beganLate ? SLOW : found.stall;
    throw new RenderLoopError('BROWSER', `Cannot ${verb} within ${timeout} ms: ${why}, or raise \`timeout\`.`);
  };
}
