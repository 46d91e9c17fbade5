/** A golden that its own test no longer uses may still serve another project or another test. */
import { dirname, join, resolve } from 'node:path';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { withoutExtension } from '../../check/kinds/all.js';
import { CONFIG_FILE } from '../../config/config-file.js';
import { loadProject } from '../../config/project.js';
import { fs, isFolder, relativePath } from '../../system/files.js';
import { Repository } from '../../system/repository.js';
import type { ProjectContext } from './orphans.js';
import type { Unclaimed } from './unused.js';

const PROJECT_FILES = [CONFIG_FILE, 'package.json'];

const NAME_ENDS = ["'", '"', '`', '.'];

/** For where git cannot search: the folders that hold a config or a package, and the names that a script spells out. */
function searchBelow(top: string, names: string[]): { folders: string[]; quoted: Set<string> } {
  const quoted = new Set<string>();
  const folders = [top];
  for (const folder of folders) {
    try {
      for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
        if (entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name)) folders.push(join(folder, entry.name));
        if (!entry.isFile() || !/\.[cm]?[jt]sx?$/.test(entry.name)) continue;
        const source = fs.readFileSync(join(folder, entry.name));
        for (const name of names) if (NAME_ENDS.some((end) => source.includes(name + end))) quoted.add(name);
      }
    } catch {
      // Tests cannot run from a folder that cannot be read.
    }
  }
  const isProject = (folder: string): boolean => PROJECT_FILES.some((name) => fs.existsSync(join(folder, name)));
  return { folders: folders.filter(isProject), quoted };
}

function projectFoldersIn(repository: Repository): string[] {
  const patterns = PROJECT_FILES.map((name) => `:(glob)**/${name}`);
  const listed = repository.run(['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...patterns]);
  const names = listed.toString().split('\0').filter(Boolean);
  return [...new Set(names.map((name) => dirname(join(repository.top, name))))];
}

/** Of some folders, the roots of other projects that keep their goldens in the same folder, or may do so. */
function sharersAmong({ files, project }: ProjectContext, folders: string[]): string[] {
  const real = (path: string): string => (isFolder(path) ? fs.realpathSync.native(path) : path);
  return folders.filter((folder) => {
    if (real(folder) === real(project.root)) return false;
    const other = attempt(() => loadProject(files, { folder }));
    return isRenderLoopError(other) || (other.root === folder && real(other.goldenDir) === real(project.goldenDir));
  });
}

/** Of some goldens' names, those that a script spells out, as in `{ golden: 'a.test.js/home' }`. */
function quotedNames(repository: Repository, names: string[]): Set<string> {
  const input = names.flatMap((name) => NAME_ENDS.map((end) => `${name}${end}\n`)).join('');
  const scripts = ['*.[jt]s', '*.[jt]sx', '*.[cm][jt]s'];
  const options = ['--untracked', '-F', '-h', '-o', '--no-color', '--no-line-number', '--no-column', '-f', '-'];
  const found = repository.lines(['grep', ...options, '--', ...scripts], { input, noneOn: 1 });
  return new Set(found.map((match) => match.slice(0, -1)));
}

export function withoutOtherUsers(context: ProjectContext, candidates: Unclaimed[]): Unclaimed[] {
  if (candidates.length === 0) return [];
  const { root, goldenDir } = context.project;
  const nameOf = ({ golden }: Unclaimed): string => withoutExtension(relativePath(goldenDir, resolve(root, golden)));
  const fromGit = attempt(() => {
    const repository = new Repository(root, context.env);
    return { folders: projectFoldersIn(repository), quoted: quotedNames(repository, candidates.map(nameOf)) };
  });
  const { folders, quoted } = isRenderLoopError(fromGit) ? searchBelow(root, candidates.map(nameOf)) : fromGit;
  const sharers = sharersAmong(context, folders);
  return candidates.filter(
    (entry) => !quoted.has(nameOf(entry)) && !sharers.some((other) => fs.existsSync(join(other, entry.testFile))),
  );
}
