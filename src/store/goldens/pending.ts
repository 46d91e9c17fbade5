/** What failing checks received, kept under .render-loop/pending until it is accepted, rejected or outdated by a pass. */
import { join, resolve } from 'node:path';
import { digest } from '../../base/digest.js';
import { baseName } from '../../check/names.js';
import type { Outcome } from '../../check/outcome.js';
import type { Received } from '../../check/policy.js';
import { imageFormat } from '../../image/image-bytes.js';
import {
  ensureLocalFolder,
  fs,
  listFiles,
  readIfPresent,
  readRequired,
  remove,
  writeAtomic,
} from '../../system/files.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import { checkStored, having, isNumber, isOutcome, isText, orNull, parseStored } from './stored-outcome.js';

const FORMAT = {
  version: 1,
  test: having({
    at: isNumber,
    target: isText,
    goldenDigest: orNull(isText),
    receivedDigest: isText,
    outcome: isOutcome,
  }),
};
/** Not `.json`: writing one would make Jest's watch mode run again. */
const NOTE = '.outcome';

/** The note beside a received file. */
export interface PendingNote {
  version: number;
  /** When the check ran, in Unix milliseconds. */
  at: number;
  /** Where the content goes when accepted, from the project root. */
  target: string;
  /** The digest of the golden that the check read, or null if there was none. */
  goldenDigest: string | null;
  /** The digest of the received file, so that only what the outcome describes can be accepted. */
  receivedDigest: string;
  blank?: boolean;
  outcome: Outcome;
}

export interface Pending extends PendingNote {
  /** The absolute path of the received file. */
  path: string;
  /** The local folder that it waits in. */
  folder: string;
}

/** Line endings do not count: a checkout on Windows holds the same golden. */
export function goldenDigest(target: string, bytes: Uint8Array | null): string | null {
  if (!bytes) return null;
  return digest(target.endsWith('.html') ? Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n') : bytes);
}

function pendingPath(target: string): string {
  return `${LOCAL_FOLDER}/pending/${target.replace(/(^|\/)\.\.(?=\/)/g, '$1_up').replace(':', '')}`;
}

function removeFiles(path: string): void {
  // The note goes first: a received file is never accepted without one.
  for (const suffix of [NOTE, '', '.diff.png', '.before.png', '.before.webp', '.before.jpeg']) remove(path + suffix);
}

export function clearPending(root: string, target: string): void {
  const path = resolve(root, pendingPath(target));
  if (fs.existsSync(path + NOTE)) removeFiles(path);
}

export function discard({ path }: Pending): void {
  removeFiles(path);
}

export function keepPending(
  root: string,
  target: string,
  outcome: Outcome,
  { content, before, diffPicture, blank }: Received,
): Outcome {
  const received = pendingPath(target);
  const pending: NonNullable<Outcome['pending']> = { received };
  ensureLocalFolder(join(root, LOCAL_FOLDER));
  clearPending(root, target);
  writeAtomic(resolve(root, received), content);
  if (before && diffPicture) {
    writeAtomic(resolve(root, (pending.before = `${received}.before.${imageFormat(before)}`)), before);
    writeAtomic(resolve(root, (pending.diff = `${received}.diff.png`)), diffPicture);
  }
  const note: PendingNote = {
    version: FORMAT.version,
    // The test may have faked the clock, but not the disk's.
    at: fs.statSync(resolve(root, received)).mtimeMs,
    target,
    goldenDigest: goldenDigest(target, before),
    receivedDigest: goldenDigest(target, Buffer.from(content))!,
    blank,
    outcome: { ...outcome, pending },
  };
  writeAtomic(resolve(root, received + NOTE), `${JSON.stringify(note)}\n`);
  return note.outcome;
}

/** A file that an outcome names, inside a local folder that may have been moved or renamed since. */
export function pendingFile(folder: string, path: string): string | null {
  const inside = path.slice(LOCAL_FOLDER.length + 1);
  return path.startsWith(`${LOCAL_FOLDER}/`) && !inside.split(/[/\\]/).includes('..') ? join(folder, inside) : null;
}

function readNote(path: string): PendingNote {
  const note = parseStored(readRequired(path).toString(), path);
  checkStored(note, path, FORMAT);
  return note as PendingNote;
}

/** All that waits in a local folder: the project's own, or one downloaded from CI. */
export function listPending(folder: string): Pending[] {
  const notes = listFiles(join(folder, 'pending')).filter((file) => file.endsWith(NOTE));
  return notes.map((file) => {
    const path = join(folder, 'pending', file);
    return { ...readNote(path), path: path.slice(0, -NOTE.length), folder };
  });
}

/** Whether a note may write there: inside one of the folders, and only what can be a golden. */
function isGoldenPath(path: string, folders: string[]): boolean {
  const folder = folders.find((candidate) => path.startsWith(join(candidate, '/')));
  return (
    folder !== undefined &&
    baseName(path) !== path &&
    !/[/\\](?:\.git|node_modules)[/\\]/i.test(path.slice(folder.length))
  );
}

/** Makes the received output the golden. Answers why not, if it must not. */
export function promote(pending: Pending, project: { root: string; goldenDir: string }): string | undefined {
  const target = resolve(project.root, pending.target);
  const golden = resolve(project.root, pending.outcome.golden ?? pending.target);
  // A download may come from anyone's pull request, so it gets no further than the golden folder.
  const own = pending.folder === join(project.root, LOCAL_FOLDER);
  const folders = own ? [project.goldenDir, project.root] : [project.goldenDir];
  if (baseName(target) !== baseName(golden) || ![target, golden].every((path) => isGoldenPath(path, folders)))
    return `${pending.target} is not in the golden folder. If goldens are kept there, name it with --golden-dir`;
  if (pending.blank) return 'the screenshot is blank. If that is meant, set allowBlank: true and run the test again';
  const content = readIfPresent(pending.path);
  if (!content || goldenDigest(target, content) !== pending.receivedDigest)
    return 'the received file is missing, or is not what the check saw. Run it again';
  const current = goldenDigest(target, readIfPresent(golden));
  if (current !== pending.goldenDigest && current !== pending.receivedDigest) {
    return 'the golden has changed since the check ran. Run it again';
  }
  writeAtomic(target, content);
  if (golden !== target) remove(golden);
  discard(pending);
  clearPending(project.root, pending.target);
  return undefined;
}
