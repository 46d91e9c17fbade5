import { RenderLoopError } from '../base/errors.js';
import { kindOfOutcome } from '../check/kinds/all.js';
import type { Outcome } from '../check/outcome.js';
import type { Context } from '../config/context.js';
import type { IllustratedReport, Pictures } from '../format/report.js';
import { PendingFolder } from '../store/goldens/pending.js';
import { gitReport } from '../store/history/git-report.js';
import { type LastRun, readLastRun } from '../store/runs/last-run.js';
import { localFolders } from '../store/runs/local-folders.js';
import { missingShards, reportOf } from '../store/runs/run-report.js';
import type { Files } from '../system/files.js';

export interface ReportInput {
  /** A git revision to compare the goldens with. Without one, the report tells of the last run. */
  base?: string;
  /** Local folders, such as those downloaded from CI. Default: the project's own. */
  folders?: string[];
  /** They are shards, and all must be there. */
  merge?: boolean;
  withPictures?: boolean;
}

function runIn(context: Context, folder: string): LastRun {
  const run = readLastRun(context, folder);
  if (run) return run;
  throw new RenderLoopError(
    'NO_REFERENCE',
    `${context.files.display(folder)} holds no run. Run the tests with render-loop/reporter first, or use --base REF.`,
  );
}

function picturesOf(files: Files, folder: string, outcome: Outcome): Pictures {
  const kind = kindOfOutcome(outcome);
  const read = (path: string | undefined): string | undefined => {
    const file = kind.picture && path && new PendingFolder(files, folder).locate(path);
    const bytes = file && files.read(file);
    return bytes ? kind.picture!(bytes) : undefined;
  };
  const { before, received, diff } = outcome.pending ?? {};
  return { before: read(before), after: read(received), changes: read(diff) };
}

/** What the checks found, or what the goldens say changed since a git revision. */
export async function report(context: Context, input: ReportInput): Promise<IllustratedReport> {
  const { base, merge = false, withPictures = false } = input;
  if (base !== undefined) return gitReport(context, { base, withPictures });

  const folders = localFolders(context, input.folders);
  const runs = folders.map((folder) => runIn(context, folder));
  const named = input.folders?.length ? folders.map((folder) => context.files.display(folder)) : undefined;
  const merged = {
    ...reportOf(runs),
    folders: named,
    missingShards: merge || folders.length > 1 ? missingShards(runs) : [],
  };
  const folderOf = new Map(
    runs.flatMap(({ outcomes }, index) => outcomes.map((outcome) => [outcome, folders[index]!])),
  );
  const pictures = merged.outcomes.map((outcome) =>
    withPictures ? picturesOf(context.files, folderOf.get(outcome)!, outcome) : {},
  );
  return { report: merged, pictures };
}
