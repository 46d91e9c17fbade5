/** The files below a path that git tracks or would add, seen through links. */
import { dirname, join, posix, resolve } from 'node:path';
import { RenderLoopError } from '../../base/errors.js';
import { kindOfFile } from '../../check/kinds/all.js';
import { type Files, fs, isFolder } from '../../system/files.js';
import type { Repository } from '../../system/repository.js';
import { LINK_MODE } from './committed-files.js';

const SUBMODULE_MODE = '160000';

export interface WorkingFile {
  /** Git's name for the file itself, past any link. */
  name: string;
  /** The id of its content, where the index is sure of it. */
  id?: string;
  /** A sparse checkout left it out. */
  onlyInIndex?: boolean;
}

export interface WorkingFiles {
  /** By their path from where the listing began. */
  found: Map<string, WorkingFile>;
  /** Git's names of the submodules, whose files it does not list. */
  submodules: string[];
}

/** Git's name for where a path leads. Undefined when that is not in this repository, or in one inside it. */
export function realName(repository: Repository, path: string): string | undefined {
  if (!fs.existsSync(path)) return undefined;
  const real = fs.realpathSync.native(path);
  const name = repository.nameOf(real);
  if (!name) return name;
  for (let folder = dirname(real); folder !== repository.top; folder = dirname(folder)) {
    if (fs.existsSync(join(folder, '.git'))) return undefined;
  }
  return name;
}

export function elsewhereError(files: Files, path: string): RenderLoopError {
  const real = fs.existsSync(path) ? fs.realpathSync.native(path) : path;
  const subject = real === path ? files.display(path) : `${files.display(path)} leads to ${files.display(real)}, which`;
  return new RenderLoopError(
    'GIT',
    `${subject} is outside this repository or in a submodule, so git cannot tell here what changed in it. Run report --base in the repository that holds it, with --golden-dir.`,
  );
}

/** What git lists at or below one of its names. It follows no link. */
function listed(repository: Repository, start: string): (WorkingFile & { mode?: string })[] {
  const unsure = new Set(repository.entries(['ls-files', '--modified', '--others', '--exclude-standard'], start));
  const tracked = repository.entries(['ls-files', '--stage', '-v'], start).flatMap((entry) => {
    const [, tag, mode, id, name] = /^(\S) (\d+) (\w+) \d\t(.*)$/.exec(entry) ?? [];
    if (!name) return [];
    // Any tag but H is a conflict, or a file that git was told not to look at.
    const sure = !unsure.delete(name) && tag === 'H';
    const onlyInIndex = tag!.toUpperCase() === 'S' && !fs.existsSync(join(repository.top, name));
    return { name, mode, onlyInIndex, id: sure || onlyInIndex ? id : undefined };
  });
  return [...tracked, ...[...unsure].filter((name) => !name.includes('\n')).map((name) => ({ name }))];
}

/** Git's name for where a link leads. One that leaves the repository is refused if it could hold a golden. */
function follow(files: Files, repository: Repository, link: string): string | undefined {
  const name = realName(repository, link);
  if (name === undefined && (isFolder(link) || kindOfFile(link))) throw elsewhereError(files, link);
  return name;
}

export function workingFiles(files: Files, repository: Repository, start: string): WorkingFiles {
  const found = new Map<string, WorkingFile>();
  const submodules: string[] = [];
  const queue = [{ prefix: '', folder: start, above: [start] }];
  for (const { prefix, folder, above } of queue) {
    for (const { mode, ...file } of listed(repository, folder)) {
      const path = [prefix, posix.relative(`/${folder}`, `/${file.name}`)].filter(Boolean).join('/');
      const onDisk = resolve(repository.top, file.name);
      // That is how git lists a repository that was never added as a submodule.
      if (file.name.endsWith('/')) throw elsewhereError(files, onDisk);
      const stats = fs.existsSync(onDisk) ? fs.lstatSync(onDisk) : undefined;
      if (mode === SUBMODULE_MODE) submodules.push(file.name);
      else if (stats?.isFile() || (file.onlyInIndex && mode !== LINK_MODE)) found.set(path, file);

      const target = stats?.isSymbolicLink() ? follow(files, repository, onDisk) : undefined;
      if (target === undefined || above.includes(target)) continue;
      if (isFolder(onDisk)) queue.push({ prefix: path, folder: target, above: [...above, target] });
      else found.set(path, { name: target });
    }
  }
  return { found, submodules };
}
