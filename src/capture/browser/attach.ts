import { type PageHelpers, HELPERS_SOURCE, restorePage, setTarget } from '../in-page/screenshot/steps.js';
import { type Handle, type ResolvedTarget, withTarget } from './target.js';
import { PAGE_HANGS, type WithinLimit, startTimeLimit } from './time-limit.js';

/** A target whose page has the helpers, with one time limit for all that is done there. */
export interface AttachedTarget extends ResolvedTarget {
  helpers: Handle<PageHelpers>;
  withinLimit: WithinLimit;
}

const VERB = 'take a screenshot';
/** Tidying up must not wait for ever on a page that hangs. */
const TIDY_TIMEOUT = 2_000;

/** A limit for what must still be done when the user's has run out. */
export function startTidyLimit(): WithinLimit {
  return startTimeLimit(TIDY_TIMEOUT, VERB);
}

/** Lends `use` the target with the helpers of a screenshot in its page, and restores the page afterwards. */
export function withAttached<T>(
  target: unknown,
  timeout: number,
  use: (attached: AttachedTarget) => Promise<T>,
): Promise<T> {
  return withTarget(target, { verb: VERB, timeout }, async (resolved) => {
    const withinLimit = startTimeLimit(timeout, VERB);
    const helpers = await withinLimit(resolved.frame.evaluateHandle<PageHelpers>(HELPERS_SOURCE), PAGE_HANGS);
    try {
      await withinLimit(helpers.evaluate(setTarget, resolved.element), PAGE_HANGS);
      return await use({ ...resolved, helpers, withinLimit });
    } finally {
      // A page that closed or moved on has nothing left to restore.
      await startTidyLimit()(helpers.evaluate(restorePage), PAGE_HANGS).catch(() => {});
      helpers.dispose().catch(() => {});
    }
  });
}
