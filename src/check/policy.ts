import { messageOf } from '../base/errors.js';
import type { Explanation } from '../diff/describe/explain.js';
import type { Origin, Outcome } from './outcome.js';

/**
 * `new` writes goldens that are missing. `all` also rewrites those that fail. `always` also rewrites those that pass
 * in another form, which converts a golden of RenderLoop (PHP).
 */
export type UpdateMode = 'none' | 'new' | 'all' | 'always';

/** What a check received. A `file` is a path below the golden folder. */
export interface ReceivedOutput {
  file: string;
  content: string | Uint8Array;
  /** The golden as it was read, so that accepting can tell whether it has changed since. */
  before: Uint8Array | null;
  /** The file that this one takes the place of, when the format changed. */
  replaces?: string;
  diffPicture?: Uint8Array;
  /** It is kept to be looked at, and must not become a golden. */
  blank?: boolean;
}

/** Where goldens live. */
export interface GoldenStore {
  /** The path from the project root. */
  locate(file: string): string;
  read(file: string): Buffer | null;
  /** False when another writer came first. */
  create(file: string, content: string | Uint8Array): boolean;
  write(file: string, content: string | Uint8Array): void;
  remove(file: string): void;
  /** The names of the files in the folder of a golden's name. */
  filesBeside(name: string): string[];
  keepPending(outcome: Outcome, received: ReceivedOutput): Outcome;
  /** Keeps both sides of an update for the report, if it can. */
  keepReplaced(received: ReceivedOutput): void;
  /** With `passed`, it leaves what another test received: that one still fails. */
  clearPending(file: string, passed?: Origin): void;
}

/** The golden that a check is about, and what it may do to it. */
export interface Target {
  store: GoldenStore;
  name: string;
  update: UpdateMode;
  origin?: Origin;
  warn?: (message: string) => void;
  /** Hears all of a difference in markup, of which the outcome holds only the start. */
  onDifference?: (explanation: Explanation) => void;
  /** Called in an update with what the golden is to hold. Throws when another test of this run wants something else. */
  claim?: (file: string, content: string | Uint8Array) => void;
  /** Aborted when the test has ended without awaiting the check. Nothing is written after that. */
  signal?: Pick<AbortSignal, 'aborted' | 'reason'>;
}

export function rewritesFailures(update: UpdateMode): boolean {
  return update === 'all' || update === 'always';
}

function keepForReview(store: GoldenStore, outcome: Outcome, received: ReceivedOutput): Outcome {
  try {
    return store.keepPending(outcome, received);
  } catch (error) {
    // The difference matters more than the copy of it.
    return { ...outcome, hints: [...outcome.hints, messageOf(error)] };
  }
}

/** The one update policy: acts on an outcome that is `passed`, `failed` or `missing`, and answers what became of it. */
export function applyUpdatePolicy(target: Target, found: Outcome, received: ReceivedOutput): Outcome | 'raced' {
  const { store, update, claim, signal } = target;
  const { file, content, replaces } = received;
  const outcome = { ...found, ...target.origin };
  if (signal?.aborted) throw signal.reason;
  if (rewritesFailures(update)) claim?.(file, outcome.status === 'passed' ? received.before! : content);

  if (outcome.status === 'passed') {
    store.clearPending(file, outcome);
    return outcome;
  }
  const missing = outcome.status === 'missing';
  if (update === 'none' || (update === 'new' && !missing)) return keepForReview(store, outcome, received);

  if (!missing) store.write(file, content);
  else if (!store.create(file, content)) return 'raced';
  if (replaces) store.remove(replaces);
  if (!missing) store.keepReplaced(received);
  store.clearPending(file);
  return { ...outcome, status: missing ? 'written' : 'updated', golden: store.locate(file), reason: undefined };
}
