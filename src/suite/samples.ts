import { type RenderLoopError, isRenderLoopError } from '../base/errors.js';
import type { Session } from '../capture/http/session.js';
import { capturePageAtHand } from '../capture/page-at-hand.js';
import { decodePage } from '../page/captured-page.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { Case } from './manifest.js';

const DEFAULT_CONCURRENCY = 4;

/** The markup of a case's page, or why there is none. One failed case does not stop the others. */
export type Sample = string | RenderLoopError;

export interface Sampling {
  /** The project's rules. */
  rules: Rules;
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
}

export function orError<T>(work: () => T): T | RenderLoopError {
  try {
    return work();
  } catch (error) {
    if (isRenderLoopError(error)) return error;
    throw error;
  }
}

/** Fetches each case once, a few at a time. Throws when a page shows that the login failed. */
export async function sampleCases(
  session: Session,
  cases: Case[],
  sampling: Sampling & { firstAlone?: boolean },
): Promise<Map<Case, Sample>> {
  const { rules, concurrency = DEFAULT_CONCURRENCY, onProgress } = sampling;
  const samples = new Map<Case, Sample>();
  const sample = async (entry: Case): Promise<void> => {
    try {
      samples.set(
        entry,
        decodePage(capturePageAtHand(await session.fetch(entry)), mergeRules(rules, entry.rules).limits).body,
      );
    } catch (error) {
      if (!isRenderLoopError(error) || error.code === 'LOGIN') throw error;
      samples.set(entry, error);
    }
    onProgress?.(samples.size, cases.length);
  };
  const queue = cases.toReversed();
  // What a site shows once after a login, such as a welcome message, then always lands on the same page.
  if (sampling.firstAlone && queue.length > 0) await sample(queue.pop()!);
  const worker = async (): Promise<void> => {
    for (let entry = queue.pop(); entry; entry = queue.pop()) await sample(entry);
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, queue.length) }, worker));
  return samples;
}
