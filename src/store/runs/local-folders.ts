import { join } from 'node:path';
import { RenderLoopError } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import { LOCAL_FOLDER } from '../../config/project.js';
import { type Files, entriesOf, fs, isFolder } from '../../system/files.js';
import { RUN_FILE } from './run-record.js';

function asLocalFolder(folder: string): string[] {
  const holdsRun = (candidate: string): boolean =>
    [RUN_FILE, 'pending'].some((entry) => fs.existsSync(join(candidate, entry)));
  const found = [join(folder, LOCAL_FOLDER), folder].find(holdsRun);
  return found ? [found] : [];
}

/** A folder that the user names may be a local folder, hold one, or have one in each of its subfolders. */
function localFoldersIn(files: Files, folder: string): string[] {
  const direct = asLocalFolder(folder);
  if (direct.length > 0) return direct;
  const below = entriesOf(folder)
    .sort()
    .flatMap((entry) => asLocalFolder(join(folder, entry)));
  if (below.length > 0) return below;
  const shown = files.display(folder);
  const problem = isFolder(folder) ? `${shown} holds no run` : `There is no folder ${shown}`;
  throw new RenderLoopError(
    'FILE_ACCESS',
    `${problem}. Name a ${LOCAL_FOLDER} folder, such as one downloaded from CI.`,
  );
}

/** The local folders that the user named, or else the project's own. */
export function localFolders(context: Context, named: string[] = []): string[] {
  if (named.length === 0) return [context.project.localDir];
  return [...new Set(named.flatMap((folder) => localFoldersIn(context.files, context.files.resolve(folder))))];
}
