/// <reference types="expect" />
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTestFileFinder } from '../src/api/process-context.js';
import { RenderLoopError, messageOf } from '../src/base/errors.js';
import { type MatcherSet, matchersFor } from './core/matchers.js';
import { type TestDeclarer, declareSuite } from './golden-suite.js';
import { type JestState, jestHost } from './jest-host.js';
import { localChecker } from './local-checker.js';
import type { GoldenMatchers, GoldenSuiteOptions, MaybeAwaited } from './types.js';

export type { GoldenOptions, GoldenSuiteOptions, ScopeOptions, ScreenshotOptions, StyleOptions } from './types.js';

type Remote = { searchParams: unknown } | { status: number } | { screenshot: unknown } | { waitHandle: unknown };
type ResultFor<R, T> = R extends Promise<unknown> ? R : T extends Remote ? Promise<void> : MaybeAwaited;

declare global {
  namespace jest {
    interface Matchers<R, T = {}> extends GoldenMatchers<ResultFor<R, T>> {}
  }
}

declare module 'expect' {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends GoldenMatchers<ResultFor<R, T>> {}
}

interface Runner extends TestDeclarer {
  expect: TestDeclarer['expect'] & { extend(matchers: object): void; getState(): { testPath?: string } };
  afterEach(hook: () => void): void;
  afterAll(hook: () => void): void;
}

/** Inside Jest, only its own `require` knows `@jest/globals`. */
function load(name: string): Partial<Runner> & { jestExpect?: Runner['expect'] } {
  for (const loader of [
    typeof module === 'object' ? module.require.bind(module) : null,
    createRequire(join(process.cwd(), 'package.json')),
  ]) {
    try {
      if (loader) return loader(name) as Partial<Runner>;
    } catch {
      // Not installed there, or not meant for use outside Jest.
    }
  }
  return {};
}

/** Jest's globals, with or without `injectGlobals`, or else a standalone `expect`. */
function findRunner(): Partial<Runner> {
  const globals = globalThis as Partial<Runner>;
  const runner = globals.expect ? globals : load('@jest/globals');
  return runner.expect ? runner : { expect: load('@jest/expect').jestExpect ?? load('expect').expect };
}

const runner = findRunner();
const checks: Record<'test' | 'file', (() => void)[]> = { test: [], file: [] };

/** Every check runs, so that each forgotten call is stopped. The first complaint is thrown. */
function runChecks(list: (() => void)[]): void {
  const errors = list.splice(0).flatMap((check) => {
    try {
      return check() ?? [];
    } catch (error) {
      return [error];
    }
  });
  if (errors.length > 0) throw errors[0];
}

/** For `expect.extend`, where importing this module does not reach the `expect` that you use. */
export const matchers: MatcherSet<unknown> = matchersFor(
  (state) => jestHost(state as JestState, (check, hasHooks) => checks[hasHooks ? 'test' : 'file'].push(check)),
  localChecker,
);

setTestFileFinder(() => runner.expect?.getState().testPath);
runner.expect?.extend(matchers);
if (runner.afterEach && runner.afterAll) {
  runner.afterEach(() => runChecks(checks.test));
  // The user's own afterEach runs after ours, so the last test may leave checks behind.
  runner.afterAll(() => runChecks([...checks.test.splice(0), ...checks.file.splice(0)]));
} else {
  process.once('exit', () => {
    try {
      runChecks(checks.file);
    } catch (error) {
      console.error(messageOf(error));
      process.exitCode = 1;
    }
  });
}

/**
 * Declares one test for each case of a suite manifest.
 * @example goldenSuite('golden/shop.json');
 */
export function goldenSuite(manifest: string, options?: GoldenSuiteOptions): void {
  if (!runner.describe)
    throw new RenderLoopError('USAGE', 'goldenSuite needs Jest. Elsewhere, run: npx render-loop golden-verify');
  declareSuite(runner as Runner, manifest, options);
}
