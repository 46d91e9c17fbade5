import { RenderLoopError, attempt, isRenderLoopError, ownError, usageError } from '../../base/errors.js';
import { type MaybePromise, andThen, orElse } from '../../base/maybe-promise.js';
import { type Outcome, refusedOutcome } from '../../check/outcome.js';
import type { Context } from '../../config/context.js';
import { planGolden } from './golden.js';
import { modifierError } from './modifiers.js';
import { type CheckInput, type Plan, originOf } from './plan.js';
import type { CheckResponse, MatcherName, SentValue } from './request.js';
import { planScope } from './scope.js';
import { planScreenshot } from './screenshot.js';
import { planStyles } from './styles.js';
import { planSuiteCase } from './suite-case.js';

interface Matcher {
  kind: Outcome['kind'];
  plan(this: void, context: Context, input: CheckInput, received: SentValue): Plan;
}

const MATCHERS: Record<MatcherName, Matcher> = {
  toMatchGolden: { kind: 'html', plan: planGolden },
  toChangeOnlyWithin: { kind: 'scope', plan: planScope },
  toMatchGoldenScreenshot: { kind: 'screenshot', plan: planScreenshot },
  toMatchGoldenStyles: { kind: 'styles', plan: planStyles },
};

function planOf(context: Context, input: CheckInput): Plan {
  const { matcher, modifier, received, refusal } = input.request;
  if (modifier) throw modifierError(matcher, modifier);
  if (refusal) throw usageError(refusal);
  if ('suiteCase' in received) return planSuiteCase(context, input, received.suiteCase);
  return MATCHERS[matcher].plan(context, input, received);
}

/** Makes the check that a matcher asks for. Bad input is not thrown: it is a failure that the report must count. */
export function check(context: Context, input: CheckInput): MaybePromise<CheckResponse> {
  const { matcher, test, received } = input.request;
  const kind = 'suiteCase' in received ? received.suiteCase.check : MATCHERS[matcher].kind;
  const { root } = context;
  const origin = originOf(root, input.request);
  const refusal = ({ message }: RenderLoopError, { name, suite, call }: Partial<Plan> = {}): CheckResponse => {
    const identity = { kind, name: name ?? (typeof test === 'string' ? matcher : test.name) };
    return { outcome: { ...refusedOutcome(identity, message), ...origin, suite }, root, call, refused: true };
  };

  const plan = attempt(() => planOf(context, input));
  if (isRenderLoopError(plan)) return refusal(plan);
  return orElse<CheckResponse>(
    () =>
      andThen(plan.run(), ({ outcome, masksAdded }) => {
        input.fileRun.remember(test, outcome);
        return { outcome: { ...outcome, ...origin }, root, call: plan.call, masksAdded };
      }),
    (error) => refusal(ownError(error), plan),
  );
}
