/**
 * What failing checks received, kept under .render-loop/pending until it is accepted, rejected or outdated by a pass.
 * While it waits, the note beside it is the one record of that failure.
 */
import { join } from 'node:path';
import * as v from 'valibot';
import { digest } from '../../base/digest.js';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { goldenDigest, kindOfFile, withoutExtension } from '../../check/kinds/all.js';
import { HTML } from '../../check/kinds/html.js';
import { type Origin, type Outcome, refusedOutcome, testKey } from '../../check/outcome.js';
import type { ReceivedOutput } from '../../check/policy.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import { imageFormat } from '../../image/image-bytes.js';
import { type Files, fs, modifiedAt } from '../../system/files.js';
import { type StoredFormat, parseStored } from '../stored-file.js';
import { OUTCOME, storedOutcome } from '../stored-outcome.js';

/** Not `.json`: writing one would make Jest's watch mode run again. */
const NOTE_SUFFIX = '.outcome';
const PREFIX = `${LOCAL_FOLDER}/pending/`;
const STAMP_LENGTH = 16;
const CLEARED_FOLDER = 'cleared';
/** The golden as its check read it, once some causes have been applied to it. */
export const BASE_SUFFIX = '.base';
const OTHER_SUFFIXES = ['', BASE_SUFFIX, '.diff.png', '.before.png', '.before.webp', '.before.jpeg'];

interface Note {
  /** When the check ran, in Unix milliseconds. */
  at: number;
  /** Where the content goes when accepted, from the project root. */
  target: string;
  /** The digest of the golden that the outcome tells of, or null if there is none. */
  goldenDigest: string | null;
  /** The digest of the received file, so that only what the outcome describes can be accepted. */
  receivedDigest: string;
  blank?: boolean;
  /** The causes that the golden has taken since, and the digest that it had before them. */
  applied?: { keys: string[]; baseDigest: string };
  outcome: Outcome;
}

export interface Pending extends Note {
  /** The absolute path of the received file. */
  path: string;
  /** The local folder that it waits in. */
  folder: string;
  /** The note cannot be read. It still stands for a failure, whose reason says why. */
  unreadable?: boolean;
}

export type Shorten = (outcome: Outcome) => Outcome;

const FORMAT: StoredFormat<Note> = {
  version: 1,
  schema: v.object({
    at: v.number(),
    target: v.string(),
    goldenDigest: v.nullable(v.string()),
    receivedDigest: v.string(),
    blank: v.optional(v.boolean()),
    applied: v.optional(v.object({ keys: v.array(v.string()), baseDigest: v.string() })),
    outcome: OUTCOME,
  }),
};

/** Where the output for a golden waits. Both paths start at the project root. */
export function receivedPath(target: string): string {
  return PREFIX + target.replace(/(^|\/)\.\.(?=\/)/g, '$1_up').replace(':', '');
}

/** A failure of which only the path of its received output is known. */
export function unknownFailure(received: string, reason: string): Outcome & { golden: string } {
  const golden = received.slice(PREFIX.length).replace(/(^|\/)_up(?=\/)/g, '$1..');
  return {
    ...refusedOutcome({ kind: (kindOfFile(golden) ?? HTML).name, name: withoutExtension(golden) }, reason),
    golden,
  };
}

/** The note, with an outcome that says which output it tells of. */
function stamped(note: Note): Note {
  const { at, target, receivedDigest, outcome } = note;
  const stamp = { at: Math.floor(at), digest: digest([at, target, receivedDigest].join(), STAMP_LENGTH) };
  return { ...note, outcome: { ...outcome, stamp } };
}

export function writeNote(files: Files, note: Note & Pick<Pending, 'path'>): void {
  const { at, target, goldenDigest, receivedDigest, blank, applied } = note;
  const outcome = storedOutcome(note.outcome);
  const stored = { version: FORMAT.version, at, target, goldenDigest, receivedDigest, blank, applied, outcome };
  files.write(note.path + NOTE_SUFFIX, `${JSON.stringify(stored)}\n`);
}

/** The pending output in one local folder: the project's own, or one downloaded from CI. */
export class PendingFolder {
  private readonly files: Files;
  private readonly folder: string;

  constructor(files: Files, folder: string) {
    this.files = files;
    this.folder = folder;
  }

  /** A file that an outcome names, although the folder may have been moved or renamed since. */
  locate(path: string): string | null {
    const inside = path.slice(LOCAL_FOLDER.length + 1);
    const staysInside = path.startsWith(`${LOCAL_FOLDER}/`) && !inside.split(/[/\\]/).includes('..');
    return staysInside ? join(this.folder, inside) : null;
  }

  /** Stores what a check received, and answers its outcome with the paths. */
  keep(target: string, outcome: Outcome, { content, before, diffPicture, blank }: ReceivedOutput): Outcome {
    const { files } = this;
    const received = receivedPath(target);
    const path = this.pathOf(received);
    const pending: Outcome['pending'] = { received };
    files.makeIgnoredFolder(this.folder);
    // An older note stays until the new one replaces it, so that a killed process leaves the failure known.
    for (const suffix of OTHER_SUFFIXES.slice(1)) files.remove(path + suffix);
    files.remove(this.markOf(received));
    files.write(path, content);
    if (before && diffPicture) {
      pending.before = `${received}.before.${imageFormat(before)}`;
      pending.diff = `${received}.diff.png`;
      files.write(this.pathOf(pending.before), before);
      files.write(this.pathOf(pending.diff), diffPicture);
    }
    const note = stamped({
      // The test may have faked the clock, but not the disk's.
      at: modifiedAt(path) ?? 0,
      target,
      goldenDigest: before && goldenDigest(target, before),
      receivedDigest: goldenDigest(target, content),
      blank,
      outcome: { ...outcome, pending },
    });
    writeNote(files, { ...note, path });
    return note.outcome;
  }

  /** Deletes what waits for a golden, if anything does. A test that `passed` leaves what another test received. */
  clear(target: string, passed: Origin = {}): void {
    const received = receivedPath(target);
    const path = this.pathOf(received);
    if (!fs.existsSync(path + NOTE_SUFFIX)) return;
    const failed = this.read(received)?.outcome ?? {};
    const tests = [testKey(passed), testKey(failed)];
    if (!tests.includes(undefined) && tests[0] !== tests[1]) return;
    this.files.write(this.markOf(received), '');
    discardPending(this.files, { path });
  }

  /** Whether output that once waited here went because its check passed. A file that was only deleted proves nothing. */
  wasCleared(received: string): boolean {
    return fs.existsSync(this.markOf(received));
  }

  /** For when a new run record no longer speaks of what was cleared. */
  forgetCleared(): void {
    this.files.remove(join(this.folder, CLEARED_FOLDER));
  }

  /** `shorten` spares memory. A note that is read through it must not be written again. */
  list(shorten?: Shorten): Pending[] {
    const notes = this.files.list(join(this.folder, 'pending')).filter((file) => file.endsWith(NOTE_SUFFIX));
    return notes.flatMap((file) => {
      const note = this.read(PREFIX + file.slice(0, -NOTE_SUFFIX.length));
      if (!note) return [];
      return shorten ? { ...note, outcome: shorten(note.outcome) } : note;
    });
  }

  private markOf(received: string): string {
    return join(this.folder, CLEARED_FOLDER, digest(received));
  }

  private pathOf(received: string): string {
    return join(this.folder, received.slice(LOCAL_FOLDER.length));
  }

  /** The note of the output at this path from the project root. */
  read(received: string): Pending | undefined {
    const place = { path: this.pathOf(received), folder: this.folder };
    const path = place.path + NOTE_SUFFIX;
    const note = attempt(() => {
      const text = this.files.read(path)?.toString();
      return text === undefined ? undefined : parseStored(this.files, { path, text }, FORMAT);
    });
    // A test that runs meanwhile may have cleared it.
    if (!isRenderLoopError(note)) return note && { ...stamped(note), ...place };
    const damaged = `The note ${this.files.display(path)} is damaged. Run its check again, or reject it.`;
    const outcome = unknownFailure(received, note.code === 'BAD_FILE' ? damaged : note.message);
    return {
      ...place,
      at: 0,
      target: outcome.golden,
      goldenDigest: null,
      receivedDigest: '',
      outcome,
      unreadable: true,
    };
  }
}

export function discardPending(files: Files, { path }: Pick<Pending, 'path'>): void {
  // The note goes first: a received file is never accepted without one.
  for (const suffix of [NOTE_SUFFIX, ...OTHER_SUFFIXES]) files.remove(path + suffix);
}
