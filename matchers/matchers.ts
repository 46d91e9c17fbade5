import { type Call, runMatcher } from './call.js';
import type { Host, MatcherResult } from './host.js';
import { toChangeOnlyWithin } from './to-change-only-within.js';
import { toMatchGoldenScreenshot } from './to-match-golden-screenshot.js';
import { toMatchGolden } from './to-match-golden.js';

type Result = MatcherResult | Promise<MatcherResult>;
type Body = (call: Call, received: unknown, first?: unknown, second?: unknown) => Result;

const BODIES = { toMatchGolden, toChangeOnlyWithin, toMatchGoldenScreenshot } satisfies Record<string, Body>;

export type MatcherSet<State> = Record<
  keyof typeof BODIES,
  (this: State, received: unknown, first?: unknown, second?: unknown) => Result
>;

/** The three matchers, for a runner whose matcher state `hostOf` can read. */
export function matchersFor<State>(hostOf: (state: State) => Host): MatcherSet<State> {
  const entries = Object.entries(BODIES).map(([name, body]: [string, Body]) => [
    name,
    function (this: State, received: unknown, first?: unknown, second?: unknown): Result {
      return runMatcher(hostOf(this), name, (call) => body(call, received, first, second));
    },
  ]);
  return Object.fromEntries(entries) as MatcherSet<State>;
}
