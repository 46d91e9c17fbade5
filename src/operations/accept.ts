import { attempt, isRenderLoopError } from '../base/errors.js';
import { groupBy } from '../base/group-by.js';
import { type Context, orWarn } from '../config/context.js';
import { type Pending, PendingFolder, discardPending } from '../store/goldens/pending.js';
import { promote } from '../store/goldens/promote.js';
import { recordAccepted } from '../store/runs/last-run.js';

export interface AcceptResult {
  accepted: string[];
  refused: { name: string; reason: string }[];
  /** Some were refused because a file could not be read or written. */
  broken: boolean;
}

/** The goldens are written by now, so trouble here must not keep the user from hearing which. */
function forgetFailures(context: Context, accepted: Pending[]): void {
  const { files, project } = context;
  const digests = new Map(accepted.map(({ target, receivedDigest }) => [target, receivedDigest]));
  // A check that received something else here than in a download still fails.
  const own = new PendingFolder(files, project.localDir)
    .list()
    .filter((note) => digests.get(note.target) === note.receivedDigest);
  for (const [folder, notes] of groupBy([...accepted, ...own], (note) => note.folder)) {
    for (const note of notes) orWarn(context, () => discardPending(files, note));
    orWarn(context, () => recordAccepted(context, folder, notes));
  }
}

/** Makes received output the golden. It takes the entries that the reviewer was shown, and looks for no newer ones. */
export function accept(context: Context, { pending }: { pending: Pending[] }): AcceptResult {
  const accepted: Pending[] = [];
  const refused: AcceptResult['refused'] = [];
  let broken = false;
  for (const entry of pending) {
    const { name } = entry.outcome;
    const obstacle = attempt(() => promote(context, entry));
    if (obstacle === undefined) {
      accepted.push(entry);
    } else if (isRenderLoopError(obstacle)) {
      refused.push({ name, reason: obstacle.message.replace(/\.$/, '') });
      broken = true;
    } else {
      refused.push({ name, reason: obstacle });
    }
  }
  if (accepted.length > 0) forgetFailures(context, accepted);
  return { accepted: accepted.map(({ outcome }) => outcome.name), refused, broken };
}
