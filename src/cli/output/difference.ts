/** The output of `recheck` and `compare`, in the words and keys of RenderLoop (PHP). */
import { shellWord } from '../../base/safe-text.js';
import { type PageError, errorText } from '../../capture/visit/page-errors.js';
import { findingLines } from '../../check/kinds/html.js';
import { differenceOf } from '../../check/outcome.js';
import type { Explanation } from '../../diff/describe/explain.js';
import { DEFAULT_MAX_HUNKS, type DiffSummary, summarize } from '../../format/diff-summary.js';
import type { JudgedScope, PageDifference } from '../../operations/compare.js';
import type { StyleCause } from '../../style/causes.js';
import { styleLines } from '../../style/describe.js';
import { type CommandOutput, Invocation, type LinesOutput } from '../invocation/invocation.js';

export const DIFFERENCE_JSON =
  '{summary: {lines_added, lines_removed, hunks, truncated, tags_touched, changes}, diff, assertion?, errors?, styles?}';
export const DIFFERENCE_FAILS = 'the pages differ under --exit-code, or --expect-selector is not satisfied';

const MAX_LISTED = 50;
const MAX_ERRORS = 10;

function bullets(explanation: Explanation): string[] {
  return findingLines(differenceOf(explanation), MAX_LISTED, true).map((line) => `  • ${line}`);
}

function styleSection(title: string, causes: StyleCause[] = []): string[] {
  return causes.length > 0 ? [title, ...styleLines(causes, MAX_LISTED).map((line) => `  ${line}`)] : [];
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
  styleLeaks: StyleCause[] | undefined,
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
    out_of_scope: { ...outside.summary, diff: outside.diff, styles: styleLeaks },
  };
  if (leak.changes.length > 0) text.push('Out of scope:', ...bullets(leak), ...outside.diff.split('\n'), '');
  if (styleLeaks?.length) text.push(...styleSection('Styles out of scope:', styleLeaks), '');
  return { json, text };
}

function errorLines(errors: PageError[]): string[] {
  if (errors.length === 0) return [];
  const rest = errors.length - MAX_ERRORS;
  const listed = errors.slice(0, MAX_ERRORS).map((error) => `  • ${errorText(error)}`);
  return ['New errors:', ...listed, ...(rest > 0 ? [`  … and ${rest} more`] : [])];
}

export function differenceOutput(
  cli: Invocation,
  difference: PageDifference,
  ids: [before: string, after: string],
): CommandOutput {
  const maxHunks = cli.count('max-hunks', DEFAULT_MAX_HUNKS, 1);
  const { explanation, rendered, scope } = difference;
  const json = {
    ...summarize(explanation, maxHunks),
    ...(rendered && { errors: rendered.errors, styles: rendered.styles.causes }),
  };
  const lines = [
    ...errorLines(rendered?.errors ?? []),
    ...styleSection('Styles:', rendered?.styles.causes),
    ...(json.diff === '' ? [] : differenceLines(difference, json)),
  ];
  const differs = lines.length > 0;
  const title = ids.join(' -> ');
  const text = differs ? [title, ...lines] : [`No difference (${title})`];
  if (!scope) return { json, text, failed: differs && cli.has('exit-code') };

  const assertion = assertionOutput(scope, maxHunks, rendered?.styles.leaks);
  return { json: { ...json, assertion: assertion.json }, text: [...assertion.text, ...text], failed: !scope.satisfied };
}
