import { type Outcome, isFailure, plainOutcome } from '../../check/outcome.js';
import { type RenderLoopError, isRenderLoopError, messageOf } from '../../base/errors.js';
import { DEFAULT_MAX_HUNKS, type DiffSummary, summarize } from '../../format/diff-summary.js';
import { diffLines } from '../../format/diff-text.js';
import { groupsOf } from '../../format/groups.js';
import { logLines } from '../../base/safe-text.js';
import { groupLines } from '../../format/terminal.js';
import { recordOf, writeRunRecord } from '../../store/runs/run-record.js';
import { currentScreen } from '../../api/screen.js';
import { orError } from '../../suite/samples.js';
import type { Answer, Invocation } from '../invocation/invocation.js';
import { openSuite } from '../invocation/open-suite.js';

const MAX_DIFF_LINES = 60;
const MAX_INLINE_CHANGES = 5;

interface Row {
  id: string;
  status: 'ok' | 'changed' | 'missing' | 'error';
  summary: DiffSummary | null;
  diff: string | null;
  error?: string;
}

function rowOf(
  id: string,
  result: Outcome | RenderLoopError,
  difference: (failed: Outcome) => Pick<Row, 'summary' | 'diff'>,
): Row {
  const error = isRenderLoopError(result) ? result.message : result.reason;
  if (isRenderLoopError(result) || error) return { id, status: 'error', summary: null, diff: null, error };
  if (result.status !== 'failed')
    return { id, status: result.status === 'missing' ? 'missing' : 'ok', summary: null, diff: null };
  return { id, status: 'changed', ...difference(result) };
}

function rowLines({ id, status, summary, diff }: Row, withDiff: boolean, hints: string[]): string[] {
  if (status === 'ok') return [`OK ${id}`];
  if (status === 'missing') return [`? ${id} — golden missing (run golden-record)`];
  if (status === 'error') return [];
  const head = `CHANGED ${id} — ${JSON.stringify({ ...summary, changes: summary!.changes.slice(0, MAX_INLINE_CHANGES) })}`;
  return withDiff ? [head, ...diffLines(diff!, MAX_DIFF_LINES), ...hints.map((hint) => `Hint: ${hint}`)] : [head];
}

export async function run(cli: Invocation): Promise<Answer> {
  const suite = openSuite(cli);
  const { cases } = suite.manifest;
  const maxHunks = cli.count('max-hunks', DEFAULT_MAX_HUNKS, 1);
  const samples = await suite.fetch();
  const results = cases.map((entry) => {
    const page = samples.get(entry)!;
    return typeof page === 'string' ? orError(() => suite.check(entry, suite.subject(entry, page), 'none')) : page;
  });
  const outcomes = results.filter((result): result is Outcome => !isRenderLoopError(result));
  const unchecked = results.flatMap((result, index) =>
    isRenderLoopError(result)
      ? { ...plainOutcome({ kind: 'html', name: cases[index]!.name, golden: null }, 'failed'), reason: result.message }
      : [],
  );
  try {
    writeRunRecord(cli.project.root, recordOf([...outcomes, ...unchecked]));
  } catch (error) {
    cli.warn(messageOf(error));
  }

  const rows = cases.map((entry, index) =>
    rowOf(entry.id, results[index]!, (failed) =>
      summarize(suite.explain(entry, samples.get(entry) as string, failed), maxHunks),
    ),
  );
  for (const { id, error } of rows) if (error) cli.error(`ERROR ${id} — ${error}`);
  const [changed, missing, errors] = (['changed', 'missing', 'error'] as const).map(
    (wanted) => rows.filter(({ status }) => status === wanted).length,
  ) as [number, number, number];
  const failures = outcomes.filter(isFailure);
  // A cause gets its diff once, on the first page that shows it.
  const examples = new Set<unknown>(
    groupsOf(failures).map((group) => failures.find((outcome) => group.outcomes.includes(outcome))),
  );
  const lines = rows.flatMap((row, index) =>
    rowLines(row, examples.has(results[index]), (results[index] as Outcome).hints ?? []),
  );
  const failedCases = errors > 0 ? `${errors} case(s) could not be checked.` : '';
  const verdict =
    changed + missing > 0
      ? `Golden regression: ${changed} changed case(s), ${missing} missing golden(s). ${failedCases}`
      : errors > 0
        ? `Golden incomplete: ${failedCases}`
        : 'Golden OK: no render regression.';
  const groups = failures.length > 0 ? ['', ...groupLines(failures, currentScreen()), ''] : [];
  return {
    json: {
      status: changed + missing > 0 ? 'regression' : errors > 0 ? 'error' : 'ok',
      changed,
      missing,
      errors,
      cases: rows,
    },
    text: [...(lines.length > 0 ? [logLines(lines)] : []), ...groups, verdict.trimEnd()].join('\n'),
    failed: changed + missing > 0,
    broken: errors > 0,
  };
}
