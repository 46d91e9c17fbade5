import { type RenderLoopError, isRenderLoopError, ownError } from '../base/errors.js';
import { type Context, orWarn } from '../config/context.js';
import { mergeRules } from '../page/tree/rules.js';
import { type CheckIdentity, recordRecorded } from '../store/runs/last-run.js';
import type { AddedMask } from '../suite/manifest-masks.js';
import type { Case } from '../suite/manifest.js';
import type { CheckedCase } from '../suite/suite-run.js';
import { type SuiteInput, openSuite } from './open-suite.js';

const WRITES = ['updated', 'written'] as const;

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

type Result = CheckedCase | RenderLoopError;

const isChecked = (result: Result): result is CheckedCase => !isRenderLoopError(result);

/** From the result of each of its checks. */
function recordedCase({ id }: Case, results: Result[]): RecordedCase {
  const errors = new Set(results.filter(isRenderLoopError).map(({ message }) => message));
  if (errors.size > 0) return { id, status: 'error', masks: [], error: [...errors].join(' ') };
  const checked = results.filter(isChecked);
  const status = WRITES.find((write) => checked.some(({ outcome }) => outcome.status === write)) ?? 'unchanged';
  return { id, status, masks: checked[0]!.masks.map(({ mask }) => mask), error: null };
}

/** Calibrates the cases of a suite and records their goldens. A case that fails does not stop the others. */
export async function record(context: Context, input: SuiteInput): Promise<RecordResult> {
  const suite = openSuite(context, input);
  const { manifest } = suite;
  const added = suite.addMasks(await suite.fetchAll('always'), suite.cases);

  const cases: RecordedCase[] = [];
  const recorded: CheckIdentity[] = [];
  for (const entry of suite.cases) {
    const results: Result[] = [];
    for (const check of entry.checks)
      results.push(await suite.check(entry, { update: 'always' }, check).catch(ownError));
    const checked = results.filter(isChecked);
    cases.push(recordedCase(entry, results));
    recorded.push(...checked.map(({ outcome: { name, golden } }) => ({ name, golden, suite: suite.path })));
  }
  orWarn(context, () => recordRecorded(context, context.project.localDir, recorded));
  return {
    cases,
    added,
    folder: suite.store.locate(manifest.name),
    masks: mergeRules(...manifest.cases.map(({ rules }) => rules)).mask,
  };
}
