/** Finds goldens that nothing uses. Each needs positive proof: a golden is never obsolete for want of having run. */
import { join, resolve } from 'node:path';
import { digest } from '../check/digest.js';
import { baseName, testFolder } from '../check/names.js';
import type { Outcome } from '../check/outcome.js';
import { imageFormat } from '../image/image-bytes.js';
import { fs, listFiles, readIfPresent } from './files.js';
import { type Project, projectPath } from './project.js';
import type { Unclaimed } from './run-record.js';

/** A folder is taken for a test file's only when its name leaves no doubt. */
const TEST_FOLDER = /^(?:.*[./_-](?:test|spec|e2e)|(?:.*\/)?__tests__\/.*?)\.[cm]?[jt]sx?(?=\/)/;

/** A test file in which every test ran and passed. */
export interface CompleteFile {
  /** Absolute. */
  path: string;
  project: string;
}

/** Whether we wrote a file: an image, or HTML that opens with our format line. */
export function isOurs(path: string): boolean {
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

/** The goldens in the folders of complete test files that no call of the run asked for. */
export function unclaimedGoldens(project: Project, complete: CompleteFile[], outcomes: Outcome[]): Unclaimed[] {
  // One platform's screenshot claims those of the others, but not the HTML golden of the same name.
  const claimOf = (golden: string): string => `${baseName(golden).toLowerCase()} ${golden.endsWith('.html')}`;
  const claimed = new Set(outcomes.flatMap(({ golden }) => (golden === null ? [] : claimOf(golden))));
  return complete.flatMap(({ path, project: name }) => {
    const testFile = projectPath(project, path);
    const folder = join(project.goldenDir, testFolder(testFile, name));
    return listFiles(folder)
      .filter((file) => !file.includes('/'))
      .map((file) => projectPath(project, join(folder, file)))
      .filter((golden) => !claimed.has(claimOf(golden)) && isOurs(resolve(project.root, golden)))
      .map((golden) => ({ golden, testFile, testDigest: testDigest(project.root, testFile) }));
  });
}

/** The goldens whose test file is gone from the disk. */
export function orphanedGoldens(project: Project): Unclaimed[] {
  return listFiles(project.goldenDir).flatMap((file) => {
    const testFile = TEST_FOLDER.exec(file)?.[0];
    // A name that had to be altered to be portable no longer tells which file it stood for.
    if (!testFile || /~[\da-f]{8}/.test(testFile) || fs.existsSync(join(project.root, testFile))) return [];
    const path = join(project.goldenDir, file);
    return isOurs(path) ? { golden: projectPath(project, path), testFile, testDigest: null } : [];
  });
}
