import { dirname, resolve } from 'node:path';
import { count } from '../../base/safe-text.js';
import { fs, remove } from '../../system/files.js';
import { orphanedGoldens, stillUnclaimed, testDigest } from '../../store/goldens/obsolete.js';
import { clearPending } from '../../store/goldens/pending.js';
import { loadProject } from '../../config/project.js';
import { amendRunRecord, readRunRecord } from '../../store/runs/run-record.js';
import type { Answer, Invocation } from '../invocation/invocation.js';

function removeWithEmptyFolders(path: string, top: string): void {
  remove(path);
  for (let folder = dirname(path); folder !== top && fs.readdirSync(folder).length === 0; folder = dirname(folder))
    remove(folder);
}

export function run(cli: Invocation): Answer {
  const { project } = cli;
  const record = readRunRecord(cli.localFolder);
  // The run's proof holds only while its test file, and the golden, are as they were.
  const unclaimed = (record?.unclaimed ?? []).filter(({ golden, testFile, testDigest: then }) => {
    const changedAt = fs.statSync(resolve(project.root, golden), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    return testDigest(project.root, testFile) === then && changedAt <= record!.endedAt;
  });
  // The tests write to the configured folder. Any other belongs to tests that are not below this root.
  const orphans = project.goldenDir === loadProject().goldenDir ? orphanedGoldens(project) : [];
  const obsolete = [...new Set(stillUnclaimed(project, [...unclaimed, ...orphans]).map(({ golden }) => golden))].sort();
  const deleted = cli.has('yes') ? obsolete : [];
  for (const golden of deleted) {
    removeWithEmptyFolders(resolve(project.root, golden), project.goldenDir);
    clearPending(project.root, golden);
  }
  amendRunRecord(cli.localFolder, { deleted });

  const none = record
    ? 'No obsolete goldens.'
    : 'No obsolete goldens are known. Run the tests with render-loop/reporter to find those of renamed tests.';
  const summary = cli.has('yes')
    ? `Deleted ${count(deleted.length, 'obsolete golden')}.`
    : `${count(obsolete.length, 'obsolete golden')}. Delete with: npx render-loop prune --yes`;
  return { json: { obsolete, deleted }, text: obsolete.length > 0 ? [...obsolete, summary] : [none] };
}
