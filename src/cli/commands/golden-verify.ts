import { detached } from '../../base/detached.js';
import { currentScreen } from '../../api/screen.js';
import { logLine } from '../../base/safe-text.js';
import { kindOfOutcome } from '../../check/kinds/all.js';
import { type ImageDifference, type Outcome, isFailure } from '../../check/outcome.js';
import { DEFAULT_MAX_HUNKS, type DiffSummary, summarize } from '../../format/diff-summary.js';
import { diffLines } from '../../format/diff-text.js';
import { groupsOf } from '../../format/groups.js';
import { noiseAdvice } from '../../format/mask-text.js';
import { groupLines } from '../../format/terminal.js';
import { type VerifiedCase, verify } from '../../operations/verify.js';
import { type StyleCause, publicCause } from '../../style/causes.js';
import { checkLabel } from '../../suite/browser-keys.js';
import type { Command } from '../invocation/command.js';
import { REQUEST_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { suiteInputOf } from '../invocation/page-flags.js';

const MAX_DIFF_LINES = 60;
const MAX_INLINE_CHANGES = 5;
const MAX_DESCRIBED = 20;

/** The worst first. */
const STATUSES = ['changed', 'missing', 'error', 'ok'] as const;
type RowStatus = (typeof STATUSES)[number];

/** A case in the keys of RenderLoop (PHP). */
interface Row {
  id: string;
  status: RowStatus;
  summary: DiffSummary | null;
  diff: string | null;
  error?: string;
  /** These are for a case that checks more than its markup. */
  checks?: Record<string, RowStatus>;
  styles?: StyleCause[];
  image?: ImageDifference;
}

interface KeptCase {
  row: Row;
  checks: { outcome: Outcome; lines: string[] }[];
}

interface Totals {
  changed: number;
  missing: number;
  errors: number;
}

function statusOf({ reason, status }: Outcome): RowStatus {
  if (reason) return 'error';
  if (status === 'failed') return 'changed';
  return status === 'missing' ? 'missing' : 'ok';
}

function drawnKeys(outcomes: Outcome[]): Pick<Row, 'checks' | 'styles' | 'image'> {
  if (outcomes.every(({ kind }) => kind === 'html')) return {};
  return {
    checks: Object.fromEntries(outcomes.map((outcome) => [outcome.kind, statusOf(outcome)])),
    styles: outcomes.find(({ kind }) => kind === 'styles')?.styles?.map(publicCause),
    image: outcomes.find(({ image }) => image)?.image,
  };
}

function rowOf({ id, outcomes, difference }: VerifiedCase, maxHunks: number): Row {
  const status = STATUSES.find((worst) => outcomes.some((outcome) => statusOf(outcome) === worst))!;
  const markup = status === 'changed' ? summarize(difference, maxHunks) : { summary: null, diff: null };
  const reasons = new Set(outcomes.flatMap(({ reason }) => reason ?? []));
  return { id, status, ...markup, error: [...reasons].join(' ') || undefined, ...drawnKeys(outcomes) };
}

/** The line of a check, and the details that it gets if it is the first to show a cause. */
function checkLines({ id, summary, diff }: Row, outcome: Outcome): string[] {
  const label = checkLabel(id, outcome.kind);
  const status = statusOf(outcome);
  if (status === 'missing') return [`? ${label} — golden missing (run golden-record)`];
  if (status !== 'changed') return [];
  const hints = outcome.hints.map((hint) => `Hint: ${hint}`);
  if (outcome.kind !== 'html') {
    const details = kindOfOutcome(outcome).describe(outcome, MAX_DESCRIBED);
    return [`CHANGED ${label}`, ...details.map((line) => `  ${line}`), ...hints];
  }
  const head = `CHANGED ${id} — ${JSON.stringify({ ...summary, changes: summary!.changes.slice(0, MAX_INLINE_CHANGES) })}`;
  return [head, ...diffLines(diff!, MAX_DIFF_LINES), ...hints];
}

/** What is kept of a case until the end. */
function keptCase(verified: VerifiedCase, { maxHunks, json }: { maxHunks: number; json: boolean }): KeptCase {
  const row = rowOf(verified, maxHunks);
  return {
    row: detached(json ? row : { ...row, summary: null, diff: null }),
    checks: verified.outcomes.map((outcome) => ({ outcome, lines: detached(checkLines(row, outcome)) })),
  };
}

/** A line for each case or failed check, then the causes. A cause gets its diff once, on the first page that shows it. */
function caseLines(cases: KeptCase[]): string[] {
  const failures = cases
    .flatMap(({ checks }) => checks.map(({ outcome }) => outcome))
    .filter((outcome) => isFailure(outcome) && outcome.golden !== null);
  const examples = new Set(
    groupsOf(failures).map((group) => failures.find((outcome) => group.outcomes.includes(outcome))),
  );
  const linesOf = ({ row, checks }: KeptCase): string[] =>
    row.status === 'ok'
      ? [`OK ${row.id}`]
      : checks.flatMap(({ outcome, lines }) => (examples.has(outcome) ? lines : lines.slice(0, 1)));
  const lines = cases.flatMap(linesOf).map(logLine);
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
  const cases: KeptCase[] = [];
  await verify(cli.context, suiteInputOf(cli), (verified) =>
    cases.push(keptCase(verified, { maxHunks, json: cli.json })),
  );
  const rows = cases.map(({ row }) => row);
  for (const { id, error } of rows) {
    if (error) cli.error(`ERROR ${id} — ${error}`);
  }
  const countOf = (wanted: Row['status']): number => rows.filter(({ status }) => status === wanted).length;
  const totals = {
    changed: countOf('changed'),
    missing: countOf('missing'),
    errors: rows.filter(({ error }) => error).length,
  };
  const { status, line } = verdictOf(totals);
  return {
    json: { status, ...totals, cases: rows },
    text: [...caseLines(cases), line].join('\n'),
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
  output: '{status, changed, missing, errors, cases: [{id, status, summary, diff, error?, checks?, styles?, image?}]}',
  fails: 'a case changed, or its golden is missing',
  php: true,
  run,
};
