import { type Scope, judgeScope } from '../diff/scope/scope.js';
import { type PreparedPage, goldenContent } from '../page/prepare.js';
import { readGolden, unusedMaskHints } from '../page/read-golden.js';
import type { View } from '../page/view.js';
import { checkGolden } from './golden.js';
import { type Outcome, differenceOf, plainOutcome } from './outcome.js';
import { type Target, settle } from './policy.js';

export interface ScopeCheck extends Scope {
  mustChange?: boolean;
}

/** `leaked` says that the only fault is a change outside the scope, which a new golden would cure. */
function judge(views: [View, View], scope: ScopeCheck, passed: Outcome): { outcome: Outcome; leaked: boolean } {
  const { satisfied, changedInside, reason, leak, unmatched } = judgeScope(...views, scope);
  const where = scope.selectors.join(', ');
  const fail = (why: string): Outcome => {
    const difference = differenceOf(leak);
    return { ...passed, ...difference, status: 'failed', reason: why, hints: [...difference.hints, ...passed.hints] };
  };
  if (unmatched)
    return {
      outcome: fail(`The scope is wrong: ${reason}. Check the selector, or list it under "allow".`),
      leaked: false,
    };
  const idle = scope.mustChange === true && !changedInside;
  if (!satisfied) return { outcome: fail(`The page changed outside ${where}:`), leaked: !idle };
  return { outcome: idle ? fail(`Nothing changed inside ${where}, and mustChange is set.`) : passed, leaked: false };
}

/** Checks a scope against an earlier page. Nothing is stored. */
export function checkScopeBetween(before: PreparedPage, after: PreparedPage, scope: ScopeCheck, name: string): Outcome {
  const passed = plainOutcome({ kind: 'scope', name, golden: null }, 'passed');
  return judge([before.view, after.view], scope, { ...passed, hints: unusedMaskHints(after) }).outcome;
}

/** Checks a scope against a golden. One that the test does not own is only read. */
export function checkScopeOfGolden(
  subject: PreparedPage,
  scope: ScopeCheck,
  target: Target & { owned: boolean },
): Outcome {
  const { store, name, owned } = target;
  const file = `${name}.html`;
  const golden = store.locate(file);
  const passed = { ...plainOutcome({ kind: 'scope', name, golden }, 'passed'), hints: unusedMaskHints(subject) };
  const before = store.read(file);
  const stored = before && readGolden(before, subject, golden);

  if (stored?.state !== 'read') {
    if (!owned) {
      const fault =
        stored?.state === 'damaged'
          ? `cannot be used. ${stored.reason}`
          : 'does not exist. Record it with toMatchGolden first.';
      return { ...passed, status: 'failed', reason: `The golden ${golden} ${fault}` };
    }
    const recorded: Outcome = { ...checkGolden(subject, target), kind: 'scope' };
    const { outcome } = judge([subject.view, subject.view], scope, passed);
    return outcome.status === 'failed' ? outcome : recorded;
  }
  const { outcome, leaked } = judge(stored.views, scope, passed);
  if (outcome.status === 'failed') outcome.hints.push(...stored.hints);
  if (!owned || (outcome.status === 'failed' && !leaked)) return outcome;
  return settle(target, file, outcome, { content: goldenContent(subject), before }) as Outcome;
}
