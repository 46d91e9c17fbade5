import { messageOf } from '../base/errors.js';
import type { Outcome } from './outcome.js';

/** `new` writes goldens that are missing. `all` also rewrites those that fail. */
export type UpdateMode = 'none' | 'new' | 'all';

export interface Received {
  content: string | Uint8Array;
  /** The golden as it was read, so that accepting can tell whether it has changed since. */
  before: Uint8Array | null;
  diffPicture?: Uint8Array;
  /** It is kept to be looked at, and must not become a golden. */
  blank?: boolean;
  /** The golden that this one takes the place of, when the image format changed. */
  replaces?: string;
}

/** Where goldens live. A `file` is a path below the golden folder. */
export interface GoldenStore {
  /** The path from the project root. */
  locate(file: string): string;
  read(file: string): Buffer | null;
  /** False when another writer came first. */
  create(file: string, content: string | Uint8Array): boolean;
  write(file: string, content: string | Uint8Array): void;
  remove(file: string): void;
  /** The files in the same folder. */
  siblings(file: string): string[];
  keepPending(file: string, outcome: Outcome, received: Received): Outcome;
  clearPending(file: string): void;
}

/** The golden that a check is about, and what it may do to it. */
export interface Target {
  store: GoldenStore;
  name: string;
  update: UpdateMode;
  /** Called under `all` with what the golden is to hold. Throws when another test of this run wants something else. */
  claim?: (file: string, content: string | Uint8Array) => void;
}

/** The one update policy: acts on an outcome that is `passed`, `failed` or `missing`, and answers what became of it. */
export function settle(
  { store, update, claim }: Target,
  file: string,
  outcome: Outcome,
  received: Received,
): Outcome | 'raced' {
  const passed = outcome.status === 'passed';
  if (update === 'all') claim?.(file, passed ? received.before! : received.content);
  if (!passed && (update === 'none' || (update === 'new' && outcome.status === 'failed'))) {
    try {
      return store.keepPending(file, outcome, received);
    } catch (error) {
      // The difference matters more than the copy of it.
      return { ...outcome, hints: [...outcome.hints, messageOf(error)] };
    }
  }
  if (outcome.status === 'missing' && !store.create(file, received.content)) return 'raced';
  if (outcome.status === 'failed') store.write(file, received.content);
  if (!passed && received.replaces) store.remove(received.replaces);
  store.clearPending(file);
  return passed
    ? outcome
    : { ...outcome, status: outcome.status === 'missing' ? 'written' : 'updated', reason: undefined };
}
