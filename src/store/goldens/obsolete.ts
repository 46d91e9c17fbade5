/** Finds goldens that nothing uses. Each needs positive proof: a golden is never obsolete for want of having run. */
import { dirname, join, resolve } from 'node:path';
import { digest } from '../../base/digest.js';
import { baseName, kindOfFile } from '../../check/kinds/all.js';
import { TEST_FOLDER, testFolder } from '../../check/names.js';
import type { Outcome } from '../../check/outcome.js';
import { CONFIG_FILE } from '../../config/config-file.js';
import type { Context } from '../../config/context.js';
import { type Project, projectPath } from '../../config/project.js';
import { type Files, fs } from '../../system/files.js';
import { git } from '../../system/git.js';
import { noteBorrowed, readBorrowed } from './borrowed.js';

/** A golden that no test claimed, with the digest of its test file: once that changes, the proof is gone. */
export interface Unclaimed {
  golden: string;
  testFile: string;
  testDigest: string | null;
}

/** A project with the means to read its files. */
type ProjectFiles = Pick<Context, 'files' | 'project'>;

/** A test file in which every test ran and passed. */
export interface CompleteFile {
  /** Absolute. */
  path: string;
  project: string;
}

/** Whether a check could have written a file. */
function isOurs(files: Files, path: string): boolean {
  const kind = kindOfFile(path);
  const bytes = kind && files.read(path);
  return bytes ? kind.isGolden(bytes) : false;
}

export function testDigest({ files, project }: ProjectFiles, testFile: string): string | null {
  const bytes = files.read(resolve(project.root, testFile));
  return bytes && digest(bytes);
}

/** One platform's screenshot claims those of the others, but not the HTML golden of the same name. */
function claimOf(golden: string): string {
  return `${baseName(golden).normalize('NFC').toLowerCase()} ${kindOfFile(golden)?.name}`;
}

/** The absolute folder of the goldens that are named after the tests of a file. */
export function goldenFolderOf(project: Project, file: CompleteFile): string {
  return join(project.goldenDir, testFolder(projectPath(project, file.path), file.project));
}

/** The goldens in the folder of a test file. Those of its projects are in folders of their own. */
function goldensOf({ files, project }: ProjectFiles, file: CompleteFile): Unclaimed[] {
  const testFile = projectPath(project, file.path);
  const folder = goldenFolderOf(project, file);
  const names = files.list(folder).filter((name) => !name.includes('/'));
  const proof = names.length > 0 ? testDigest({ files, project }, testFile) : null;
  // Results merged from elsewhere may speak of a file that this checkout lacks.
  if (proof === null) return [];
  return names.map((name) => ({ golden: projectPath(project, join(folder, name)), testFile, testDigest: proof }));
}

/** Of the test files that are not below the root, those that are really gone. */
function reallyGone(root: string, absent: string[]): Set<string> {
  if (absent.length === 0) return new Set();
  const paths = (args: string[], input?: string): string[] =>
    git(root, args, input)?.toString().split('\0').filter(Boolean) ?? [];
  // A compiled test is absent until the next build, and a sparse checkout leaves files out.
  const elsewhere = new Set([
    ...paths(['check-ignore', '-z', '--stdin'], absent.join('\0')),
    ...paths(['ls-files', '-z', '-t']).flatMap((line) => (line.startsWith('S ') ? line.slice(2) : [])),
  ]);
  // A project further down may keep its goldens in the same folder.
  const nested = paths(['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', `*/${CONFIG_FILE}`]);
  const inNested = (file: string): boolean => nested.some((config) => fs.existsSync(join(root, dirname(config), file)));
  return new Set(absent.filter((file) => !elsewhere.has(file) && !inNested(file)));
}

/** The goldens whose test file is gone from the disk. */
export function orphanedGoldens({ files, project }: ProjectFiles): Unclaimed[] {
  const { root, goldenDir } = project;
  // A golden folder outside the project may serve others too, whose test files are not below this root.
  if (!goldenDir.startsWith(join(root, '/'))) return [];
  const owned = files.list(goldenDir).flatMap((file) => {
    const testFile = TEST_FOLDER.exec(file)?.[0];
    // A name that had to be altered to be portable no longer tells which file it stood for.
    if (!testFile || /~[\da-f]{8}/.test(testFile)) return [];
    return { golden: projectPath(project, join(goldenDir, file)), testFile, testDigest: null };
  });
  const absent = [...new Set(owned.map(({ testFile }) => testFile))].filter(
    (file) => ![file, file.normalize('NFD')].some((spelling) => fs.existsSync(join(root, spelling))),
  );
  const gone = reallyGone(root, absent);
  return owned.filter(({ testFile }) => gone.has(testFile));
}

/** The files and folders that the links below a folder lead to. */
function linkTargets(files: Files, folder: string): string[] {
  const links = files.list(folder, 'links').map((link) => join(folder, link));
  return links.filter((link) => fs.existsSync(link)).map((link) => fs.realpathSync(link));
}

/** Of the candidates, our own files in the golden folder that no outcome, noted borrower or link claims. */
export function stillUnclaimed(
  { files, project }: ProjectFiles,
  candidates: Unclaimed[],
  outcomes: Outcome[] = [],
): Unclaimed[] {
  const claims = [...outcomes, ...readBorrowed(files, project)];
  const claimed = new Set(claims.flatMap(({ golden }) => (golden === null ? [] : claimOf(golden))));
  const unclaimed = candidates.filter(({ golden }) => {
    const path = resolve(project.root, golden);
    return !claimed.has(claimOf(golden)) && path.startsWith(join(project.goldenDir, '/')) && isOurs(files, path);
  });
  const linked = unclaimed.length > 0 ? linkTargets(files, project.goldenDir) : [];
  const isLinkedTo = (path: string): boolean => linked.some((target) => join(path, '/').startsWith(join(target, '/')));
  return unclaimed.filter(({ golden }) => !isLinkedTo(fs.realpathSync(resolve(project.root, golden))));
}

/** The goldens that a run shows to be obsolete. `outcomes` are those of every try. */
export function obsoleteAfterRun(context: ProjectFiles, complete: CompleteFile[], outcomes: Outcome[]): Unclaimed[] {
  const { files, project } = context;
  const seen = outcomes.flatMap(({ golden, name, test }) => {
    if (!golden || !test) return [];
    const inOtherFolder = /\.[cm]?[jt]sx?\//.test(name) && !name.startsWith(`${testFolder(test.file)}/`);
    return inOtherFolder ? { golden, by: test.file } : [];
  });
  noteBorrowed(files, project, { seen, ranWhole: complete.map(({ path }) => projectPath(project, path)) });
  const candidates = [...complete.flatMap((file) => goldensOf(context, file)), ...orphanedGoldens(context)];
  return stillUnclaimed(context, candidates, outcomes);
}
