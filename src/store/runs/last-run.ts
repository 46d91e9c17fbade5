/**
 * The state of the checks in a local folder. A failure is in one place: in its pending note while it has one, and
 * otherwise in the run record. No time is compared.
 */
import { join, resolve } from 'node:path';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { type Origin, type Outcome, causesOnly, findingKey, isFailure, testKey } from '../../check/outcome.js';
import type { Context } from '../../config/context.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import { fs } from '../../system/files.js';
import { gitCommit } from '../../system/git.js';
import type { FileContext } from '../../system/lock.js';
import {
  type Pending,
  PendingFolder,
  type Shorten,
  discardPending,
  receivedPath,
  unknownFailure,
} from '../goldens/pending.js';
import { isAcceptedAlready } from '../goldens/promote.js';
import { ReplacedGoldens } from '../goldens/replaced.js';
import { SETTLED_FILE } from '../goldens/settled.js';
import { RUN_FILE, type RunRecord, emptyRecord, readRunRecord, writeRunRecord } from './run-record.js';

const OUTPUT_GONE = 'This check failed, and its pending output is gone. Run it again.';

export interface LastRun
  extends Pick<RunRecord, 'passed' | 'shard' | 'unclaimed'>, Partial<Pick<RunRecord, 'endedAt' | 'commit'>> {
  /** Those that did not simply pass. */
  outcomes: Outcome[];
}

/** A test file or a manifest of which every check was made. `file` starts at the project root. */
export interface WholeFile {
  file: string;
  project?: string;
}

/** Whether the test file or manifest of an earlier failure is gone, or has run whole since. */
export function isOutlived(root: string, { test, suite }: Origin, ranWhole: WholeFile[]): boolean {
  const origins: WholeFile[] = [...(test ? [test] : []), ...(suite === undefined ? [] : [{ file: suite }])];
  return origins.some(
    ({ file, project = '' }) =>
      !fs.existsSync(resolve(root, file)) ||
      ranWhole.some((whole) => whole.file === file && (whole.project ?? '') === project),
  );
}

/** A run that has just ended. */
export interface EndedRun extends Pick<RunRecord, 'shard' | 'unclaimed'> {
  outcomes: Outcome[];
  ranWhole: WholeFile[];
}

/**
 * A test for the failures in a record that these notes take the place of: the same finding, or an older one that
 * waited for the same golden. The first release kept a copy of each note in the record.
 */
function supersededBy(notes: Pending[]): (recorded: Outcome) => boolean {
  const findings = new Set(notes.map(({ outcome }) => findingKey(outcome)));
  const goldens = new Set(notes.map(({ outcome }) => outcome.golden));
  return (recorded) => {
    const waited = recorded.pending !== undefined || recorded.rejected === true;
    return findings.has(findingKey(recorded)) || (waited && goldens.has(recorded.golden));
  };
}

function receivedPaths(notes: Pending[]): Set<string> {
  return new Set(notes.map(({ target }) => receivedPath(target)));
}

/** Null when the folder holds neither a record nor a note. */
export function readLastRun(context: Context, folder: string, shorten?: Shorten): LastRun | null {
  const pending = new PendingFolder(context.files, folder);
  const notes = pending.list(shorten);
  const found = readRunRecord(context.files, folder);
  if (!found && notes.length === 0) return null;
  const record = found ?? emptyRecord();

  const open = notes.filter((note) => !isAcceptedAlready(context, note));
  const noted = receivedPaths(notes);
  const gone = record.waiting.filter((received) => !noted.has(received));
  const lost = gone.filter((received) => !pending.wasCleared(received));
  const superseded = supersededBy(notes);
  // The first release named the test only in the record's copy of a note.
  const tests = new Map(record.outcomes.map((outcome) => [findingKey(outcome), outcome.test]));
  return {
    ...record,
    endedAt: found?.endedAt ?? notes.reduce((latest, { at }) => Math.max(latest, at), 0),
    passed: record.passed + (notes.length - open.length) + (gone.length - lost.length),
    outcomes: [
      ...record.outcomes
        .filter((outcome) => !superseded(outcome))
        .map((outcome) => ({ ...outcome, pending: undefined })),
      ...open.map(({ outcome }) => ({ test: tests.get(findingKey(outcome)), ...outcome })),
      ...lost.map((received) => unknownFailure(received, OUTPUT_GONE)),
    ],
  };
}

export type CheckIdentity = Origin & Pick<Outcome, 'name' | 'golden'>;

/** What tells one check from others across runs. Another test that passes on the same golden is another check. */
function checkKeys(outcome: CheckIdentity): string[] {
  const test = testKey(outcome);
  return [...(test ? [test] : []), ...(outcome.suite === undefined ? [] : [`case ${outcome.name}`])];
}

/** The failures of earlier runs that this one says nothing of, such as those that a filter left out. */
function carriedOver(root: string, earlier: Outcome[], run: Pick<EndedRun, 'outcomes' | 'ranWhole'>): Outcome[] {
  const checked = new Set(run.outcomes.flatMap(checkKeys));
  const rewritten = new Set(run.outcomes.filter(({ status }) => status === 'updated').map(({ golden }) => golden));
  return earlier.filter((outcome) => {
    const keys = checkKeys(outcome);
    if (!isFailure(outcome) || outcome.pending || outcome.rejected || keys.length === 0) return false;
    return (
      !isOutlived(root, outcome, run.ranWhole) &&
      !rewritten.has(outcome.golden) &&
      !keys.some((key) => checked.has(key))
    );
  });
}

/** Replaces the record of a project. */
export function recordRun(context: FileContext, root: string, run: EndedRun): void {
  const { files } = context;
  const folder = join(root, LOCAL_FOLDER);
  const commit = gitCommit(root) ?? undefined;
  files.makeIgnoredFolder(folder);
  writeRunRecord(context, folder, () => {
    // A new run is the cure for a record that cannot be read.
    const earlier = attempt(() => readRunRecord(files, folder)?.outcomes ?? []);
    const pending = new PendingFolder(files, folder);
    const failed = new Set(run.outcomes.filter(isFailure).map(findingKey));
    const noted = new Set<string>();
    for (const note of pending.list(causesOnly)) {
      const finding = findingKey(note.outcome);
      // Its test or case was deleted or renamed, so nothing else would ever end this failure.
      if (!failed.has(finding) && isOutlived(root, note.outcome, run.ranWhole)) discardPending(files, note);
      else noted.add(finding);
    }
    pending.forgetCleared();
    files.remove(join(folder, SETTLED_FILE));
    const updated = run.outcomes.flatMap(({ status, golden }) => (status === 'updated' && golden ? golden : []));
    new ReplacedGoldens(files, folder).keepOnly(updated);
    const record: RunRecord = { ...emptyRecord(), commit, shard: run.shard, unclaimed: run.unclaimed };
    for (const outcome of run.outcomes) {
      if (outcome.status === 'passed') record.passed++;
      else if (outcome.pending && noted.has(findingKey(outcome))) record.waiting.push(outcome.pending.received);
      else record.outcomes.push({ ...outcome, pending: undefined });
    }
    if (!isRenderLoopError(earlier)) record.outcomes = record.outcomes.concat(carriedOver(root, earlier, run));
    return record;
  });
}

/** Changes the record in a folder, if it has one. */
function amend(context: FileContext, folder: string, change: (record: RunRecord) => RunRecord | undefined): void {
  if (!fs.existsSync(join(folder, RUN_FILE))) return;
  writeRunRecord(context, folder, () => {
    const record = readRunRecord(context.files, folder);
    return record ? change(record) : undefined;
  });
}

function without(record: RunRecord, notes: Pending[]): RunRecord {
  const superseded = supersededBy(notes);
  const paths = receivedPaths(notes);
  return {
    ...record,
    waiting: record.waiting.filter((received) => !paths.has(received)),
    outcomes: record.outcomes.filter((outcome) => !superseded(outcome)),
  };
}

/** `record`, with the checks that `rest` lacks counted as passed. */
function passing(record: RunRecord, rest: RunRecord): RunRecord | undefined {
  const settled = record.waiting.length + record.outcomes.length - rest.waiting.length - rest.outcomes.length;
  return settled > 0 ? { ...rest, passed: record.passed + settled } : undefined;
}

/** Accepted checks now pass. */
export function recordAccepted(context: FileContext, folder: string, notes: Pending[]): void {
  amend(context, folder, (record) => passing(record, without(record, notes)));
}

/** So do the cases of a suite whose goldens were recorded again. */
export function recordRecorded(context: FileContext, folder: string, recorded: CheckIdentity[]): void {
  const keys = new Set(recorded.flatMap(checkKeys));
  const goldens = new Set(recorded.map(({ golden }) => golden));
  const isCured = (outcome: Outcome): boolean =>
    isFailure(outcome) &&
    ((outcome.kind !== 'scope' && goldens.has(outcome.golden)) || checkKeys(outcome).some((key) => keys.has(key)));
  amend(context, folder, (record) =>
    passing(record, { ...record, outcomes: record.outcomes.filter((outcome) => !isCured(outcome)) }),
  );
}

/**
 * Moves failures from their notes into the record, where they count until the next run. Call it before the notes go.
 * With `all`, the failures that the record carries end with the next run too.
 */
export function recordRejected(
  context: FileContext,
  folder: string,
  { notes, all }: { notes: Pending[]; all: boolean },
): void {
  if (notes.length === 0 && !(all && fs.existsSync(join(folder, RUN_FILE)))) return;
  const rejected = (outcome: Outcome): Outcome => ({ ...outcome, pending: undefined, rejected: true });
  writeRunRecord(context, folder, () => {
    const record = without(readRunRecord(context.files, folder) ?? emptyRecord(), notes);
    const others = record.outcomes.map((outcome) => (all && isFailure(outcome) ? rejected(outcome) : outcome));
    return { ...record, outcomes: [...others, ...notes.map(({ outcome }) => rejected(outcome))] };
  });
}

/** Deleted goldens are neither obsolete nor waiting. */
export function recordPruned(context: FileContext, folder: string, goldens: string[]): void {
  if (goldens.length === 0) return;
  const gone = new Set([...goldens, ...goldens.map(receivedPath)]);
  amend(context, folder, (record) => ({
    ...record,
    unclaimed: record.unclaimed.filter(({ golden }) => !gone.has(golden)),
    waiting: record.waiting.filter((received) => !gone.has(received)),
  }));
}
