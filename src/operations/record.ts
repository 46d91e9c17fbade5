import { isRenderLoopError, ownError } from '../base/errors.js';
import type { Outcome } from '../check/outcome.js';
import { type Context, orWarn } from '../config/context.js';
import { mergeRules } from '../page/tree/rules.js';
import { recordRecorded } from '../store/runs/last-run.js';
import type { AddedMask } from '../suite/manifest-masks.js';
import { type SuiteInput, openSuite } from './open-suite.js';

export interface RecordedCase {
  id: string;
  status: 'written' | 'updated' | 'unchanged' | 'error';
  /** Those that calibration found it to need. */
  masks: string[];
  error: string | null;
}

export interface RecordResult {
  cases: RecordedCase[];
  /** The folder of the suite's goldens, from the project root. */
  folder: string;
  added: AddedMask[];
  /** All that the manifest has now. */
  masks: string[];
}

/** Calibrates the cases of a suite and records their goldens. A case that fails does not stop the others. */
export async function record(context: Context, input: SuiteInput): Promise<RecordResult> {
  const suite = openSuite(context, input);
  const { manifest } = suite;
  await suite.fetchAll('always');

  const cases: RecordedCase[] = [];
  const outcomes: Outcome[] = [];
  const added: AddedMask[] = [];
  for (const entry of suite.cases) {
    const checked = await suite.check(entry, { update: 'always' }).catch(ownError);
    if (isRenderLoopError(checked)) {
      cases.push({ id: entry.id, status: 'error', masks: [], error: checked.message });
      continue;
    }
    const { outcome, masks } = checked;
    const status = outcome.status === 'written' || outcome.status === 'updated' ? outcome.status : 'unchanged';
    cases.push({ id: entry.id, status, masks: masks.map(({ mask }) => mask), error: null });
    added.push(...checked.added);
    outcomes.push(outcome);
  }
  orWarn(context, () => recordRecorded(context, context.project.localDir, outcomes));
  return {
    cases,
    added,
    folder: suite.store.locate(manifest.name),
    masks: mergeRules(...manifest.cases.map(({ rules }) => rules)).mask,
  };
}
