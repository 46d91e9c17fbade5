import { isMainThread } from 'node:worker_threads';
import { describe, expect, test } from 'vitest';
import { setTestFileFinder } from '../src/api/process-context.js';
import { declareSuite } from './golden-suite.js';
import { localChecker } from './local-checker.js';
import { postedRoot, runnerId, updateMode } from './runner-process.js';
import type { GoldenMatchers, GoldenSuiteOptions, MaybeAwaited } from './types.js';
import { extendVitest } from './vitest-matchers.js';

export type { GoldenOptions, GoldenSuiteOptions, ScopeOptions, ScreenshotOptions, StyleOptions } from './types.js';

declare module 'vitest' {
  // With no type parameters, since their number differs between Vitest 4 and 5.
  interface Matchers extends GoldenMatchers<MaybeAwaited> {}
}

setTestFileFinder(() => expect.getState().testPath);
extendVitest({ runner: runnerId(isMainThread), updateMode, postedRoot }, localChecker);

/**
 * Declares one test for each case of a suite manifest.
 * @example goldenSuite('golden/shop.json');
 */
export function goldenSuite(manifest: string, options?: GoldenSuiteOptions): void {
  declareSuite({ describe, test, expect }, manifest, options);
}
