import { type Expect, type TestInfo, expect as base, test } from '@playwright/test';
import { setTestFileFinder } from '../src/api/process-context.js';
import { isRecord } from '../src/base/validate.js';
import { modifierError } from '../src/operations/check/modifiers.js';
import type { MatcherResult } from './core/host.js';
import { type MatcherSet, matchersFor } from './core/matchers.js';
import { localChecker } from './local-checker.js';
import { ignoresSnapshots, markIgnored, playwrightHost } from './playwright-host.js';
import type { GoldenOptions, ScopeOptions, ScreenshotOptions, SelectorOrElement, StyleOptions } from './types.js';

export type { GoldenOptions, ScopeOptions, ScreenshotOptions, StyleOptions } from './types.js';

type Named<Options> = (
  received: unknown,
  nameOrOptions?: string | Options,
  options?: Options,
) => Promise<MatcherResult>;

type Matchers = {
  toMatchGolden: Named<GoldenOptions>;
  toMatchGoldenScreenshot: Named<ScreenshotOptions>;
  toMatchGoldenStyles: Named<StyleOptions>;
  toChangeOnlyWithin: (
    received: unknown,
    selectors: SelectorOrElement | SelectorOrElement[],
    options?: ScopeOptions,
  ) => Promise<MatcherResult>;
};

function runningTest(): TestInfo | undefined {
  try {
    return test.info();
  } catch {
    return undefined;
  }
}

type State = { isNot?: boolean };

/** Under `ignoreSnapshots` no golden is read or written. A comparison with `before` needs none, and is still made. */
function honourIgnoreSnapshots(all: MatcherSet<State>): MatcherSet<State> {
  const entries = Object.entries(all).map(([name, matcher]) => [
    name,
    function (this: State, received: unknown, first?: unknown, second?: unknown) {
      const info = runningTest();
      const needsGolden = !(isRecord(second) && 'before' in second);
      if (!info || !ignoresSnapshots(info) || !needsGolden || this.isNot)
        return matcher.call(this, received, first, second);
      markIgnored(info);
      return { pass: true, message: () => '' };
    },
  ]);
  return Object.fromEntries(entries) as MatcherSet<State>;
}

/** For `expect.extend`, when you have an extended `expect` of your own. */
export const matchers = honourIgnoreSnapshots(
  matchersFor<State>((state) => playwrightHost(state, runningTest()), localChecker),
) as Matchers;

setTestFileFinder(() => runningTest()?.file);

/** Playwright does not tell a matcher that it is being polled, so ours are refused before polling starts. */
function refusePolling<T extends object>(polled: T): T {
  return new Proxy(polled, {
    get: (target, name: string) =>
      Object.hasOwn(matchers, name) ? () => Promise.reject(modifierError(name, 'poll')) : Reflect.get(target, name),
  });
}

/**
 * Playwright's `expect` with our matchers.
 * @example await expect(page).toMatchGolden();
 */
export const expect: Expect<Matchers> = new Proxy(base.extend(matchers), {
  get: (target, name) =>
    name === 'poll'
      ? (...args: Parameters<typeof target.poll>) => refusePolling(target.poll(...args))
      : Reflect.get(target, name),
});
