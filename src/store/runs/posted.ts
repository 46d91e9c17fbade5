/** What a matcher hands to the reporter. It needs no Node, since the matcher may run in a browser. */
import type { Outcome } from '../../check/outcome.js';

/** The key in Vitest's task meta, and the name of Playwright's attachment. Its underscore hides it there. */
export const CHANNEL = '_renderLoop';

export interface Posted {
  outcome: Outcome;
  /** The project root, from where the runner started: shards may have run on other machines. */
  root: string;
  /** Which try at the test it belongs to. Only the last counts. */
  retry: number;
}
