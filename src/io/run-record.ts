/** What the last run found, kept in .render-loop/last-run.jsonl: a head line, then one line for each outcome. */
import { join } from 'node:path';
import { type Outcome, isFailure } from '../check/outcome.js';
import { RenderLoopError } from '../errors.js';
import { type Report, emptyReport } from '../format/report.js';
import { displayPath, ensureLocalFolder, fs, readIfPresent, writeAtomic } from './files.js';
import { badFile } from './json-file.js';
import { listPending } from './pending.js';
import { LOCAL_FOLDER } from './project.js';
import { checkOutcome, checkVersion } from './stored-outcome.js';

const VERSION = 1;
const FILE = 'last-run.jsonl';

/** A golden that no test claimed, with the digest of its test file: once that changes, the proof is gone. */
export interface Unclaimed {
  golden: string;
  testFile: string;
  testDigest: string | null;
}

export interface RunRecord {
  /** Unix milliseconds. */
  endedAt: number;
  passed: number;
  unclaimed: Unclaimed[];
  outcomes: Outcome[];
}

/** Keeps the outcomes that did not simply pass, and counts the others. */
export function recordOf(all: Outcome[], unclaimed: Unclaimed[] = []): RunRecord {
  const outcomes = all.filter(({ status }) => status !== 'passed');
  return { endedAt: Date.now(), passed: all.length - outcomes.length, unclaimed, outcomes };
}

export function writeRunRecord(root: string, { outcomes, ...head }: RunRecord): void {
  ensureLocalFolder(join(root, LOCAL_FOLDER));
  const lines = [{ version: VERSION, ...head }, ...outcomes].map((line) => `${JSON.stringify(line)}\n`);
  writeAtomic(join(root, LOCAL_FOLDER, FILE), lines.join(''));
}

export function readRunRecord(folder: string): RunRecord | null {
  const path = join(folder, FILE);
  const text = readIfPresent(path)?.toString();
  if (text === undefined) return null;
  const damaged = badFile(path, 'it is damaged. Delete it and run the tests again.');
  const [head, ...outcomes] = text
    .trimEnd()
    .split('\n')
    .map((line): unknown => {
      try {
        return JSON.parse(line);
      } catch {
        throw damaged;
      }
    });
  const record = { ...(head as RunRecord & { version: number }), outcomes: outcomes as Outcome[] };
  checkVersion(record.version, VERSION, path);
  if (!Array.isArray(record.unclaimed)) throw damaged;
  for (const outcome of outcomes) checkOutcome(outcome, path);
  return record;
}

/** A folder named on the command line may be a local folder, or hold one. */
export function localFolderIn(folder: string): string {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RenderLoopError(
      'FILE_ACCESS',
      `There is no folder ${displayPath(folder)}. Name a ${LOCAL_FOLDER} folder, such as one downloaded from CI.`,
    );
  }
  return fs.existsSync(join(folder, LOCAL_FOLDER)) ? join(folder, LOCAL_FOLDER) : folder;
}

/** The run in a folder, less what was accepted or rejected since, plus what failed since in runs with no reporter. */
function runIn(folder: string): RunRecord {
  const record = readRunRecord(folder);
  const pending = listPending(folder);
  if (!record && pending.length === 0) {
    throw new RenderLoopError(
      'NO_REFERENCE',
      `${displayPath(folder)} holds no run. Run the tests with render-loop/reporter first, or use --base REF.`,
    );
  }
  const ran = new Set(record?.outcomes.map((outcome) => outcome.pending?.received));
  const waiting = pending.filter(
    ({ outcome, at }) => !record || ran.has(outcome.pending?.received) || at > record.endedAt,
  );
  const outcomes = [
    ...(record?.outcomes.filter((outcome) => !outcome.pending) ?? []),
    ...waiting.map(({ outcome }) => outcome),
  ];
  return { ...(record ?? recordOf([])), outcomes };
}

/** Tests that share a golden, and shards that share a test, each tell of it once. */
export function reportOf(records: RunRecord[]): Report {
  const outcomes = new Map<string, Outcome>();
  for (const outcome of records.flatMap((record) => record.outcomes)) {
    const key =
      outcome.golden === null ? `${outcomes.size}` : `${outcome.golden} ${isFailure(outcome)} ${outcome.kind}`;
    outcomes.set(key, outcome);
  }
  return {
    ...emptyReport(),
    outcomes: [...outcomes.values()].sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name))),
    passed: records.reduce((sum, { passed }) => sum + passed, 0),
    obsolete: [...new Set(records.flatMap(({ unclaimed }) => unclaimed.map(({ golden }) => golden)))].sort(),
  };
}

/** The runs in these folders as one report, and the folder that each outcome came from. */
export function mergeRuns(folders: string[]): { report: Report; folderOf: Map<Outcome, string> } {
  const runs = folders.map(runIn);
  const folderOf = new Map(
    runs.flatMap(({ outcomes }, index) => outcomes.map((outcome) => [outcome, folders[index]!] as const)),
  );
  return { report: reportOf(runs), folderOf };
}
