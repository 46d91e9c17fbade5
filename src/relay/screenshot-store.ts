import { basename, join, relative, sep } from 'node:path';
import { createAtomic, ensureLocalFolder, fs, remove, writeAtomic } from '../system/files.js';
import { gitState } from './git-state.js';
import type { Params, SavedScreenshot } from './protocol.js';
import { DEFAULT_DIR } from './settings.js';
import type { UploadedImage } from './upload.js';

const FORMATS: UploadedImage['format'][] = ['png', 'webp', 'jpeg'];

/** A path from the working directory when it is below it, with forward slashes. */
function displayPath(path: string, cwd: string): string {
  const near = relative(cwd, path);
  return (near.startsWith('..') ? path : near).split(sep).join('/');
}

/** Writes the picture, its sidecar and the `latest` copy. Names come from the clock and the picture's own bytes. */
export function saveScreenshot(
  { bytes, format }: UploadedImage,
  params: Params,
  { folder, cwd }: { folder: string; cwd: string },
): SavedScreenshot {
  // A folder that the user already had may hold files that git should see.
  if (basename(folder) === DEFAULT_DIR || !fs.existsSync(folder)) ensureLocalFolder(folder);
  const git = gitState(folder);
  for (let time = Date.now(); ; time++) {
    const timestamp = new Date(time).toISOString();
    const stem = timestamp.replace(/[:.]/g, '-');
    const file = `${stem}.${format}`;
    const sidecar = JSON.stringify({ timestamp, git, params, format, file }, null, 2) + '\n';
    // The sidecar reserves the name. If another capture has it, the next millisecond is tried.
    const reserved = createAtomic(join(folder, `${stem}.json`), sidecar);
    if (!reserved) continue;

    const latest = join(folder, `latest.${format}`);
    writeAtomic(join(folder, file), bytes);
    writeAtomic(latest, bytes);
    // An older picture must not go on being read as the latest.
    for (const other of FORMATS) {
      if (other !== format) remove(join(folder, `latest.${other}`));
    }
    return { path: displayPath(join(folder, file), cwd), latest: displayPath(latest, cwd), folder };
  }
}
