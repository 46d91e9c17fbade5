import { dirname, resolve } from 'node:path';
import { digest } from '../base/digest.js';
import { type Context, orWarn } from '../config/context.js';
import { loadProject } from '../config/project.js';
import { type Unclaimed, stillUnclaimed } from '../store/goldens/obsolete.js';
import { orphanedGoldens } from '../store/goldens/orphans.js';
import { PendingFolder } from '../store/goldens/pending.js';
import { recordPruned } from '../store/runs/last-run.js';
import { type RunRecord, readRunRecord } from '../store/runs/run-record.js';
import { goldensOfFormerCases } from '../suite/former-cases.js';
import { entriesOf, modifiedAt } from '../system/files.js';

export interface PruneResult {
  obsolete: string[];
  deleted: string[];
  /** Without a run, the goldens of renamed tests are not known. */
  knowsRun: boolean;
}

/** A run's proof holds only while the test file, and the golden, are as they were. Orphans are looked for afresh. */
function stillProven({ files, project }: Context, { unclaimed, endedAt }: RunRecord): Unclaimed[] {
  return unclaimed.filter(({ golden, testFile, testDigest }) => {
    const source = testDigest === null ? null : files.read(resolve(project.root, testFile));
    const changedAt = modifiedAt(resolve(project.root, golden)) ?? Infinity;
    return source !== null && digest(source) === testDigest && changedAt <= endedAt;
  });
}

function deleteGolden({ files, project }: Context, golden: string): void {
  const path = resolve(project.root, golden);
  files.remove(path);
  let folder = dirname(path);
  while (folder !== project.goldenDir && entriesOf(folder).length === 0) {
    files.remove(folder);
    folder = dirname(folder);
  }
  new PendingFolder(files, project.localDir).clear(golden);
}

/** Finds the goldens that no test or case uses, and deletes them if asked to. */
export function prune(context: Context, input: { delete: boolean }): PruneResult {
  const { files, project } = context;
  const run = readRunRecord(files, project.localDir);
  // The tests write to the configured folder. Any other belongs to tests that are not below this root.
  const isConfigured = project.goldenDir === loadProject(files, { folder: project.root }).goldenDir;
  const candidates = [
    ...(run ? stillProven(context, run) : []),
    ...(isConfigured ? orphanedGoldens(context) : []),
    ...goldensOfFormerCases(context),
  ];
  const obsolete = [...new Set(stillUnclaimed(context, candidates).map(({ golden }) => golden))].sort();

  const deleted = input.delete ? obsolete : [];
  for (const golden of deleted) deleteGolden(context, golden);
  orWarn(context, () => recordPruned(context, project.localDir, deleted));
  return { obsolete, deleted, knowsRun: run !== null };
}
