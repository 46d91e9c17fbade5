import { type Expect, type TestInfo, expect as base, test } from '@playwright/test';
import type { MatcherResult } from './host.js';
import { matchersFor } from './matchers.js';
import { playwrightHost } from './playwright-host.js';
import type { GoldenOptions, ScopeOptions, ScreenshotOptions } from './types.js';

export type { GoldenOptions, ScopeOptions, ScreenshotOptions } from './types.js';

type Named<Options> = (
  received: unknown,
  nameOrOptions?: string | Options,
  options?: Options,
) => Promise<MatcherResult>;

type Matchers = {
  toMatchGolden: Named<GoldenOptions>;
  toMatchGoldenScreenshot: Named<ScreenshotOptions>;
  toChangeOnlyWithin: (
    received: unknown,
    selectors: string | string[],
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

/** For `expect.extend`, when you have an extended `expect` of your own. */
export const matchers = matchersFor<{ isNot?: boolean }>((state) => playwrightHost(state, runningTest())) as Matchers;

/**
 * Playwright's `expect` with the three matchers.
 * @example await expect(page).toMatchGolden();
 */
export const expect: Expect<Matchers> = base.extend(matchers);
