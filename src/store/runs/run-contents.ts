/** The files behind the outcomes of a run, as far as they are still what its checks saw. */
import { resolve, sep } from 'node:path';
import type { Contents } from '../../check/golden-kind.js';
import { goldenDigest, kindOfFile } from '../../check/kinds/all.js';
import type { Outcome } from '../../check/outcome.js';
import { type Context, orWarn } from '../../config/context.js';
import { type Pending, PendingFolder } from '../goldens/pending.js';
import { ReplacedGoldens } from '../goldens/replaced.js';

/** A download may come from anyone's pull request, so its paths reach only goldens of this project. */
function readGolden({ files, project }: Context, golden: string): Buffer | undefined {
  const path = resolve(project.root, golden);
  const kind = kindOfFile(path);
  const isInside = [project.goldenDir, project.root].some((folder) => path.startsWith(folder + sep));
  const bytes = kind && isInside ? files.read(path) : null;
  return bytes ?? undefined;
}

/** Undefined if a later run has replaced it. */
function noteOf(waiting: PendingFolder, { pending, stamp }: Outcome): Pending | undefined {
  const note = pending && waiting.locate(pending.received) ? waiting.read(pending.received) : undefined;
  return note?.outcome.stamp?.digest === stamp?.digest ? note : undefined;
}

function pendingContents(context: Context, folder: string, outcome: Outcome): Contents {
  const { pending, golden } = outcome;
  const waiting = new PendingFolder(context.files, folder);
  const read = (path?: string): Buffer | undefined => {
    const file = path && waiting.locate(path);
    return (file && context.files.read(file)) || undefined;
  };
  const note = noteOf(waiting, outcome);
  if (!note) return {};
  const ifSeen = (bytes: Buffer | undefined, seen: string | null): Buffer | undefined =>
    bytes && goldenDigest(note.target, bytes) === seen ? bytes : undefined;
  return {
    before: read(pending!.before) ?? ifSeen(readGolden(context, golden ?? note.target), note.goldenDigest),
    after: ifSeen(read(pending!.received), note.receivedDigest),
    diffPicture: read(pending!.diff),
  };
}

function read(context: Context, folder: string, outcome: Outcome): Contents {
  const { status, golden } = outcome;
  if (outcome.pending) return pendingContents(context, folder, outcome);
  if (golden && status === 'updated') return new ReplacedGoldens(context.files, folder).read(golden);
  const written = golden && status === 'written' ? readGolden(context, golden) : undefined;
  return written && kindOfFile(golden!)!.isGolden(written) ? { after: written } : {};
}

/** `folder` is the local folder of the outcome's run. */
export function runContents(context: Context, folder: string, outcome: Outcome): Contents {
  return orWarn(context, () => read(context, folder, outcome)) ?? {};
}

/** Takes the changes and the diff from its note, for an outcome that was read without them. */
export function wholeOutcome({ files }: Context, folder: string, outcome: Outcome): Outcome {
  const stored = outcome.diff === '' ? noteOf(new PendingFolder(files, folder), outcome)?.outcome : undefined;
  return stored ? { ...outcome, changes: stored.changes, diff: stored.diff } : outcome;
}
