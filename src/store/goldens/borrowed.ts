/**
 * An explicit name may point into the folder of another test file, or of a suite. Such a golden is noted with the file
 * that uses it, because a later run may leave that file out, and the golden would then look obsolete.
 */
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import type { Project } from '../../config/project.js';
import { type Files, fs } from '../../system/files.js';
import { parseStored } from '../stored-file.js';

export interface Borrowed {
  golden: string;
  /** The test file that uses it, from the project root. */
  by: string;
}

const FILE = 'borrowed.jsonl';
const FORMAT = {
  version: 1,
  schema: v.object({ borrowed: v.array(v.object({ golden: v.string(), by: v.string() })) }),
};

/** The notes whose test file is still there. */
export function readBorrowed(files: Files, { root, localDir }: Project): Borrowed[] {
  const path = join(localDir, FILE);
  const text = files.read(path)?.toString();
  if (text === undefined) return [];
  return parseStored(files, { path, text }, FORMAT).borrowed.filter(({ by }) => fs.existsSync(resolve(root, by)));
}

/** Adds what a run saw. The old notes of a test file that ran whole give way. */
export function noteBorrowed(
  files: Files,
  project: Project,
  { seen, ranWhole }: { seen: Borrowed[]; ranWhole: string[] },
): void {
  const known = readBorrowed(files, project);
  const all = [...known.filter(({ by }) => !ranWhole.includes(by)), ...seen];
  if (known.length + all.length === 0) return;
  const borrowed = [...new Map(all.map((entry) => [`${entry.by}\n${entry.golden}`, entry])).values()];
  files.makeIgnoredFolder(project.localDir);
  files.write(join(project.localDir, FILE), `${JSON.stringify({ version: FORMAT.version, borrowed })}\n`);
}
