/**
 * The file settled.jsonl: the causes that were accepted or rejected since the last run, a line for each command.
 * With them, the groups of any report since that run can be made again, so its ids and commands stay valid.
 */
import { join } from 'node:path';
import * as v from 'valibot';
import { groupBy } from '../../base/group-by.js';
import { parseJson } from '../../base/validate.js';
import { kindOfOutcome } from '../../check/kinds/all.js';
import { type Outcome, plainOutcome } from '../../check/outcome.js';
import type { Files } from '../../system/files.js';
import { OUTCOME, storedOutcome } from '../stored-outcome.js';
import type { Pending } from './pending.js';

export const SETTLED_FILE = 'settled.jsonl';
const VERSION = 1;
/** Runs with no reporter never end the file. */
const MAX_STEPS = 200;
const LINE = v.object({ version: v.literal(VERSION), step: v.number(), outcomes: v.array(OUTCOME) });

/** What one command settled. Of each outcome, only what its groups need is kept. */
export interface SettledStep {
  step: number;
  outcomes: Outcome[];
}

/** Some causes of a note. With no keys, all of them. */
export interface Settled {
  entry: Pending;
  keys?: string[];
}

function linesIn(files: Files, folder: string): string[] {
  return files.read(join(folder, SETTLED_FILE))?.toString().split('\n').filter(Boolean) ?? [];
}

/** The latest first. A line that cannot be read is left out, so a command that needs it is refused. */
export function readSettled(files: Files, folders: string[]): SettledStep[] {
  const lines = folders.flatMap((folder) => linesIn(files, folder).flatMap((line) => parseJson(LINE, line) ?? []));
  return [...groupBy(lines, ({ step }) => step)]
    .map(([step, same]) => ({ step, outcomes: same.flatMap(({ outcomes }) => outcomes) }))
    .sort((a, b) => b.step - a.step);
}

function remainsOf({ entry: { outcome }, keys }: Settled): object {
  const { kind, name, golden, status, reason, image, pending, stamp } = outcome;
  const causes = kindOfOutcome(outcome)
    .causes(outcome)
    .filter(({ key }) => keys?.includes(key) ?? true)
    .map((cause) => ({ ...cause, lines: undefined }));
  return storedOutcome({ ...plainOutcome({ kind, name, golden }, status), reason, image, pending, stamp, causes });
}

export function recordSettled(files: Files, settled: Settled[]): void {
  const step = Date.now();
  for (const [folder, own] of groupBy(settled, ({ entry }) => entry.folder)) {
    const line = JSON.stringify({ version: VERSION, step, outcomes: own.map(remainsOf) });
    files.write(join(folder, SETTLED_FILE), `${[...linesIn(files, folder), line].slice(-MAX_STEPS).join('\n')}\n`);
  }
}
