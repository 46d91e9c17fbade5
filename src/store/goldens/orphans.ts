/** The goldens whose test file was deleted. A file that is only absent proves nothing: it may be out of sight. */
import { basename, dirname, join } from 'node:path';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { groupBy } from '../../base/group-by.js';
import { TEST_FOLDER, testFolder } from '../../check/names.js';
import type { Context } from '../../config/context.js';
import { type Project, projectPath } from '../../config/project.js';
import { entriesOf, fs, isFolder, relativePath } from '../../system/files.js';
import { isBelow, nearestWith, upwardFrom } from '../../system/folders.js';
import { Repository } from '../../system/repository.js';
import type { Unclaimed } from './unused.js';

export type ProjectContext = Pick<Context, 'files' | 'project' | 'env' | 'warn'>;

const SUBMODULE_MODE = '160000';

/** Whether the disk says "no such file" of a path, with no link on the way, which might lead to a disk that is away. */
function isAbsent(root: string, path: string): boolean {
  try {
    const steps = upwardFrom(path).filter((step) => step !== root && isBelow(root, step));
    const found = steps.map((step) => fs.lstatSync(step, { throwIfNoEntry: false }));
    return !found[0] && !found.some((stats) => stats?.isSymbolicLink());
  } catch {
    return false;
  }
}

/**
 * A file beside it that differs only in case or extension, and has no goldens of its own. The test may be compiled
 * from that file, or was renamed and has not run since.
 */
function hasTwin(project: Project, path: string): boolean {
  const stemOf = (name: string): string =>
    name
      .normalize('NFC')
      .toLowerCase()
      .replace(/\.[^.]+$/, '');
  const folder = dirname(path);
  return entriesOf(folder)
    .filter((entry) => stemOf(entry) === stemOf(basename(path)))
    .map((entry) => join(project.goldenDir, testFolder(projectPath(project, join(folder, entry)))))
    .some((goldens) => !isFolder(goldens));
}

/** The folder where the file would be is there, and is not the empty one that stands for a submodule or a mount. */
function leftAGap(path: string): boolean {
  return entriesOf(dirname(path)).length > 0;
}

function split(output: Buffer): string[] {
  return output.toString().split('\0').filter(Boolean);
}

/** Of some absent files in one work tree, those that were deleted. Throws if git will not say. */
function deletedFrom(repository: Repository, paths: string[], hasOwnGoldens: boolean): string[] {
  const nameOf = (path: string): string => relativePath(repository.top, path);
  const index = split(repository.run(['ls-files', '-z', '-v', '--stage'])).map((line) => {
    const [tag, mode] = line.split(' ');
    return { tag, mode, name: line.slice(line.indexOf('\t') + 1) };
  });
  const submodules = index.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ name }) => `${name}/`);
  const inSight = paths.filter((path) => !submodules.some((folder) => nameOf(path).startsWith(folder)));
  const input = inSight.map((path) => `./${nameOf(path)}\0`).join('');
  // A compiled test is absent until the next build.
  const ignored = new Set(split(repository.run(['check-ignore', '-z', '--stdin'], { input, noneOn: 1 })));
  const tags = new Map(index.map(({ name, tag }) => [name, tag]));
  const hasCommits = repository.lines(['rev-parse', '--quiet', '--verify', 'HEAD'], { noneOn: 1 }).length > 0;
  const isInHistory = (revisions: string, name: string): boolean =>
    hasCommits && repository.lines(['rev-list', '-1', revisions, '--', `:(literal)${name}`]).length > 0;

  return inSight.filter((path) => {
    const name = nameOf(path);
    if (ignored.has(`./${name}`)) return false;
    // Any other tag is for a file that a sparse checkout leaves out, that git was told not to look at, or in a conflict.
    if (tags.has(name)) return tags.get(name) === 'H';
    if (isInHistory('HEAD', name)) return true;
    // The test may be on another branch, or newer than the commit at which its submodule is checked out.
    return hasOwnGoldens && leftAGap(path) && !isInHistory('--all', name);
  });
}

/** Of some absent files, those that were deleted. `root` has no link in it. */
function deletedAmong({ env, warn }: ProjectContext, root: string, absent: string[]): string[] {
  const ownTop = nearestWith(root, '.git');
  return [...groupBy(absent, (path) => nearestWith(dirname(path), '.git'))].flatMap(([top, paths]) => {
    if (top === undefined && !env.GIT_DIR) return paths.filter(leftAGap);
    const deleted = attempt(() => deletedFrom(new Repository(top ?? root, env), paths, top === ownTop));
    if (!isRenderLoopError(deleted)) return deleted;
    const reason = deleted.message.replace(/\s*\n\s*/g, ' ');
    warn(`The goldens of absent test files are kept, since git cannot say whether those were deleted: ${reason}`);
    return [];
  });
}

export function orphanedGoldens(context: ProjectContext): Unclaimed[] {
  const { files, project } = context;
  const { goldenDir } = project;
  if (!isFolder(goldenDir)) return [];
  const root = fs.realpathSync.native(project.root);
  // A golden folder outside the project may serve others too, whose test files are not below this root.
  if (!isBelow(project.root, goldenDir) || !isBelow(root, fs.realpathSync.native(goldenDir))) return [];
  const owned = files.list(goldenDir).flatMap((file) => {
    const testFile = TEST_FOLDER.exec(file)?.[0];
    // A name that had to be altered to be portable no longer tells which file it stood for.
    if (!testFile || /~[\da-f]{8}/.test(testFile)) return [];
    return { golden: projectPath(project, join(goldenDir, file)), testFile, testDigest: null };
  });
  const absent = [...new Set(owned.map(({ testFile }) => testFile))].filter(
    (file) =>
      [file, file.normalize('NFD')].every((spelling) => isAbsent(root, join(root, spelling))) &&
      !hasTwin(project, join(project.root, file)),
  );
  const deleted = new Set(
    deletedAmong(
      context,
      root,
      absent.map((file) => join(root, file)),
    ),
  );
  return owned.filter(({ testFile }) => deleted.has(join(root, testFile)));
}
