import type { CompleteFile } from '../src/io/obsolete.js';
import type { Posted } from '../src/io/run-channel.js';
import { isFailure } from '../src/check/outcome.js';

/** What a runner tells of one run. */
export interface Run {
  posted: Posted[];
  /** The test files in which every test ran and passed. Only these can show a golden to be obsolete. */
  complete: CompleteFile[];
}

/** The outcomes of a test's last try. A test that passed expected or caught its failures, so they do not count. */
export function lastTry<T extends Posted>(posted: T[], { retry, passed }: { retry: number; passed: boolean }): T[] {
  return posted.flatMap((entry) => {
    if (entry.retry !== retry) return [];
    // It still claims its golden.
    return passed && isFailure(entry.outcome)
      ? { ...entry, outcome: { ...entry.outcome, status: 'passed', hints: [] } }
      : entry;
  });
}
