import { ownError } from '../../src/base/errors.js';
import { type MaybePromise, andThen, isPromise, orElse } from '../../src/base/maybe-promise.js';
import type { CheckRequest, MatcherName } from '../../src/operations/check/request.js';
import { ARGUMENT_READERS, type SentArguments } from './arguments.js';
import { AwaitGuard } from './await-guard.js';
import type { CheckReply, Checker, Given, Host, MatcherResult, Resolver } from './host.js';
import { CallCounter, counterOf } from './numbering.js';

type Result = MaybePromise<MatcherResult>;

export type MatcherSet<State> = Record<
  MatcherName,
  (this: State, received: unknown, first?: unknown, second?: unknown) => Result
>;

const PASSED: MatcherResult = { pass: true, message: () => '' };

interface Sent extends SentArguments {
  handles: unknown[];
}

function send(matcher: MatcherName, given: Given): Sent {
  const handles: unknown[] = [];
  return { ...ARGUMENT_READERS[matcher](given, handles), handles };
}

/** Reads the arguments at once, unless the resolver must wait. Its series is known at once in any case. */
function readArguments(
  matcher: MatcherName,
  given: Given,
  resolver?: Resolver,
): { series: Sent['series']; sent: MaybePromise<Sent> } {
  const unresolved = (): Sent => send(matcher, ['', given[1], given[2]]);
  const sent = orElse<Sent>(
    () => andThen(resolver?.(matcher, given) ?? given, (resolved) => send(matcher, resolved)),
    (error) => ({ ...unresolved(), refusal: ownError(error).message }),
  );
  return { series: (isPromise(sent) ? unresolved() : sent).series, sent };
}

function runMatcher(
  host: Host,
  { checker, resolver }: { checker: Checker; resolver?: Resolver },
  { matcher, given }: { matcher: MatcherName; given: Given },
): Result {
  const { series, sent } = readArguments(matcher, given, resolver);
  const counter = series ? counterOf(host, series) : new CallCounter();
  const number = counter.next();
  const guard = new AwaitGuard();

  const conclude = ({ outcome, root, call, message }: CheckReply): MatcherResult => {
    const failed = message !== '';
    counter.settle(number.call, { call, failed });
    host.report(outcome, root);
    // Under .not, a runner fails the test when the matcher passes.
    return failed ? { pass: host.site.modifier === 'not', message: () => message } : PASSED;
  };
  const concludeLater = async (promised: Promise<CheckReply>): Promise<MatcherResult> => {
    const reply = await guard.watch(host, matcher, promised);
    if (!reply) return PASSED;
    for (const [label, path] of Object.entries(reply.pictures)) await host.attach?.(label, path);
    return conclude(reply);
  };
  const reply = andThen(sent, ({ series: _series, handles, ...values }) => {
    const request: CheckRequest = { ...host.site, ...values, ...number, matcher };
    return checker(host, request, { handles, signal: guard });
  });
  return isPromise(reply) ? concludeLater(reply) : conclude(reply);
}

/** The matchers, for a runner whose matcher state `hostOf` can read. */
export function matchersFor<State>(
  hostOf: (state: State) => Host,
  checker: Checker,
  resolver?: Resolver,
): MatcherSet<State> {
  const entries = (Object.keys(ARGUMENT_READERS) as MatcherName[]).map((matcher) => [
    matcher,
    function (this: State, received: unknown, first?: unknown, second?: unknown): Result {
      return runMatcher(hostOf(this), { checker, resolver }, { matcher, given: [received, first, second] });
    },
  ]);
  return Object.fromEntries(entries) as MatcherSet<State>;
}
