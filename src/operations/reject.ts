import { groupBy } from '../base/group-by.js';
import { type Context, orWarn } from '../config/context.js';
import { type Pending, discardPending } from '../store/goldens/pending.js';
import { recordSettled } from '../store/goldens/settled.js';
import { recordRejected } from '../store/runs/last-run.js';

export interface RejectInput {
  pending: Pending[];
  /** The local folders in which all is rejected. Failures with no output then end with the next run too. */
  wholeFolders?: string[];
}

/** Throws received output away. Its checks count as failed until the next run. */
export function reject(context: Context, { pending, wholeFolders = [] }: RejectInput): { rejected: string[] } {
  orWarn(context, () =>
    recordSettled(
      context.files,
      pending.map((entry) => ({ entry })),
    ),
  );
  const byFolder = groupBy(pending, ({ folder }) => folder);
  for (const folder of new Set([...byFolder.keys(), ...wholeFolders])) {
    const notes = byFolder.get(folder) ?? [];
    orWarn(context, () => recordRejected(context, folder, { notes, all: wholeFolders.includes(folder) }));
    for (const note of notes) discardPending(context.files, note);
  }
  return { rejected: pending.map(({ outcome }) => outcome.name) };
}
