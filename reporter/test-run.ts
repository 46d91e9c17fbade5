import { isFailure } from '../src/check/outcome.js';
import type { CompleteFile } from '../src/store/goldens/unused.js';
import type { Posted } from '../src/store/runs/run-channel.js';
import type { Shard } from '../src/store/runs/run-record.js';

/** What a runner tells of one run. */
export interface TestRun {
  /** The outcomes that count. */
  posted: Posted[];
  /** Those of earlier tries, and failures that their test expected. They still claim their goldens. */
  setAside: Posted[];
  /** The test files in which every test ran and passed. Only these can show a golden to be obsolete. */
  complete: CompleteFile[];
  shard?: Shard;
}

export function emptyRun(): TestRun {
  return { posted: [], setAside: [], complete: [] };
}

/** Adds the outcomes of one test, of which the last try counts. A test that passed expected or caught its failures. */
export function addTest(run: TestRun, entries: Posted[], last: { retry: number; passed: boolean }): void {
  const wrote = ({ outcome }: Posted): boolean => outcome.status === 'written' || outcome.status === 'updated';
  // A golden that an earlier try rewrote matches in the last one, but the user must still hear of it.
  const rewritten = new Set(
    entries.filter((entry) => entry.retry !== last.retry && wrote(entry)).map(({ outcome }) => outcome.golden),
  );
  for (const entry of entries) {
    const { outcome, retry } = entry;
    const counts = isFailure(outcome)
      ? retry === last.retry && !last.passed
      : wrote(entry) || (retry === last.retry && !rewritten.has(outcome.golden));
    (counts ? run.posted : run.setAside).push(entry);
  }
}
