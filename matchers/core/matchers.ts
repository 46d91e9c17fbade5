import { type MaybePromise, isPromise } from '../../src/base/maybe-promise.js';
import type { CheckRequest, MatcherName } from '../../src/operations/check/request.js';
import { ARGUMENT_READERS } from './arguments.js';
import { AwaitGuard } from './await-guard.js';
import type { CheckReply, Checker, Host, MatcherResult } from './host.js';
import { CallCounter, counterOf } from './numbering.js';

type Result = MaybePromise<MatcherResult>;

export type MatcherSet<State> = Record<
  MatcherName,
  (this: State, received: unknown, first?: unknown, second?: unknown) => Result
>;

const PASSED: MatcherResult = { pass: true, message: () => '' };

function runMatcher(
  host: Host,
  checker: Checker,
  { matcher, given }: { matcher: MatcherName; given: [unknown, unknown, unknown] },
): Result {
  const handles: unknown[] = [];
  const { series, ...sent } = ARGUMENT_READERS[matcher](given, handles);
  const counter = series ? counterOf(host, series) : new CallCounter();
  const request: CheckRequest = { ...host.site, ...sent, ...counter.next(), matcher };
  const guard = new AwaitGuard();

  const conclude = ({ outcome, root, call, message }: CheckReply): MatcherResult => {
    const failed = message !== '';
    counter.settle(request.call, { call, failed });
    host.report(outcome, root);
    // Under .not, a runner fails the test when the matcher passes.
    return failed ? { pass: request.modifier === 'not', message: () => message } : PASSED;
  };
  const concludeLater = async (promised: Promise<CheckReply>): Promise<MatcherResult> => {
    const reply = await guard.watch(host, matcher, promised);
    if (!reply) return PASSED;
    for (const [label, path] of Object.entries(reply.pictures)) await host.attach?.(label, path);
    return conclude(reply);
  };
  const reply = checker(host, request, { handles, signal: guard });
  return isPromise(reply) ? concludeLater(reply) : conclude(reply);
}

/** The matchers, for a runner whose matcher state `hostOf` can read. */
export function matchersFor<State>(hostOf: (state: State) => Host, checker: Checker): MatcherSet<State> {
  const entries = (Object.keys(ARGUMENT_READERS) as MatcherName[]).map((matcher) => [
    matcher,
    function (this: State, received: unknown, first?: unknown, second?: unknown): Result {
      return runMatcher(hostOf(this), checker, { matcher, given: [received, first, second] });
    },
  ]);
  return Object.fromEntries(entries) as MatcherSet<State>;
}
