import { basename, join } from 'node:path';
import { SCREENSHOT_FOLDER } from '../config/project.js';
import { type Files, fs } from '../system/files.js';
import { gitState } from './git-state.js';
import type { Params, SavedScreenshot } from './protocol.js';
import type { UploadedImage } from './upload.js';

const FORMATS: UploadedImage['format'][] = ['png', 'webp', 'jpeg'];

/** Writes the picture, its sidecar and the `latest` copy. Names come from the clock and the picture's own bytes. */
export function saveScreenshot(
  { bytes, format }: UploadedImage,
  params: Params,
  { folder, files }: { folder: string; files: Files },
): SavedScreenshot {
  // A folder that the user already had may hold files that git should see.
  if (basename(folder) === SCREENSHOT_FOLDER || !fs.existsSync(folder)) files.makeIgnoredFolder(folder);
  const git = gitState(folder);
  for (let time = Date.now(); ; time++) {
    const timestamp = new Date(time).toISOString();
    const stem = timestamp.replace(/[:.]/g, '-');
    const file = `${stem}.${format}`;
    const sidecar = JSON.stringify({ timestamp, git, params, format, file }, null, 2) + '\n';
    // The sidecar reserves the name. If another capture has it, the next millisecond is tried.
    const reserved = files.create(join(folder, `${stem}.json`), sidecar);
    if (!reserved) continue;

    const latest = join(folder, `latest.${format}`);
    files.write(join(folder, file), bytes);
    files.write(latest, bytes);
    // An older picture must not go on being read as the latest.
    for (const other of FORMATS) {
      if (other !== format) files.remove(join(folder, `latest.${other}`));
    }
    return { path: files.display(join(folder, file)), latest: files.display(latest), folder };
  }
}
