import { dirname, join, resolve } from 'node:path';
import { type Outcome, causesOnly, findingKey, isFailure } from '../check/outcome.js';
import { type Context, orWarn } from '../config/context.js';
import { LOCAL_FOLDER, loadProject, projectPath } from '../config/project.js';
import type { Report } from '../format/report.js';
import { obsoleteAfterRun } from '../store/goldens/obsolete.js';
import { type Pending, PendingFolder, discardPending } from '../store/goldens/pending.js';
import { type CompleteFile, type ProjectFiles, goldenFoldersOf } from '../store/goldens/unused.js';
import { recordRun } from '../store/runs/last-run.js';
import type { Shard } from '../store/runs/run-record.js';
import { reportOf } from '../store/runs/run-report.js';
import { fs } from '../system/files.js';

/** What a test runner tells of one project in one run. */
export interface FinishedRun {
  root: string;
  /** The outcomes that count. */
  outcomes: Outcome[];
  /** Those of earlier tries, and failures that their test expected. They still claim their goldens. */
  setAside: Outcome[];
  /** The test files in which every test ran and passed. */
  complete: CompleteFile[];
  shard?: Shard;
}

/** What a test was meant to fail on, or got past on a later try, must not wait to be accepted. */
function setAsideNotes(notes: Pending[], { outcomes, setAside }: FinishedRun): Pending[] {
  const unwanted = new Set(setAside.filter(({ pending }) => pending).map(findingKey));
  for (const outcome of outcomes.filter(isFailure)) unwanted.delete(findingKey(outcome));
  return notes.filter(({ outcome }) => unwanted.has(findingKey(outcome)));
}

/** Every test of these files has passed, so a failure that is named after one was left by a test that is gone. */
function orphanedNotes(
  notes: Pending[],
  { files, project }: ProjectFiles,
  { complete, outcomes }: FinishedRun,
): Pending[] {
  const folders = new Set(complete.flatMap((file) => goldenFoldersOf({ files, project }, file)));
  const failed = new Set(outcomes.filter(isFailure).map(findingKey));
  return notes.filter(
    ({ target, outcome }) => folders.has(dirname(resolve(project.root, target))) && !failed.has(findingKey(outcome)),
  );
}

/** Saves a run for the command line, and answers its report. What cannot be saved is only warned of. */
export function finishRun(context: Context, run: FinishedRun): Report {
  const { files, env, warn } = context;
  const { root, outcomes, setAside, complete, shard } = run;
  const localDir = join(root, LOCAL_FOLDER);
  // Not the context's own: the matchers have told its warnings already.
  const project = orWarn(context, () => loadProject(files, { folder: root }));
  orWarn(context, () => {
    const notes = new PendingFolder(files, localDir).list(causesOnly);
    const stale = [...setAsideNotes(notes, run), ...(project ? orphanedNotes(notes, { files, project }, run) : [])];
    for (const note of stale) discardPending(files, note);
  });
  const obsolete =
    project &&
    orWarn(context, () => obsoleteAfterRun({ files, project, env, warn }, complete, [...outcomes, ...setAside]));
  const unclaimed = obsolete ?? [];

  // A shard with no checks leaves a record too, or a merge would miss it.
  if (outcomes.length + unclaimed.length > 0 || shard || fs.existsSync(localDir)) {
    const ranWhole = complete.map((file) => ({ file: projectPath({ root }, file.path), project: file.project }));
    orWarn(context, () => recordRun(context, root, { outcomes, unclaimed, shard, ranWhole }));
  }
  const notPassed = outcomes.filter(({ status }) => status !== 'passed');
  return reportOf([{ outcomes: notPassed, passed: outcomes.length - notPassed.length, unclaimed }]);
}
