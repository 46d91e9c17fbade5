import { usageError } from '../../src/base/errors.js';
import type { Host } from './host.js';

/** No runner notices a promise that nobody awaits, and it may settle after the last test with no trace. */
export class AwaitGuard {
  /** Once the test has ended, the check must write nothing. */
  aborted = false;
  reason: Error | undefined;
  private listener: (() => void) | undefined;

  onAbort(listener: () => void): void {
    this.listener = listener;
  }

  /** Fails the test if it ends before `work` does. The answer is then undefined. */
  async watch<T>(host: Host, matcher: string, work: Promise<T>): Promise<T | undefined> {
    let settled = false;
    host.atTestEnd(() => {
      if (settled || this.aborted) return;
      this.aborted = true;
      this.reason = usageError(
        `${matcher} was not awaited, or the test timed out, so the page was not checked. Write: await expect(…).${matcher}(…)`,
      );
      this.listener?.();
      throw this.reason;
    });
    await Promise.allSettled([work]);
    settled = true;
    return this.aborted ? undefined : work;
  }
}
