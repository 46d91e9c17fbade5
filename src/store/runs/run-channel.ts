/** How outcomes travel from the matchers to the reporter. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { entriesOf, fs } from '../../system/files.js';
import type { Posted } from './posted.js';

export { CHANNEL, type Posted } from './posted.js';

/** Set by the reporter for its workers: a folder for this run's outcomes, outside the project. */
export const RUN_FOLDER_VARIABLE = 'RENDERLOOP_RUN_FOLDER';
/** Set by the reporter too: the working directory in which the runner started. */
export const START_FOLDER_VARIABLE = 'RENDERLOOP_START_FOLDER';
/** The attachment of a Playwright test whose checks were left out under `--ignore-snapshots`. */
export const IGNORED_MARK = '_renderLoopIgnored';

/** Jest has no channel for passing tests, so its outcomes go through files. */
export interface PostedInFile extends Posted {
  testPath: string;
  project: string;
  testName: string | null;
}

/** Each test file loads this module anew, and so appends to a file of its own. */
const OWN_FILE = randomUUID();

export function postToFile(folder: string, posted: PostedInFile): void {
  if (fs.existsSync(folder)) fs.appendFileSync(join(folder, OWN_FILE), `${JSON.stringify(posted)}\n`);
}

export function collectFromFiles(folder: string): PostedInFile[] {
  // The piece after the last newline is empty, or what a killed worker left half written.
  const lines = entriesOf(folder)
    .sort()
    .flatMap((file) => fs.readFileSync(join(folder, file), 'utf8').split('\n').slice(0, -1));
  return lines.map((line) => JSON.parse(line) as PostedInFile);
}
