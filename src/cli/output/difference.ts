/** The output of `recheck` and `compare`, in the words and keys of RenderLoop (PHP). */
import { shellWord } from '../../base/safe-text.js';
import { findingLines } from '../../check/kinds/html.js';
import { differenceOf } from '../../check/outcome.js';
import type { Explanation } from '../../diff/describe/explain.js';
import { DEFAULT_MAX_HUNKS, type DiffSummary, summarize } from '../../format/diff-summary.js';
import type { PageDifference } from '../../operations/compare.js';
import { type CommandOutput, Invocation, type LinesOutput } from '../invocation/invocation.js';

export const DIFFERENCE_JSON =
  '{summary: {lines_added, lines_removed, hunks, truncated, tags_touched, changes}, diff, assertion?}';
export const DIFFERENCE_FAILS = 'the pages differ under --exit-code, or --expect-selector is not satisfied';

const MAX_LISTED = 50;

type JudgedScope = NonNullable<PageDifference['scope']>;

function bullets(explanation: Explanation): string[] {
  return findingLines(differenceOf(explanation), MAX_LISTED, true).map((line) => `  • ${line}`);
}

function differenceLines(
  { explanation, hints }: PageDifference,
  { summary, diff }: { summary: DiffSummary; diff: string },
): string[] {
  const hunks = `${summary.hunks} hunk(s)${summary.truncated ? ' (truncated)' : ''}`;
  const masks = explanation.suggestedMasks.map(shellWord).join(' ');
  return [
    `Summary: +${summary.lines_added} / -${summary.lines_removed}, ${hunks}, tags: ${summary.tags_touched.join(', ') || '—'}`,
    'Changes:',
    ...bullets(explanation),
    '',
    ...diff.split('\n'),
    ...(explanation.note ? ['', explanation.note] : []),
    ...(masks ? ['', `If this is noise: npx render-loop mask-add ${masks}`] : []),
    ...hints.map((hint) => `Hint: ${hint}`),
  ];
}

function assertionOutput(
  { selectors, satisfied, changedInside, reason, leak }: JudgedScope,
  maxHunks: number,
): LinesOutput {
  const outside = summarize(leak, maxHunks);
  const where = selectors.join(', ');
  const text = [
    satisfied ? `Assertion OK: ${reason} (${where}).` : `Assertion FAILED: ${reason} (expected only ${where}).`,
  ];
  if (!changedInside) text.push('Note: no visible change inside the expected scope.');
  const json = {
    expected_selectors: selectors,
    satisfied,
    inside_scope_changed: changedInside,
    reason,
    out_of_scope: { ...outside.summary, diff: outside.diff },
  };
  if (leak.changes.length === 0) return { json, text };
  return { json, text: [...text, 'Out of scope:', ...bullets(leak), ...outside.diff.split('\n'), ''] };
}

export function differenceOutput(
  cli: Invocation,
  difference: PageDifference,
  ids: [before: string, after: string],
): CommandOutput {
  const maxHunks = cli.count('max-hunks', DEFAULT_MAX_HUNKS, 1);
  const json = summarize(difference.explanation, maxHunks);
  const differs = json.diff !== '';
  const title = ids.join(' -> ');
  const text = differs ? [title, ...differenceLines(difference, json)] : [`No difference (${title})`];
  const { scope } = difference;
  if (!scope) return { json, text, failed: differs && cli.has('exit-code') };

  const assertion = assertionOutput(scope, maxHunks);
  return { json: { ...json, assertion: assertion.json }, text: [...assertion.text, ...text], failed: !scope.satisfied };
}
