/**
 * Where the goldens of a test file may be. With no config, a golden lies below the folder in which the runner started
 * on the day that it was recorded, and Vitest adds a project's name only when it starts above that project.
 */
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { parseJson } from '../../base/validate.js';
import { kindOfFile } from '../../check/kinds/all.js';
import { testFolder } from '../../check/names.js';
import { GOLDEN_FOLDER, configuredRoot, loadProject } from '../../config/project.js';
import { type Files, entriesOf, fs, isFolder, relativePath } from '../../system/files.js';
import { isBelow, nearestWith, upwardFrom } from '../../system/folders.js';

const PACKAGE_FILE = 'package.json';
const PACKAGE = v.object({ name: v.pipe(v.string(), v.nonEmpty()) });
const VITEST_CONFIGS = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `${tool}.config.${extension}`),
);

export interface TestRoots {
  /** The project roots that have a golden folder, in the order in which to look. None is that of a config. */
  known: string[];
  /** The root for a test file that has no golden yet. */
  fresh: string;
  /** A config says that `fresh` is the root. */
  isConfigured: boolean;
  /** The folder of the package that the file belongs to. */
  packageFolder?: string;
}

function hasGoldens(root: string): boolean {
  return isFolder(join(root, GOLDEN_FOLDER));
}

/** The folder of a test file may also hold nothing but the folders of its projects. */
export function holdsGoldens(folder: string): boolean {
  return entriesOf(folder).some(kindOfFile);
}

/** The folders above a test file from which a runner could have run it, the nearest first. */
export function startFoldersOf({ cwd }: Files, file: string): string[] {
  const folders = upwardFrom(dirname(file));
  const repository = nearestWith(dirname(file), '.git');
  const isPackage = (folder: string): boolean =>
    fs.existsSync(join(folder, PACKAGE_FILE)) && !(repository && isBelow(folder, repository) && folder !== repository);
  const outermost = folders.findLastIndex((folder) => folder === cwd || folder === repository || isPackage(folder));
  return folders.slice(0, outermost + 1);
}

/** Whether the config in `configured` names the `golden` of another folder. A broken config is the check's to tell of. */
function isGoldenFolderOf(files: Files, configured: string, root: string): boolean {
  const project = attempt(() => loadProject(files, { folder: configured }));
  return isRenderLoopError(project) || project.goldenDir === join(root, GOLDEN_FOLDER);
}

/** `movedTo` is the working directory of the test itself, which may have left the runner's. */
export function testRootsOf(files: Files, file: string, movedTo: string): TestRoots {
  const { cwd } = files;
  const above = startFoldersOf(files, file);
  const known = [...new Set([movedTo, cwd, ...above])].filter(hasGoldens);
  const configured = configuredRoot(dirname(file));
  if (configured) {
    const others = known.filter((root) => root !== configured && !isGoldenFolderOf(files, configured, root));
    return { known: others, fresh: configured, isConfigured: true };
  }
  const packageFolder = above.find((folder) => fs.existsSync(join(folder, PACKAGE_FILE)));
  const usual = above.filter((folder) => folder === cwd || folder === packageFolder);
  const fresh = usual.find(hasGoldens) ?? (isBelow(cwd, file) ? cwd : (packageFolder ?? cwd));
  return { known, fresh, isConfigured: false, packageFolder };
}

/** What Vitest calls the project of a test file when its config gives no name. */
export function impliedProject(files: Files, file: string): string | undefined {
  const folder = nearestWith(dirname(file), PACKAGE_FILE, ...VITEST_CONFIGS);
  if (folder === undefined) return undefined;
  const text = attempt(() => files.read(join(folder, PACKAGE_FILE))?.toString().trimStart());
  return (typeof text === 'string' ? parseJson(PACKAGE, text)?.name : undefined) ?? basename(folder);
}

/** The folders, below the golden folder of a root, that stand for one test file in one project. Its own comes first. */
export function testFoldersOf(
  root: string,
  { path, project }: { path: string; project: string },
  implied: string | undefined,
): string[] {
  const projects = implied && [implied, ''].includes(project) ? new Set([project, implied, '']) : [project];
  return [...projects].map((name) => testFolder(relativePath(root, path), name));
}
