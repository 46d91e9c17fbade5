/** Adds the matchers to Vitest's `expect`, in Node and in a browser. */
import { afterAll, chai, expect } from 'vitest';
import type { Checker, Resolver } from './core/host.js';
import { matchersFor } from './core/matchers.js';
import { type Flags, type Platform, type Task, type VitestState, vitestHost } from './vitest-host.js';

/** Answers the names of the matchers. */
export function extendVitest(platform: Platform, checker: Checker, resolver?: Resolver): string[] {
  let flags: Flags = { poll: false };
  const fileEndChecks: (() => void)[] = [];
  const atFileEnd = (check: () => void): void => void fileEndChecks.push(check);
  const matchers = matchersFor<VitestState>(
    (state) => vitestHost(state, flags, { ...platform, atFileEnd }),
    checker,
    resolver,
  );

  expect.extend(matchers as never);
  for (const name of Object.keys(matchers)) {
    chai.util.overwriteMethod(
      chai.Assertion.prototype,
      name,
      (original: (...args: unknown[]) => unknown) =>
        function withFlags(this: object, ...args: unknown[]): unknown {
          flags = {
            task: chai.util.flag(this, 'vitest-test') as Task | undefined,
            poll: chai.util.flag(this, 'poll') === true,
          };
          try {
            return original.apply(this, args);
          } catch (error) {
            // Vitest shows the code of the first frame in a setup file or a test, which would be this one.
            if (error instanceof Error) Error.captureStackTrace?.(error, withFlags);
            throw error;
          }
        },
    );
  }
  afterAll(() => fileEndChecks.splice(0).forEach((check) => check()));
  return Object.keys(matchers);
}
