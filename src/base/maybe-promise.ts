/** A check of a page at hand answers at once, and one that must wait answers with a promise. */
export type MaybePromise<T> = T | Promise<T>;

/** By shape, since a test sandbox has its own Promise class. */
export function isPromise<T>(value: MaybePromise<T>): value is Promise<T> {
  return typeof (value as Partial<Promise<T>> | null)?.then === 'function';
}

/** Goes on with a value: at once if it is there, else when it comes. */
export function andThen<T, Next>(value: MaybePromise<T>, next: (value: T) => MaybePromise<Next>): MaybePromise<Next> {
  return isPromise(value) ? value.then(next) : next(value);
}

/** Hands whatever the work throws, now or later, to `recover`. */
export function orElse<T>(work: () => MaybePromise<T>, recover: (error: unknown) => T): MaybePromise<T> {
  try {
    const value = work();
    return isPromise(value) ? value.catch(recover) : value;
  } catch (error) {
    return recover(error);
  }
}
