import { isRenderLoopError, ownError } from '../base/errors.js';
import { htmlFile } from '../check/kinds/html.js';
import { type Outcome, withoutDiff } from '../check/outcome.js';
import { type Context, orWarn } from '../config/context.js';
import { type Explanation, explain, noDifference } from '../diff/describe/explain.js';
import { type DiffSummary, summarize } from '../format/diff-summary.js';
import { readGolden } from '../page/read-golden.js';
import { recordRun } from '../store/runs/last-run.js';
import type { Case } from '../suite/manifest.js';
import { type CheckedCase, SuiteRun } from '../suite/suite-run.js';
import { type SuiteInput, openSuite } from './open-suite.js';

export interface VerifiedCase {
  id: string;
  /** One for each of its checks. One that could not be made has a `reason`, and a pending one has no diff. */
  outcomes: Outcome[];
  markup: { summary: DiffSummary; diff: string };
}

/** An outcome holds only the start of a huge difference. */
function wholeDifference(suite: SuiteRun, { outcome, page }: CheckedCase): Pick<Explanation, 'changes' | 'diff'> {
  const isWhole = outcome.diffCut === 0 && outcome.changes.length === outcome.changeCount;
  const bytes = isWhole ? null : suite.store.read(htmlFile(outcome.name));
  const stored = bytes && readGolden(bytes, page, outcome.golden!);
  const { changes, diff } = stored?.state === 'read' ? explain(...stored.views) : outcome;
  return { changes, diff };
}

async function verifyCase(suite: SuiteRun, entry: Case, maxHunks: number): Promise<VerifiedCase> {
  const verified: VerifiedCase = { id: entry.id, outcomes: [], markup: summarize(noDifference(), maxHunks) };
  for (const check of entry.checks) {
    const checked = await suite.check(entry, { update: 'none' }, check).catch(ownError);
    if (isRenderLoopError(checked)) {
      verified.outcomes.push(suite.refused(entry, check, checked));
      continue;
    }
    const { outcome } = checked;
    verified.outcomes.push(outcome.pending ? withoutDiff(outcome) : outcome);
    // A copy, since a piece of a text keeps the whole page in memory.
    if (check === 'html') verified.markup = structuredClone(summarize(wholeDifference(suite, checked), maxHunks));
  }
  return verified;
}

/** Compares the cases of a suite with their goldens, and records the run. No golden is written. */
export async function verify(context: Context, input: SuiteInput, maxHunks: number): Promise<VerifiedCase[]> {
  const suite = openSuite(context, input);
  const cases: VerifiedCase[] = [];
  for (const entry of suite.cases) cases.push(await verifyCase(suite, entry, maxHunks));

  const run = {
    outcomes: cases.flatMap(({ outcomes }) => outcomes),
    unclaimed: [],
    ranWhole: suite.isWhole ? [{ file: suite.path }] : [],
  };
  orWarn(context, () => recordRun(context, context.project.root, run));
  // A failed login is one error, though the record has it for every case.
  await suite.fetchAll('none');
  return cases;
}
