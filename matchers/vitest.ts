import { afterAll, chai, describe, expect, test } from 'vitest';
import { setTestFileFinder } from '../src/api/process-context.js';
import { matchersFor } from './core/matchers.js';
import { declareSuite } from './golden-suite.js';
import { localChecker } from './local-checker.js';
import type { GoldenMatchers, GoldenSuiteOptions, MaybeAwaited } from './types.js';
import { type Flags, type Task, type VitestState, vitestHost } from './vitest-host.js';

export type { GoldenOptions, GoldenSuiteOptions, ScopeOptions, ScreenshotOptions, StyleOptions } from './types.js';

declare module 'vitest' {
  // With no type parameters, since their number differs between Vitest 4 and 5.
  interface Matchers extends GoldenMatchers<MaybeAwaited> {}
}

let flags: Flags = { poll: false };
const fileEndChecks: (() => void)[] = [];
const matchers = matchersFor<VitestState>(
  (state) => vitestHost(state, flags, (check) => fileEndChecks.push(check)),
  localChecker,
);

setTestFileFinder(() => expect.getState().testPath);
expect.extend(matchers as never);
for (const name of Object.keys(matchers)) {
  chai.util.overwriteMethod(
    chai.Assertion.prototype,
    name,
    (original: (...args: unknown[]) => unknown) =>
      function (this: object, ...args: unknown[]): unknown {
        flags = {
          task: chai.util.flag(this, 'vitest-test') as Task | undefined,
          poll: chai.util.flag(this, 'poll') === true,
        };
        return original.apply(this, args);
      },
  );
}
afterAll(() => fileEndChecks.splice(0).forEach((check) => check()));

/**
 * Declares one test for each case of a suite manifest.
 * @example goldenSuite('golden/shop.json');
 */
export function goldenSuite(manifest: string, options?: GoldenSuiteOptions): void {
  declareSuite({ describe, test, expect }, manifest, options);
}
