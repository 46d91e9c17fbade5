/** What the last run found, kept in .render-loop/last-run.jsonl: a head line, then one line for each outcome. */
import { join } from 'node:path';
import type { Outcome } from '../../check/outcome.js';
import { ensureLocalFolder, readIfPresent, writeAtomic } from '../../system/files.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import {
  checkStored,
  damaged,
  having,
  isNumber,
  isOutcome,
  isText,
  listOf,
  optional,
  orNull,
  parseStored,
} from '../goldens/stored-outcome.js';

export const RUN_FILE = 'last-run.jsonl';

const HEAD = {
  version: 1,
  test: having({
    endedAt: isNumber,
    passed: isNumber,
    outcomes: isNumber,
    shard: optional(having({ index: isNumber, count: isNumber })),
    unclaimed: listOf(having({ golden: isText, testFile: isText, testDigest: orNull(isText) })),
  }),
};

/** A golden that no test claimed, with the digest of its test file: once that changes, the proof is gone. */
export interface Unclaimed {
  golden: string;
  testFile: string;
  testDigest: string | null;
}

/** `index` starts at 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface RunRecord {
  /** Unix milliseconds. */
  endedAt: number;
  passed: number;
  shard?: Shard;
  unclaimed: Unclaimed[];
  outcomes: Outcome[];
}

/** Keeps the outcomes that did not simply pass, and counts the others. */
export function recordOf(all: Outcome[], unclaimed: Unclaimed[] = []): RunRecord {
  const outcomes = all.filter(({ status }) => status !== 'passed');
  return { endedAt: Date.now(), passed: all.length - outcomes.length, unclaimed, outcomes };
}

/** The head counts the lines after it, so that a file cut at a line end cannot pass for a better run. */
function write(folder: string, record: RunRecord): void {
  const head = { version: HEAD.version, ...record, outcomes: record.outcomes.length };
  writeAtomic(join(folder, RUN_FILE), [head, ...record.outcomes].map((line) => `${JSON.stringify(line)}\n`).join(''));
}

export function writeRunRecord(root: string, record: RunRecord): void {
  ensureLocalFolder(join(root, LOCAL_FOLDER));
  write(join(root, LOCAL_FOLDER), record);
}

export function readRunRecord(folder: string): RunRecord | null {
  const path = join(folder, RUN_FILE);
  const text = readIfPresent(path)?.toString();
  if (text === undefined) return null;
  const [first, ...lines] = text.trimEnd().split('\n');
  const head = parseStored(first!, path) as Omit<RunRecord, 'outcomes'> & { outcomes: number };
  checkStored(head, path, HEAD);
  const outcomes = lines.map((line) => parseStored(line, path));
  if (outcomes.length !== head.outcomes || !outcomes.every(isOutcome)) throw damaged(path);
  return { ...head, outcomes: outcomes as Outcome[] };
}

/** Equal for two outcomes that found the same in the same golden, whichever test they came from. */
export function findingOf({ golden, kind, status, reason, diff, image }: Outcome): string {
  return JSON.stringify([golden, kind, status, reason, diff, image]);
}

/** Brings the run in a folder up to date with a command: accepted checks now pass, and deleted goldens are gone. */
export function amendRunRecord(
  folder: string,
  { accepted = [], deleted = [] }: { accepted?: Outcome[]; deleted?: string[] },
): void {
  const record = accepted.length + deleted.length > 0 ? readRunRecord(folder) : null;
  if (!record) return;
  const [settled, gone] = [new Set(accepted.map(findingOf)), new Set(deleted)];
  const outcomes = record.outcomes.filter((outcome) => !settled.has(findingOf(outcome)));
  const passed = record.passed + record.outcomes.length - outcomes.length;
  write(folder, { ...record, passed, outcomes, unclaimed: record.unclaimed.filter(({ golden }) => !gone.has(golden)) });
}
