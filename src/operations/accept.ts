import { attempt, isRenderLoopError } from '../base/errors.js';
import { groupBy } from '../base/group-by.js';
import { causesOnly } from '../check/outcome.js';
import { type Context, orWarn } from '../config/context.js';
import { type Pending, PendingFolder, discardPending } from '../store/goldens/pending.js';
import { promote, promoteCauses } from '../store/goldens/promote.js';
import { recordSettled } from '../store/goldens/settled.js';
import { recordAccepted } from '../store/runs/last-run.js';
import { type ChosenPending, type PendingChoice, choosePending } from './pending.js';

const UNSEEN = 'the report did not show this output, or a check has run since. Make the report again';

export interface AcceptResult {
  accepted: string[];
  /** These took some of their causes, and wait with the others. */
  partial: string[];
  /** These were asked for, but have other changes too. */
  held: string[];
  refused: { name: string; reason: string }[];
  /** Some were refused because a file could not be read or written. */
  broken: boolean;
}

const nameOf = ({ outcome }: Pending): string => outcome.name;

/** The goldens are written by now, so trouble here must not keep the user from hearing which. */
function forgetFailures(context: Context, accepted: Pending[]): void {
  const { files, project } = context;
  const digests = new Map(accepted.map(({ target, receivedDigest }) => [target, receivedDigest]));
  // A check that received something else here than in a download still fails.
  const own = new PendingFolder(files, project.localDir)
    .list(causesOnly)
    .filter((note) => digests.get(note.target) === note.receivedDigest);
  for (const [folder, notes] of groupBy([...accepted, ...own], (note) => note.folder)) {
    for (const note of notes) orWarn(context, () => discardPending(files, note));
    orWarn(context, () => recordAccepted(context, folder, notes));
  }
}

/** For an entry, the notes of the same failure in the project's own folder and in the other downloads. */
function copiesFinder(context: Context, entries: Pending[]): (entry: Pending) => Pending[] {
  const folders = new Set([context.project.localDir, ...entries.map(({ folder }) => folder)]);
  const notes =
    folders.size > 1 ? [...folders].flatMap((folder) => new PendingFolder(context.files, folder).list()) : [];
  const keyOf = ({ target, goldenDigest, receivedDigest }: Pending): string =>
    [target, goldenDigest, receivedDigest].join();
  const same = groupBy(notes, keyOf);
  return (entry) => same.get(keyOf(entry))?.filter(({ folder }) => folder !== entry.folder) ?? [];
}

/** Makes received output, or some causes of it, the golden. It takes the entries as they were shown, and looks for no newer ones. */
export function acceptChosen(context: Context, { covered, partial, held, unseen }: ChosenPending): AcceptResult {
  const refused = unseen.map((entry) => ({ name: nameOf(entry), reason: UNSEEN }));
  let broken = false;
  const succeeds = (entry: Pending, write: () => string | undefined): boolean => {
    const obstacle = attempt(write);
    if (obstacle === undefined) return true;
    broken ||= isRenderLoopError(obstacle);
    const reason = isRenderLoopError(obstacle) ? obstacle.message.replace(/\.$/, '') : obstacle;
    refused.push({ name: nameOf(entry), reason });
    return false;
  };
  const accepted = covered.filter((entry) => succeeds(entry, () => promote(context, entry)));
  const copiesOf = copiesFinder(
    context,
    partial.map(({ entry }) => entry),
  );
  const applied = partial.filter(({ entry, keys }) =>
    succeeds(entry, () => promoteCauses(context, entry, { keys, copies: copiesOf(entry) })),
  );
  orWarn(context, () => recordSettled(context.files, [...accepted.map((entry) => ({ entry })), ...applied]));
  if (accepted.length > 0) forgetFailures(context, accepted);
  return {
    accepted: accepted.map(nameOf),
    partial: applied.map(({ entry }) => nameOf(entry)),
    held: held.map(nameOf),
    refused,
    broken,
  };
}

export function accept(context: Context, choice: PendingChoice): AcceptResult {
  // Only a partial accept writes notes again.
  return acceptChosen(context, choosePending(context, choice, choice.partial ? undefined : causesOnly));
}
