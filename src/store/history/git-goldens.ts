/** The config and the files of the golden folder that differ from a git revision, committed or not. */
import { join, relative, resolve } from 'node:path';
import { RenderLoopError, attempt, isRenderLoopError } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import { projectPath } from '../../config/project.js';
import { fs } from '../../system/files.js';
import { Repository } from '../../system/repository.js';
import { committedFiles, readObjects } from './committed-files.js';
import { forkPoint } from './fork-point.js';
import { type WorkingFile, elsewhereError, realName, workingFiles } from './working-files.js';

/** One git process reads this many files. */
const BATCH = 16;

/** A file's two versions, each read when it is asked for. `path` starts at the project root. */
export interface Versions {
  path: string;
  /** The revision does not have it. */
  isNew: boolean;
  readonly before: Buffer | null;
  readonly after: Buffer | null;
}

interface Comparison {
  context: Context;
  repository: Repository;
  commit: string;
}

/** A file that the commit has, or the work tree, or both. */
interface Listed {
  path: string;
  /** Git's name, by which it picks its filters. */
  name: string;
  oldId?: string;
  now?: WorkingFile;
}

/** Both sides of an absolute path. Undefined when the repository does not hold it. */
function listPlace(comparison: Comparison, place: string): { listed: Listed[]; submodules: string[] } | undefined {
  const { context, repository, commit } = comparison;
  const { files, project } = context;
  const asNamed = repository.nameOf(resolve(fs.realpathSync.native(project.root), relative(project.root, place)));
  const start = fs.existsSync(place) ? realName(repository, place) : asNamed;
  if (start === undefined) return undefined;
  const { found, submodules } = workingFiles(files, repository, start);
  const old = committedFiles(repository, { commit, name: asNamed ?? start }, (path) =>
    realName(repository, join(place, path)),
  );
  const listed = [...new Set([...old.keys(), ...found.keys()])].map((path) => ({
    path: projectPath(project, join(place, path)),
    name: found.get(path)?.name ?? [start, path].filter(Boolean).join('/'),
    oldId: old.get(path),
    now: found.get(path),
  }));
  return { listed, submodules };
}

/** "No golden changed" must not come from looking in the wrong place. */
function listGoldens(comparison: Comparison): Listed[] {
  const { context, repository, commit } = comparison;
  const { goldenDir } = context.project;
  const place = listPlace(comparison, goldenDir);
  if (!place) throw elsewhereError(context.files, goldenDir);
  for (const name of place.submodules) {
    if (repository.entries(['diff', '--name-only', '--ignore-submodules=none', commit], name).length > 0)
      throw elsewhereError(context.files, join(repository.top, name));
  }
  if (place.submodules.length > 0 || place.listed.some(({ path }) => path !== projectPath(context.project, goldenDir)))
    return place.listed;
  throw new RenderLoopError(
    'NO_REFERENCE',
    `git sees no goldens in ${goldenDir}. Run this in the project's folder or use --golden-dir, and check that .gitignore lets them in.`,
  );
}

/** Git works out the ids that the index lacks, so line endings and LFS count as they would in a commit. */
function differing(repository: Repository, listed: Listed[]): Listed[] {
  const unsure = listed.filter(({ oldId, now }) => oldId && now && !now.id);
  const input = unsure.map(({ name }) => `./${name}\n`).join('');
  const ids = repository.lines(['hash-object', '--stdin-paths'], { input });
  const hashed = new Map(unsure.map((file, index) => [file, ids[index]]));
  return listed.filter((file) => !file.oldId || file.oldId !== (file.now?.id ?? hashed.get(file)));
}

/** The content of each file that has an id. */
function contents(
  repository: Repository,
  listed: Listed[],
  idOf: (file: Listed) => string | undefined,
): Map<Listed, Buffer> {
  const wanted = listed.filter(idOf).map((file) => ({ file, path: file.path, id: idOf(file)! }));
  const entries = readObjects(repository, wanted).map((bytes, index): [Listed, Buffer] => {
    const { file, id } = wanted[index]!;
    if (bytes.subarray(0, 23).toString() !== 'version https://git-lfs') return [file, bytes];
    // Git LFS stores a pointer; its filter gives the content. Without that, the file is still reported as changed.
    const filtered = attempt(() => repository.run(['cat-file', '--filters', `--path=${file.name}`, id]));
    return [file, isRenderLoopError(filtered) ? bytes : filtered];
  });
  return new Map(entries);
}

/** The content in the revision of the file at an index. Only the last batch stays in memory. */
function oldContents(repository: Repository, listed: Listed[]): (index: number) => Buffer | null {
  let batch = new Map<Listed, Buffer>();
  return (index) => {
    const file = listed[index]!;
    if (!file.oldId) return null;
    if (!batch.has(file)) batch = contents(repository, listed.slice(index, index + BATCH), ({ oldId }) => oldId);
    return batch.get(file)!;
  };
}

export function changedSince(context: Context, base: string): Versions[] {
  const { files, project, env } = context;
  const repository = new Repository(project.root, env);
  const comparison = { context, repository, commit: forkPoint(repository, base) };
  const listed = [...listGoldens(comparison), ...(listPlace(comparison, project.configPath)?.listed ?? [])];
  const byPath = new Map(listed.map((file) => [file.path, file]));
  const sorted = [...byPath.keys()].sort().map((path) => byPath.get(path)!);
  const changed = differing(repository, sorted);
  const before = oldContents(repository, changed);
  const leftOut = contents(repository, changed, ({ now }) => (now?.onlyInIndex ? now.id : undefined));
  return changed.map((file, index) => ({
    path: file.path,
    isNew: !file.oldId,
    get before(): Buffer | null {
      return before(index);
    },
    get after(): Buffer | null {
      return leftOut.get(file) ?? files.read(resolve(project.root, file.path));
    },
  }));
}
