import { basename, dirname, join } from 'node:path';
import type { GoldenStore } from '../../check/policy.js';
import { RenderLoopError } from '../../base/errors.js';
import { createAtomic, displayPath, entriesOf, fs, readIfPresent, remove, writeAtomic } from '../../system/files.js';
import { clearPending, keepPending } from './pending.js';
import { projectPath } from '../../config/project.js';

/** Two paths that differ only in case are one file on macOS and Windows. */
function refuseCaseTwin(folder: string, file: string): void {
  let parent = folder;
  for (const segment of file.split('/')) {
    const path = join(parent, segment);
    const lower = segment.toLowerCase();
    const twin = fs.existsSync(path)
      ? undefined
      : entriesOf(parent).find((entry) => entry !== segment && entry.toLowerCase() === lower);
    if (twin) {
      throw new RenderLoopError(
        'NAME_CLASH',
        `${displayPath(path)} differs only in case from ${displayPath(join(parent, twin))}, and many disks cannot hold ` +
          'both. Choose another name, or delete the old one if its test was renamed.',
      );
    }
    parent = path;
  }
}

/** The goldens in a folder, with their pending output in the project's local folder. */
export function goldenStore({ root, goldenDir }: { root: string; goldenDir: string }): GoldenStore {
  const pathOf = (file: string): string => join(goldenDir, file);
  const locate = (file: string): string => projectPath({ root }, pathOf(file));
  return {
    locate,
    read: (file) => readIfPresent(pathOf(file)),
    create(file, content) {
      refuseCaseTwin(goldenDir, file);
      const path = pathOf(file);
      if (createAtomic(path, content)) return true;
      if (fs.existsSync(path)) return false;
      // The name is taken, yet there is nothing to read: the caller would try again without end.
      throw new RenderLoopError(
        'FILE_ACCESS',
        `Cannot write ${displayPath(path)}: it is a link to a file that does not exist. Mend or delete the link.`,
      );
    },
    write: (file, content) => writeAtomic(pathOf(file), content),
    remove: (file) => remove(pathOf(file)),
    siblings: (file) => entriesOf(dirname(pathOf(file))).filter((entry) => entry !== basename(file)),
    keepPending: (file, outcome, received) => keepPending(root, locate(file), outcome, received),
    clearPending: (file) => clearPending(root, locate(file)),
  };
}
