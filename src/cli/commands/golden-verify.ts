import { currentScreen } from '../../api/screen.js';
import { logLine } from '../../base/safe-text.js';
import { type Outcome, isFailure } from '../../check/outcome.js';
import { DEFAULT_MAX_HUNKS, type DiffSummary, summarize } from '../../format/diff-summary.js';
import { diffLines } from '../../format/diff-text.js';
import { groupsOf } from '../../format/groups.js';
import { noiseAdvice } from '../../format/mask-text.js';
import { groupLines } from '../../format/terminal.js';
import { type VerifiedCase, verify } from '../../operations/verify.js';
import type { Command } from '../invocation/command.js';
import { REQUEST_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { suiteInputOf } from '../invocation/page-flags.js';

const MAX_DIFF_LINES = 60;
const MAX_INLINE_CHANGES = 5;

/** A case in the keys of RenderLoop (PHP). */
interface Row {
  id: string;
  status: 'ok' | 'changed' | 'missing' | 'error';
  summary: DiffSummary | null;
  diff: string | null;
  error?: string;
}

interface Totals {
  changed: number;
  missing: number;
  errors: number;
}

function rowOf({ id, outcome, difference }: VerifiedCase, maxHunks: number): Row {
  if (outcome.reason) return { id, status: 'error', summary: null, diff: null, error: outcome.reason };
  if (outcome.status === 'failed') return { id, status: 'changed', ...summarize(difference, maxHunks) };
  return { id, status: outcome.status === 'missing' ? 'missing' : 'ok', summary: null, diff: null };
}

function rowLines({ id, status, summary, diff }: Row, { hints }: Outcome, withDiff: boolean): string[] {
  if (status === 'ok') return [`OK ${id}`];
  if (status === 'missing') return [`? ${id} — golden missing (run golden-record)`];
  if (status === 'error') return [];
  const head = `CHANGED ${id} — ${JSON.stringify({ ...summary, changes: summary!.changes.slice(0, MAX_INLINE_CHANGES) })}`;
  return withDiff ? [head, ...diffLines(diff!, MAX_DIFF_LINES), ...hints.map((hint) => `Hint: ${hint}`)] : [head];
}

/** A line for each case, then the causes. A cause gets its diff once, on the first page that shows it. */
function caseLines(rows: Row[], outcomes: Outcome[]): string[] {
  const failures = outcomes.filter((outcome) => isFailure(outcome) && outcome.golden !== null);
  const examples = new Set(
    groupsOf(failures).map((group) => failures.find((outcome) => group.outcomes.includes(outcome))),
  );
  const lines = rows
    .flatMap((row, index) => rowLines(row, outcomes[index]!, examples.has(outcomes[index])))
    .map(logLine);
  return failures.length > 0
    ? [...lines, '', ...groupLines(failures, currentScreen()), '', ...noiseAdvice(failures)]
    : lines;
}

function verdictOf({ changed, missing, errors }: Totals): { status: string; line: string } {
  const unchecked = errors > 0 ? ` ${errors} case(s) could not be checked.` : '';
  if (changed + missing > 0) {
    return {
      status: 'regression',
      line: `Golden regression: ${changed} changed case(s), ${missing} missing golden(s).${unchecked}`,
    };
  }
  if (errors > 0) return { status: 'error', line: `Golden incomplete:${unchecked}` };
  return { status: 'ok', line: 'Golden OK: no render regression.' };
}

async function run(cli: Invocation): Promise<CommandOutput> {
  const maxHunks = cli.count('max-hunks', DEFAULT_MAX_HUNKS, 1);
  const cases = await verify(cli.context, suiteInputOf(cli));
  const rows = cases.map((verified) => rowOf(verified, maxHunks));
  for (const { id, error } of rows) {
    if (error) cli.error(`ERROR ${id} — ${error}`);
  }
  const countOf = (wanted: Row['status']): number => rows.filter(({ status }) => status === wanted).length;
  const totals = { changed: countOf('changed'), missing: countOf('missing'), errors: countOf('error') };
  const { status, line } = verdictOf(totals);
  const outcomes = cases.map(({ outcome }) => outcome);
  return {
    json: { status, ...totals, cases: rows },
    text: [...caseLines(rows, outcomes), line].join('\n'),
    failed: status === 'regression',
    broken: totals.errors > 0,
  };
}

export const goldenVerifyCommand: Command = {
  name: 'golden-verify',
  summary: 'Compare the cases of a suite, or those named, with their goldens.',
  required: ['suite'],
  optional: ['golden-dir', 'max-hunks', 'concurrency', ...REQUEST_FLAGS],
  positional: ['suite'],
  arguments: '[ID…]',
  output: '{status, changed, missing, errors, cases: [{id, status, summary, diff, error?}]}',
  fails: 'a case changed, or its golden is missing',
  php: true,
  run,
};
