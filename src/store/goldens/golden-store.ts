import { dirname, join } from 'node:path';
import { RenderLoopError, attempt } from '../../base/errors.js';
import type { GoldenStore } from '../../check/policy.js';
import { LOCAL_FOLDER, type Project, projectPath } from '../../config/project.js';
import { type Files, entriesOf, fs } from '../../system/files.js';
import { PendingFolder } from './pending.js';
import { ReplacedGoldens } from './replaced.js';

/** Two paths that differ only in case are one file on macOS and Windows. */
function refuseCaseTwin(files: Files, folder: string, file: string): void {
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
        `${files.display(path)} differs only in case from ${files.display(join(parent, twin))}, and many disks cannot hold ` +
          'both. Choose another name, or delete the old one if its test was renamed.',
      );
    }
    parent = path;
  }
}

/** The goldens in a folder, with their pending output in the project's local folder. */
export function goldenStore(files: Files, { root, goldenDir }: Pick<Project, 'root' | 'goldenDir'>): GoldenStore {
  const pathOf = (file: string): string => join(goldenDir, file);
  const locate = (file: string): string => projectPath({ root }, pathOf(file));
  const pending = new PendingFolder(files, join(root, LOCAL_FOLDER));
  const replaced = new ReplacedGoldens(files, join(root, LOCAL_FOLDER));
  return {
    locate,
    read: (file) => files.read(pathOf(file)),
    create(file, content) {
      refuseCaseTwin(files, goldenDir, file);
      return files.create(pathOf(file), content);
    },
    write: (file, content) => files.write(pathOf(file), content),
    remove: (file) => files.remove(pathOf(file)),
    filesBeside: (name) => entriesOf(dirname(pathOf(name))),
    keepPending: (outcome, received) => pending.keep(locate(received.file), outcome, received),
    keepReplaced: (received) => void attempt(() => replaced.keep(locate(received.file), received)),
    clearPending: (file, passed) => pending.clear(locate(file), passed),
  };
}
