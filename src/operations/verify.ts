import { isRenderLoopError, ownError } from '../base/errors.js';
import { type Outcome, causesOnly } from '../check/outcome.js';
import { type Context, orWarn } from '../config/context.js';
import { type Explanation, noDifference } from '../diff/describe/explain.js';
import { recordRun } from '../store/runs/last-run.js';
import type { Case } from '../suite/manifest.js';
import { SuiteRun } from '../suite/suite-run.js';
import { type SuiteInput, openSuite } from './open-suite.js';

export interface VerifiedCase {
  id: string;
  /** One for each of its checks. One that could not be made has a `reason`. */
  outcomes: Outcome[];
  /** All that changed in the markup. */
  difference: Pick<Explanation, 'changes' | 'diff'>;
}

async function verifyCase(suite: SuiteRun, entry: Case): Promise<VerifiedCase> {
  const verified: VerifiedCase = { id: entry.id, outcomes: [], difference: noDifference() };
  const onDifference = (difference: Explanation): void => {
    verified.difference = difference;
  };
  for (const check of entry.checks) {
    const checked = await suite.check(entry, { update: 'none', onDifference }, check).catch(ownError);
    if (isRenderLoopError(checked)) {
      verified.outcomes.push(suite.refused(entry, check, checked));
      continue;
    }
    const { outcome } = checked;
    verified.outcomes.push(outcome.pending ? causesOnly(outcome) : outcome);
  }
  return verified;
}

/** Compares the cases of a suite with their goldens, tells of each, and records the run. No golden is written. */
export async function verify(
  context: Context,
  input: SuiteInput,
  onCase: (verified: VerifiedCase) => void,
): Promise<void> {
  const suite = openSuite(context, input);
  const outcomes: Outcome[] = [];
  const take = (verified: VerifiedCase): void => {
    outcomes.push(...verified.outcomes);
    onCase(verified);
  };
  for (const entry of suite.cases) take(await verifyCase(suite, entry));

  const run = {
    outcomes,
    unclaimed: [],
    ranWhole: suite.isWhole ? [{ file: suite.path }] : [],
  };
  orWarn(context, () => recordRun(context, context.project.root, run));
  // A failed login is one error, though the record has it for every case.
  await suite.fetchAll('none');
}
