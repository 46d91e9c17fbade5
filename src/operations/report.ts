import { RenderLoopError } from '../base/errors.js';
import { causesOnly } from '../check/outcome.js';
import type { Context } from '../config/context.js';
import type { IllustratedReport } from '../format/report.js';
import { gitReport } from '../store/history/git-report.js';
import { type LastRun, readLastRun } from '../store/runs/last-run.js';
import { localFolders } from '../store/runs/local-folders.js';
import { runContents, wholeOutcome } from '../store/runs/run-contents.js';
import { missingShards, reportOf } from '../store/runs/run-report.js';
import { gitCommit } from '../system/git.js';

export interface RunReportInput {
  /** Local folders, such as those downloaded from CI. Default: the project's own. */
  folders?: string[];
  /** They are shards, and all must be there. */
  merge?: boolean;
  /** A folder with no run is no error. */
  mayBeEmpty?: boolean;
}

export interface ReportInput extends RunReportInput {
  /** A git revision to compare the goldens with. Without one, the report tells of the last run. */
  base?: string;
  /** For the HTML form: diff pictures are drawn. */
  illustrated?: boolean;
}

function runIn(context: Context, folder: string, { mayBeEmpty }: RunReportInput): LastRun {
  const run = readLastRun(context, folder, causesOnly);
  if (run) return run;
  if (mayBeEmpty) return { outcomes: [], passed: 0, unclaimed: [] };
  throw new RenderLoopError(
    'NO_REFERENCE',
    `${context.files.display(folder)} holds no run. Run the tests with render-loop/reporter first, or use --base REF.`,
  );
}

/** What the checks found. */
export function runReport(context: Context, input: RunReportInput): IllustratedReport {
  const folders = localFolders(context, input.folders);
  const runs = folders.map((folder) => runIn(context, folder, input));
  const named = input.folders?.length ? folders.map((folder) => context.files.display(folder)) : undefined;
  const isMerged = input.merge === true || folders.length > 1;
  const folderOf = new Map(
    runs.flatMap(({ outcomes }, index) => outcomes.map((outcome) => [outcome, folders[index]!])),
  );
  const commits = [...new Set(runs.flatMap(({ commit }) => commit ?? []))];
  return {
    report: { ...reportOf(runs), folders: named, missingShards: isMerged ? missingShards(runs) : [] },
    time: Math.max(...runs.map(({ endedAt }) => endedAt ?? 0)) || Date.now(),
    // A download with no commit of its own may be of any.
    commit: commits.join(', ') || (named ? undefined : (gitCommit(context.root) ?? undefined)),
    limits: context.project.rules.limits,
    removed: [],
    wholeOf: (outcome) => wholeOutcome(context, folderOf.get(outcome)!, outcome),
    contentsOf: (outcome) => runContents(context, folderOf.get(outcome)!, outcome),
  };
}

/** What the checks found, or what the goldens say changed since a git revision. */
export async function report(context: Context, input: ReportInput): Promise<IllustratedReport> {
  const { base, illustrated = false } = input;
  return base === undefined ? runReport(context, input) : gitReport(context, { base, withPictures: illustrated });
}
