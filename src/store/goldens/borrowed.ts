/**
 * An explicit name may point into the folder of another test file. Such a golden is noted with the file that uses it,
 * because a later run may leave that file out, and the golden would then look obsolete.
 */
import { join, resolve } from 'node:path';
import { ensureLocalFolder, fs, readIfPresent, writeAtomic } from '../../system/files.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import { checkStored, having, isText, listOf, parseStored } from './stored-outcome.js';

export interface Borrowed {
  golden: string;
  /** The test file that uses it, from the project root. */
  by: string;
}

const FORMAT = { version: 1, test: having({ borrowed: listOf(having({ golden: isText, by: isText })) }) };
const pathIn = (root: string): string => join(root, LOCAL_FOLDER, 'borrowed.jsonl');

/** The notes whose test file is still there. */
export function readBorrowed(root: string): Borrowed[] {
  const path = pathIn(root);
  const text = readIfPresent(path)?.toString();
  if (text === undefined) return [];
  const stored = parseStored(text, path);
  checkStored(stored, path, FORMAT);
  return (stored as { borrowed: Borrowed[] }).borrowed.filter(({ by }) => fs.existsSync(resolve(root, by)));
}

/** Adds what a run saw. The old notes of a test file that ran whole give way. */
export function noteBorrowed(root: string, seen: Borrowed[], ranWhole: Set<string>): void {
  const known = readBorrowed(root);
  const all = [...known.filter(({ by }) => !ranWhole.has(by)), ...seen];
  if (known.length + all.length === 0) return;
  const borrowed = [...new Map(all.map((entry) => [`${entry.by}\n${entry.golden}`, entry])).values()];
  ensureLocalFolder(join(root, LOCAL_FOLDER));
  writeAtomic(pathIn(root), `${JSON.stringify({ version: FORMAT.version, borrowed })}\n`);
}
