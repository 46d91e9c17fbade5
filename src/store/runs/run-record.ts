/** The file .render-loop/last-run.jsonl: a head line, then one line for each outcome. */
import { join } from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../../base/validate.js';
import type { Outcome } from '../../check/outcome.js';
import type { Files } from '../../system/files.js';
import { type FileContext, withLock } from '../../system/lock.js';
import type { Unclaimed } from '../goldens/obsolete.js';
import { damagedError, parseStored } from '../stored-file.js';
import { OUTCOME, storedOutcome } from '../stored-outcome.js';

export const RUN_FILE = 'last-run.jsonl';

/** `index` starts at 1. */
export interface Shard {
  index: number;
  count: number;
}

/** What the last run found, besides the failures that pending notes tell. */
export interface RunRecord {
  /** Unix milliseconds. */
  endedAt: number;
  /** The short hash of the commit that was checked out. */
  commit?: string;
  passed: number;
  shard?: Shard;
  unclaimed: Unclaimed[];
  /** For each check that left a pending note, the path of its received output. */
  waiting: string[];
  /** The goldens that were written, and the failures that have no note. */
  outcomes: Outcome[];
}

const HEAD = {
  version: 1,
  schema: v.object({
    endedAt: v.number(),
    commit: v.optional(v.string()),
    passed: v.number(),
    outcomes: v.number(),
    shard: v.optional(v.object({ index: v.number(), count: v.number() })),
    unclaimed: v.array(v.object({ golden: v.string(), testFile: v.string(), testDigest: v.nullable(v.string()) })),
    waiting: v.optional(v.array(v.string()), () => []),
  }),
};

export function emptyRecord(): RunRecord {
  return { endedAt: Date.now(), passed: 0, unclaimed: [], waiting: [], outcomes: [] };
}

export function readRunRecord(files: Files, folder: string): RunRecord | null {
  const path = join(folder, RUN_FILE);
  const [text, ...lines] = files.read(path)?.toString().trimEnd().split('\n') ?? [];
  if (text === undefined) return null;
  const head = parseStored(files, { path, text }, HEAD);
  const outcomes = lines.flatMap((line) => parseJson(OUTCOME, line) ?? []);
  if (outcomes.length !== lines.length || lines.length !== head.outcomes) throw damagedError(files, path);
  return { ...head, outcomes };
}

/** The head counts the lines after it, so that a file cut at a line end cannot pass for a better run. */
function recordText(record: RunRecord): string {
  const head = { version: HEAD.version, ...record, outcomes: record.outcomes.length };
  return [head, ...record.outcomes.map(storedOutcome)].map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** Writes the record that `next` makes, if any, while no other process does. */
export function writeRunRecord(context: FileContext, folder: string, next: () => RunRecord | undefined): void {
  const path = join(folder, RUN_FILE);
  withLock(context, path, () => {
    const record = next();
    if (record) context.files.write(path, recordText(record));
  });
}
