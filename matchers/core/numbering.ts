import type { CheckRequest } from '../../src/operations/check/request.js';
import type { Host } from './host.js';

/** Numbers the goldens that are named after one test. */
export class CallCounter {
  readonly attempt: number | undefined;
  private count = 0;
  private failedCall: number | undefined;

  constructor(attempt?: number) {
    this.attempt = attempt;
  }

  /** Takes a number at once, since another call may start before this one is answered. */
  next(): Pick<CheckRequest, 'call' | 'failedCall'> {
    this.count++;
    return { call: this.count, failedCall: this.failedCall };
  }

  /** Gives the number back if the check did not use it. */
  settle(taken: number, { call, failed }: { call?: number; failed: boolean }): void {
    if (call !== taken && this.count === taken) this.count--;
    if (call !== undefined && failed) this.failedCall = call;
  }
}

const fileRuns = new WeakMap<object, Map<string, CallCounter>>();

/** The counter of the running test. It starts again with each attempt, so a retry meets the same goldens. */
export function counterOf({ fileRun, site: { test } }: Host, series: string): CallCounter {
  if (typeof test === 'string') return new CallCounter();
  const counters = fileRuns.get(fileRun) ?? new Map<string, CallCounter>();
  fileRuns.set(fileRun, counters);
  const key = `${series} ${test.id}`;
  if (counters.get(key)?.attempt !== test.attempt) counters.set(key, new CallCounter(test.attempt));
  return counters.get(key)!;
}
