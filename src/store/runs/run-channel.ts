/** How outcomes travel from the matchers to the reporter. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Outcome } from '../../check/outcome.js';
import { entriesOf, fs } from '../../system/files.js';

/** Set by the reporter for its workers: a folder for this run's outcomes, outside the project. */
export const RUN_FOLDER_VARIABLE = 'RENDERLOOP_RUN_FOLDER';
/** Set by the reporter too: the working directory in which the runner started. */
export const START_FOLDER_VARIABLE = 'RENDERLOOP_START_FOLDER';
/** The attachment of a Playwright test whose checks were left out under `--ignore-snapshots`. */
export const IGNORED_MARK = '_renderLoopIgnored';
/** The key in Vitest's task meta, and the name of Playwright's attachment. Its underscore hides it there. */
export const CHANNEL = '_renderLoop';

export interface Posted {
  outcome: Outcome;
  /** The project root, from where the runner started: shards may have run on other machines. */
  root: string;
  /** Which try at the test it belongs to. Only the last counts. */
  retry: number;
}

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
