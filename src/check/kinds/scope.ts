import { type MaybePromise, andThen } from '../../base/maybe-promise.js';
import { plainCause } from '../../diff/causes/cause.js';
import { type Scope, judgeScope, scopeLabels } from '../../diff/scope/scope.js';
import { type PreparedPage, appShellError, goldenContent, refuseAppShell } from '../../page/prepare.js';
import { readGolden, unusedMaskHints } from '../../page/read-golden.js';
import type { View } from '../../page/view/view.js';
import { groupingCause, styleLines } from '../../style/describe.js';
import type { StyleLeak } from '../../style/scope.js';
import { checkGolden } from '../check-golden.js';
import type { GoldenKind } from '../golden-kind.js';
import { type Outcome, differenceOf, plainOutcome } from '../outcome.js';
import { type Target, applyUpdatePolicy, rewritesFailures } from '../policy.js';
import { HTML, htmlFile, judgeHtml } from './html.js';

export interface ScopeCheck extends Scope {
  mustChange?: boolean;
}

interface ScopeOutcome {
  outcome: Outcome;
  /** The only fault is a change outside the scope, which a new golden would cure. */
  leaked?: boolean;
}

/** How the failure of a scope is told: as that of an HTML golden, and with any styles that leaked. */
export const SCOPE: GoldenKind<PreparedPage> = {
  ...HTML,
  describe: (outcome, limit) => [...HTML.describe(outcome, limit), ...styleLines(outcome.styles ?? [], limit)],
  causes: (outcome) => [...HTML.causes(outcome), ...(outcome.styles ?? []).map(groupingCause)],
};

function passedOutcome(page: PreparedPage, name: string, golden: string | null): Outcome {
  return { ...plainOutcome({ kind: 'scope', name, golden }, 'passed'), hints: unusedMaskHints(page) };
}

function judge(views: [View, View], scope: ScopeCheck, passed: Outcome): ScopeOutcome {
  const { satisfied, changedInside, reason, leak, unmatched } = judgeScope(...views, scope);
  const where = scopeLabels(scope).join(', ');
  const failed = (why: string): Outcome => {
    const difference = differenceOf(leak);
    return { ...passed, ...difference, status: 'failed', reason: why, hints: [...difference.hints, ...passed.hints] };
  };
  const lacksChange = scope.mustChange === true && !changedInside;
  if (unmatched) {
    const next = scope.elements?.length ? 'Check that it lies in what you passed to expect' : 'Check the selector';
    const outcome = failed(`The scope is wrong: ${reason}. ${next}, or list it under "allow".`);
    return { outcome: { ...outcome, causes: [...leak.causes, plainCause(outcome.reason!, '')] } };
  }
  if (!satisfied) return { outcome: failed(`The page changed outside ${where}:`), leaked: !lacksChange };
  if (lacksChange) return { outcome: failed(`Nothing changed inside ${where}, and mustChange is set.`) };
  return { outcome: passed };
}

/** Checks a scope against an earlier page. Nothing is stored. */
export function checkScopeBetween(
  [before, after]: [PreparedPage, PreparedPage],
  scope: ScopeCheck,
  name: string,
): Outcome {
  refuseAppShell(after);
  return judge([before.view, after.view], scope, passedOutcome(after, name, null)).outcome;
}

/** The same for markup and styles. `findLeak` is told whether the markup has failed. */
export async function checkStyledScope(
  pages: [PreparedPage, PreparedPage],
  scope: ScopeCheck & { findLeak(markupLeaks: boolean): Promise<StyleLeak> },
  name: string,
): Promise<Outcome> {
  const markup = checkScopeBetween(pages, { ...scope, mustChange: false }, name);
  const { outside, changedInside } = await scope.findLeak(markup.status === 'failed');
  if (outside.length > 0) {
    const reason = markup.reason ?? `The styles changed outside ${scopeLabels(scope).join(', ')}:`;
    return { ...markup, status: 'failed', reason, styles: outside };
  }
  return changedInside || !scope.mustChange ? markup : checkScopeBetween(pages, scope, name);
}

/** Checks a scope against a golden. One that the test does not own is only read. */
export function checkScopeOfGolden(
  page: PreparedPage,
  scope: ScopeCheck,
  target: Target & { owned: boolean },
): MaybePromise<Outcome> {
  const { store, name, owned } = target;
  const file = htmlFile(name);
  const golden = store.locate(file);
  const passed = passedOutcome(page, name, golden);
  const before = store.read(file);
  const stored = before && readGolden(before, page, golden);

  if (stored?.state === 'read') {
    if (appShellError(page))
      target.warn?.(`${golden}: ${judgeHtml(page, { path: golden, bytes: before! }, target.update).warning}`);
    const { outcome, leaked } = judge(stored.views, scope, passed);
    const failed = outcome.status === 'failed';
    if (failed) outcome.hints.push(...stored.hints);
    const renews = owned && !failed && stored.warning !== undefined && rewritesFailures(target.update);
    if (stored.warning && !renews) target.warn?.(`${golden}: ${stored.warning}`);
    if (!owned || (failed && !leaked)) return outcome;
    // The golden exists, so there is no race to create it.
    return applyUpdatePolicy(target, renews ? { ...outcome, status: 'failed' } : outcome, {
      file,
      content: goldenContent(page),
      before,
    }) as Outcome;
  }
  if (!owned) {
    const fault = stored ? `cannot be used. ${stored.reason}` : 'does not exist. Record it with toMatchGolden first.';
    return { ...passed, status: 'failed', reason: `The golden ${golden} ${fault}` };
  }
  return andThen(checkGolden({ ...HTML, name: 'scope' }, page, target), (recorded) => {
    const { outcome } = judge([page.view, page.view], scope, passed);
    return outcome.status === 'failed' ? outcome : recorded;
  });
}
