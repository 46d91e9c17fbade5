/** From the runs in local folders, the project's own or those downloaded from CI, to one report. */
import { join, resolve } from 'node:path';
import type { Outcome } from '../../check/outcome.js';
import { RenderLoopError } from '../../base/errors.js';
import { type Report, emptyReport, inNameOrder } from '../../format/report.js';
import { displayPath, fs, isFolder } from '../../system/files.js';
import { listPending } from '../goldens/pending.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import { RUN_FILE, type RunRecord, findingOf, readRunRecord, recordOf } from './run-record.js';

function asLocalFolder(folder: string): string[] {
  const found = [join(folder, LOCAL_FOLDER), folder].find((candidate) =>
    [RUN_FILE, 'pending'].some((entry) => fs.existsSync(join(candidate, entry))),
  );
  return found ? [resolve(found)] : [];
}

/** A folder named on the command line may be a local folder, hold one, or have one in each of its subfolders. */
export function localFoldersIn(folders: string[]): string[] {
  const all = folders.flatMap((folder) => {
    const exists = isFolder(folder);
    const found = asLocalFolder(folder);
    if (exists && found.length === 0)
      found.push(
        ...fs
          .readdirSync(folder)
          .sort()
          .flatMap((entry) => asLocalFolder(join(folder, entry))),
      );
    if (found.length > 0) return found;
    const problem = exists ? `${displayPath(folder)} holds no run` : `There is no folder ${displayPath(folder)}`;
    throw new RenderLoopError(
      'FILE_ACCESS',
      `${problem}. Name a ${LOCAL_FOLDER} folder, such as one downloaded from CI.`,
    );
  });
  return [...new Set(all)];
}

/**
 * The run in a folder, with what failed since in runs with no reporter.
 * A failure whose received output is gone (rejected, or never downloaded) is still a failure.
 */
function runIn(folder: string): RunRecord {
  const record = readRunRecord(folder);
  const pending = listPending(folder);
  if (!record && pending.length === 0) {
    throw new RenderLoopError(
      'NO_REFERENCE',
      `${displayPath(folder)} holds no run. Run the tests with render-loop/reporter first, or use --base REF.`,
    );
  }
  const newer = pending.filter(({ at }) => !record || at > record.endedAt).map(({ outcome }) => outcome);
  const outdated = new Set(newer.map(({ golden }) => golden));
  const waiting = new Set(pending.map(({ outcome }) => findingOf(outcome)));
  const recorded = (record?.outcomes ?? [])
    .filter(({ golden }) => !outdated.has(golden))
    .map((outcome) => (waiting.has(findingOf(outcome)) ? outcome : { ...outcome, pending: undefined }));
  return { ...(record ?? recordOf([])), outcomes: [...recorded, ...newer] };
}

/** Tests that find the same in one golden, and shards that share a test, tell of it once. */
export function reportOf(records: RunRecord[]): Report {
  const outcomes = new Map<string | number, Outcome>();
  for (const outcome of records.flatMap((record) => record.outcomes))
    outcomes.set(outcome.golden === null ? outcomes.size : findingOf(outcome), outcome);
  return {
    ...emptyReport(),
    outcomes: inNameOrder([...outcomes.values()]),
    passed: records.reduce((sum, { passed }) => sum + passed, 0),
    obsolete: [...new Set(records.flatMap(({ unclaimed }) => unclaimed.map(({ golden }) => golden)))].sort(),
  };
}

/** Such as `2/3`, for each shard that the others speak of and that is not among them. */
function missingShards(records: RunRecord[]): string[] {
  const shards = records.flatMap(({ shard }) => shard ?? []);
  const present = new Set(shards.map(({ index, count }) => `${index}/${count}`));
  return [...new Set(shards.map(({ count }) => count))]
    .flatMap((count) => Array.from({ length: count }, (_, index) => `${index + 1}/${count}`))
    .filter((shard) => !present.has(shard));
}

/** The runs in these folders as one report, and the folder that each outcome came from. */
export function mergeRuns(
  folders: string[],
  wantsAllShards: boolean,
): { report: Report; folderOf: Map<Outcome, string> } {
  const runs = folders.map(runIn);
  const folderOf = new Map(
    runs.flatMap(({ outcomes }, index) => outcomes.map((outcome) => [outcome, folders[index]!] as const)),
  );
  return { report: { ...reportOf(runs), missingShards: wantsAllShards ? missingShards(runs) : [] }, folderOf };
}
