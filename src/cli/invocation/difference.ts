/** The answer of `recheck` and `compare`, in the words and keys of RenderLoop (PHP). */
import { shellWord } from '../../base/safe-text.js';
import { capturePageAtHand } from '../../capture/page-at-hand.js';
import { differenceOf } from '../../check/outcome.js';
import { readScope } from '../../config/schemas.js';
import { changeLines } from '../../diff/describe/change-text.js';
import { type Explanation, explain } from '../../diff/describe/explain.js';
import { type Scope, judgeScope } from '../../diff/scope/scope.js';
import { DEFAULT_MAX_HUNKS, summarize } from '../../format/diff-summary.js';
import { preparePair } from '../../page/prepare.js';
import { unusedMaskHints } from '../../page/read-golden.js';
import type { View } from '../../page/view.js';
import type { Answer, Invocation } from './invocation.js';

const MAX_LISTED = 50;

export function expectedScope(cli: Invocation): Scope | null {
  return cli.list('expect-selector').length > 0 ? readScope(cli.list('expect-selector')) : null;
}

function bullets(explanation: Explanation): string[] {
  const { changes, changeCount } = differenceOf(explanation);
  return changeLines(changes, { total: changeCount, limit: MAX_LISTED, bare: true }).map((line) => `  • ${line}`);
}

/** Two pages under the project's rules. An empty one is refused. */
export function comparedViews(cli: Invocation, before: string, after: string): [View, View] {
  const [old, now] = preparePair([capturePageAtHand(before), capturePageAtHand(after)], cli.project.rules);
  return [old.view, now.view];
}

export function differenceAnswer(cli: Invocation, [before, after]: [View, View], [from, to]: [string, string]): Answer {
  const maxHunks = cli.count('max-hunks', DEFAULT_MAX_HUNKS, 1);
  const explanation = explain(before, after);
  const { summary, diff } = summarize(explanation, maxHunks);
  const text = [`No difference (${from} -> ${to})`];
  if (diff !== '') {
    const counts = `+${summary.lines_added} / -${summary.lines_removed}, ${summary.hunks} hunk(s)${summary.truncated ? ' (truncated)' : ''}`;
    text.splice(
      0,
      1,
      `${from} -> ${to}`,
      `Summary: ${counts}, tags: ${summary.tags_touched.join(', ') || '—'}`,
      'Changes:',
      ...bullets(explanation),
      '',
    );
    text.push(...diff.split('\n'));
    if (explanation.note) text.push('', explanation.note);
    const masks = explanation.suggestedMasks.map(shellWord).join(' ');
    if (masks) text.push('', `If this is noise: npx render-loop mask-add ${masks}`);
    text.push(...unusedMaskHints({ view: after }).map((hint) => `Hint: ${hint}`));
  }
  const scope = expectedScope(cli);
  if (!scope) return { json: { summary, diff }, text, failed: diff !== '' && cli.has('exit-code') };

  const { satisfied, changedInside, reason, leak } = judgeScope(before, after, scope);
  const outside = summarize(leak, maxHunks);
  const selectors = scope.selectors.join(', ');
  const verdict = [
    satisfied ? `Assertion OK: ${reason} (${selectors}).` : `Assertion FAILED: ${reason} (expected only ${selectors}).`,
  ];
  if (!changedInside) verdict.push('Note: no visible change inside the expected scope.');
  if (leak.changes.length > 0) verdict.push('Out of scope:', ...bullets(leak), ...outside.diff.split('\n'), '');
  const assertion = {
    expected_selectors: scope.selectors,
    satisfied,
    inside_scope_changed: changedInside,
    reason,
    out_of_scope: { ...outside.summary, diff: outside.diff },
  };
  return { json: { summary, diff, assertion }, text: [...verdict, ...text], failed: !satisfied };
}
