import { isRenderLoopError, ownError } from '../base/errors.js';
import { htmlFile } from '../check/kinds/html.js';
import type { Outcome } from '../check/outcome.js';
import { type Context, orWarn } from '../config/context.js';
import { type Explanation, explain } from '../diff/describe/explain.js';
import { readGolden } from '../page/read-golden.js';
import { recordRun } from '../store/runs/last-run.js';
import type { Case } from '../suite/manifest.js';
import { type CheckedCase, SuiteRun } from '../suite/suite-run.js';
import { type SuiteInput, openSuite } from './open-suite.js';

export interface VerifiedCase {
  id: string;
  /** One for each of its checks. One that could not be made has a `reason`. */
  outcomes: Outcome[];
  /** All that changed in the markup. The outcome holds only the start of a huge difference. */
  difference: Pick<Explanation, 'changes' | 'diff'>;
}

function wholeDifference(suite: SuiteRun, { outcome, page }: CheckedCase): VerifiedCase['difference'] {
  const isWhole = outcome.diffCut === 0 && outcome.changes.length === outcome.changeCount;
  const bytes = isWhole ? null : suite.store.read(htmlFile(outcome.name));
  const stored = bytes && readGolden(bytes, page, outcome.golden!);
  const { changes, diff } = stored?.state === 'read' ? explain(...stored.views) : outcome;
  return { changes, diff };
}

async function verifyCase(suite: SuiteRun, entry: Case): Promise<VerifiedCase> {
  const verified: VerifiedCase = { id: entry.id, outcomes: [], difference: { changes: [], diff: '' } };
  for (const check of entry.checks) {
    const checked = await suite.check(entry, { update: 'none' }, check).catch(ownError);
    verified.outcomes.push(isRenderLoopError(checked) ? suite.refused(entry, check, checked) : checked.outcome);
    if (check === 'html' && !isRenderLoopError(checked)) verified.difference = wholeDifference(suite, checked);
  }
  return verified;
}

/** Compares the cases of a suite with their goldens, and records the run. No golden is written. */
export async function verify(context: Context, input: SuiteInput): Promise<VerifiedCase[]> {
  const suite = openSuite(context, input);
  const cases: VerifiedCase[] = [];
  for (const entry of suite.cases) cases.push(await verifyCase(suite, entry));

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
