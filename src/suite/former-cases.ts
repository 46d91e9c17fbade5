/** The goldens of cases that have left their manifest. A file that merely lies in a suite's folder proves nothing. */
import { join } from 'node:path';
import { attempt, isRenderLoopError } from '../base/errors.js';
import { baseName, kindOfFile } from '../check/kinds/all.js';
import { type Context, orWarn } from '../config/context.js';
import { projectPath } from '../config/project.js';
import { readSuiteLog } from '../store/goldens/suite-log.js';
import type { Unclaimed } from '../store/goldens/unused.js';
import { entriesOf, fs } from '../system/files.js';
import { Repository } from '../system/repository.js';
import { type Manifest, draftManifest, readManifest } from './manifest.js';

const comparable = (name: string): string => name.normalize('NFC').toLowerCase();

function namesOf({ cases }: Manifest): string[] {
  return cases.map(({ name }) => comparable(name));
}

/** Of some goldens, those that are as they were committed, in a commit whose manifest had their case. */
function provenByGit({ files, env }: Context, manifest: Manifest, goldens: string[]): string[] {
  const repository = new Repository(manifest.goldenDir, env);
  const nameOf = (file: string): string => repository.nameOf(fs.realpathSync.native(file)) ?? '';
  const namesAt = new Map<string, Set<string>>();
  return goldens.filter((golden) => {
    const name = nameOf(join(manifest.goldenDir, golden));
    const [commit] = name ? repository.lines(['rev-list', '-1', 'HEAD', '--', `:(literal)${name}`]) : [];
    if (!commit || repository.entries(['status', '--porcelain', '--ignored'], name).length > 0) return false;
    if (!namesAt.has(commit)) {
      const read = (): Manifest =>
        draftManifest(files, manifest.path, repository.run(['cat-file', 'blob', `${commit}:${nameOf(manifest.path)}`]));
      const earlier = attempt(read);
      namesAt.set(commit, new Set(isRenderLoopError(earlier) ? [] : namesOf(earlier)));
    }
    return namesAt.get(commit)!.has(comparable(baseName(golden)));
  });
}

/** The proof is this checkout's log of the suite, or git's history. */
export function goldensOfFormerCases(context: Context): Unclaimed[] {
  const { files, project } = context;
  const { goldenDir } = project;
  const paths = entriesOf(goldenDir).flatMap((entry) => (entry.endsWith('.json') ? join(goldenDir, entry) : []));
  const read = paths.map((path) => attempt(() => readManifest(files, path)));
  const manifests = read.filter((found): found is Manifest => !isRenderLoopError(found));
  const claimed = new Set(manifests.flatMap(namesOf));
  // A manifest may take any folder for its goldens, so one that cannot be read may have the case now.
  const unreadable = paths
    .filter((_, index) => isRenderLoopError(read[index]))
    .map((path) => files.read(path)?.toString() ?? '');

  return manifests.flatMap((manifest) => {
    const strays = files
      .list(join(goldenDir, manifest.name))
      .map((file) => `${manifest.name}/${file}`)
      .filter((golden) => kindOfFile(golden) && !claimed.has(comparable(baseName(golden))));
    if (strays.length === 0 || unreadable.some((text) => text.includes(manifest.name))) return [];
    const logged = new Set(orWarn(context, () => readSuiteLog(context, manifest.path).golden));
    const isLogged = (golden: string): boolean => logged.has(baseName(golden));
    const others = strays.filter((golden) => !isLogged(golden));
    const fromGit = others.length > 0 ? attempt(() => provenByGit(context, manifest, others)) : [];
    return [...strays.filter(isLogged), ...(isRenderLoopError(fromGit) ? [] : fromGit)].map((golden) => ({
      golden: projectPath(project, join(goldenDir, golden)),
      testFile: projectPath(project, manifest.path),
      testDigest: null,
    }));
  });
}
