/** Finds goldens that nothing uses. Each needs positive proof: a golden is never obsolete for want of having run. */
import { dirname, join, resolve } from 'node:path';
import { digest } from '../../base/digest.js';
import { TEST_FOLDER, baseName, testFolder } from '../../check/names.js';
import type { Outcome } from '../../check/outcome.js';
import { imageFormat } from '../../image/image-bytes.js';
import { noteBorrowed, readBorrowed } from './borrowed.js';
import { fs, listFiles, readIfPresent } from '../../system/files.js';
import { git } from '../../system/git.js';
import { CONFIG_FILE, type Project, projectPath } from '../../config/project.js';
import type { Unclaimed } from '../runs/run-record.js';

/** A test file in which every test ran and passed. */
export interface CompleteFile {
  /** Absolute. */
  path: string;
  project: string;
}

/** Whether we wrote a file: an image, or HTML that opens with our format line. */
function isOurs(path: string): boolean {
  const bytes = baseName(path) === path ? null : readIfPresent(path);
  return (
    bytes !== null &&
    (path.endsWith('.html') ? bytes.subarray(0, 64).includes('<!-- render-loop golden v') : imageFormat(bytes) !== null)
  );
}

export function testDigest(root: string, testFile: string): string | null {
  const bytes = readIfPresent(resolve(root, testFile));
  return bytes && digest(bytes);
}

/** One platform's screenshot claims those of the others, but not the HTML golden of the same name. */
function claimOf(golden: string): string {
  return `${baseName(golden).normalize('NFC').toLowerCase()} ${golden.endsWith('.html')}`;
}

/** The goldens in the folder of a test file. Those of its projects are in folders of their own. */
function goldensOf(project: Project, { path, project: name }: CompleteFile): Unclaimed[] {
  const testFile = projectPath(project, path);
  const folder = join(project.goldenDir, testFolder(testFile, name));
  const files = listFiles(folder).filter((file) => !file.includes('/'));
  const proof = files.length > 0 ? testDigest(project.root, testFile) : null;
  // Results merged from elsewhere may speak of a file that this checkout lacks.
  if (proof === null) return [];
  return files.map((file) => ({ golden: projectPath(project, join(folder, file)), testFile, testDigest: proof }));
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
export function orphanedGoldens(project: Project): Unclaimed[] {
  const { root, goldenDir } = project;
  // A golden folder outside the project may serve others too, whose test files are not below this root.
  if (!goldenDir.startsWith(join(root, '/'))) return [];
  const owned = listFiles(goldenDir).flatMap((file) => {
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

/** Of the candidates, our own files in the golden folder that neither these outcomes nor a noted borrower claim. */
export function stillUnclaimed(project: Project, candidates: Unclaimed[], outcomes: Outcome[] = []): Unclaimed[] {
  const claims = [...outcomes, ...readBorrowed(project.root)];
  const claimed = new Set(claims.flatMap(({ golden }) => (golden === null ? [] : claimOf(golden))));
  return candidates.filter(({ golden }) => {
    const path = resolve(project.root, golden);
    return !claimed.has(claimOf(golden)) && path.startsWith(join(project.goldenDir, '/')) && isOurs(path);
  });
}

/** The goldens that a run shows to be obsolete. `outcomes` are those of every try. */
export function obsoleteAfterRun(project: Project, complete: CompleteFile[], outcomes: Outcome[]): Unclaimed[] {
  const borrowed = outcomes.flatMap(({ golden, name, test }) =>
    golden && test && /\.[cm]?[jt]sx?\//.test(name) && !name.startsWith(`${testFolder(test.file)}/`)
      ? { golden, by: test.file }
      : [],
  );
  noteBorrowed(project.root, borrowed, new Set(complete.map(({ path }) => projectPath(project, path))));
  const candidates = [...complete.flatMap((file) => goldensOf(project, file)), ...orphanedGoldens(project)];
  return stillUnclaimed(project, candidates, outcomes);
}
