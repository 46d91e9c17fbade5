import { basename, join } from 'node:path';
import { createAtomic, displayPath, ensureLocalFolder, fs, remove, writeAtomic } from '../system/files.js';
import { gitState } from './git-state.js';
import type { Picture } from './posted-answer.js';
import type { Params, SavedScreenshot } from './protocol.js';
import { DEFAULT_DIR } from './settings.js';

const FORMATS: Picture['format'][] = ['png', 'webp', 'jpeg'];

/** Writes the picture, its sidecar and the `latest` copy. Names come from the clock and the picture's own bytes. */
export function saveScreenshot(folder: string, { bytes, format }: Picture, params: Params): SavedScreenshot {
  // A folder that the user already had may hold files that git should see.
  if (basename(folder) === DEFAULT_DIR || !fs.existsSync(folder)) ensureLocalFolder(folder);
  const git = gitState(folder);
  for (let time = Date.now(); ; time++) {
    const timestamp = new Date(time).toISOString();
    const stem = timestamp.replace(/[:.]/g, '-');
    const file = `${stem}.${format}`;
    const sidecar = JSON.stringify({ timestamp, git, params, format, file }, null, 2) + '\n';
    if (!createAtomic(join(folder, `${stem}.json`), sidecar)) continue;

    const latest = join(folder, `latest.${format}`);
    writeAtomic(join(folder, file), bytes);
    writeAtomic(latest, bytes);
    // An older picture must not go on being read as the latest.
    for (const other of FORMATS) if (other !== format) remove(join(folder, `latest.${other}`));
    return { path: displayPath(join(folder, file)), latest: displayPath(latest), folder };
  }
}
