/** Finds goldens that nothing uses. Each needs positive proof: a golden is never obsolete for want of having run. */
import { join, resolve } from 'node:path';
import { baseName, kindOfFile } from '../../check/kinds/all.js';
import { testFolder } from '../../check/names.js';
import type { Outcome } from '../../check/outcome.js';
import { projectPath } from '../../config/project.js';
import { type Files, fs } from '../../system/files.js';
import { noteBorrowed, readBorrowed } from './borrowed.js';
import { type ProjectContext, orphanedGoldens } from './orphans.js';
import { withoutOtherUsers } from './other-users.js';
import { type CompleteFile, type Unclaimed, unusedCandidates } from './unused.js';

export type { Unclaimed };

/** Whether a check could have written a file. */
function isOurs(files: Files, path: string): boolean {
  const kind = kindOfFile(path);
  const bytes = kind && files.read(path);
  return bytes ? kind.isGolden(bytes) : false;
}

/** One platform's screenshot claims those of the others, but not the HTML golden of the same name. */
function claimOf(golden: string): string {
  return `${baseName(golden).normalize('NFC').toLowerCase()} ${kindOfFile(golden)?.name}`;
}

/** The files and folders that the links below a folder lead to. */
function linkTargets(files: Files, folder: string): string[] {
  const links = files.list(folder, 'links').map((link) => join(folder, link));
  return links.filter((link) => fs.existsSync(link)).map((link) => fs.realpathSync(link));
}

/** Of the candidates, our own files in the golden folder that no outcome, link or other user claims. */
export function stillUnclaimed(
  context: ProjectContext,
  candidates: Unclaimed[],
  outcomes: Outcome[] = [],
): Unclaimed[] {
  const { files, project } = context;
  const claims = [...outcomes, ...readBorrowed(files, project)];
  const claimed = new Set(claims.flatMap(({ golden }) => (golden === null ? [] : claimOf(golden))));
  const unclaimed = candidates.filter(({ golden }) => {
    const path = resolve(project.root, golden);
    return !claimed.has(claimOf(golden)) && path.startsWith(join(project.goldenDir, '/')) && isOurs(files, path);
  });
  const linked = unclaimed.length > 0 ? linkTargets(files, project.goldenDir) : [];
  const isLinkedTo = (path: string): boolean => linked.some((target) => join(path, '/').startsWith(join(target, '/')));
  const unlinked = unclaimed.filter(({ golden }) => !isLinkedTo(fs.realpathSync(resolve(project.root, golden))));
  return withoutOtherUsers(context, unlinked);
}

/** The goldens that a run shows to be obsolete. `outcomes` are those of every try. */
export function obsoleteAfterRun(context: ProjectContext, complete: CompleteFile[], outcomes: Outcome[]): Unclaimed[] {
  const { files, project } = context;
  const seen = outcomes.flatMap(({ golden, name, test, suite }) => {
    if (!golden || !test) return [];
    const inOtherFolder = /\.[cm]?[jt]sx?\//.test(name) && !name.startsWith(`${testFolder(test.file)}/`);
    const inSuiteFolder = !suite && fs.existsSync(join(project.goldenDir, `${name.split('/')[0]}.json`));
    return inOtherFolder || inSuiteFolder ? { golden, by: test.file } : [];
  });
  noteBorrowed(files, project, { seen, ranWhole: complete.map(({ path }) => projectPath(project, path)) });
  const candidates = [...unusedCandidates(context, complete, outcomes), ...orphanedGoldens(context)];
  return stillUnclaimed(context, candidates, outcomes);
}
