/** The goldens that one run of their test file shows to be unused. */
import { join } from 'node:path';
import { digest } from '../../base/digest.js';
import { groupBy } from '../../base/group-by.js';
import { kindOfFile } from '../../check/kinds/all.js';
import type { Outcome } from '../../check/outcome.js';
import type { Context } from '../../config/context.js';
import { projectPath } from '../../config/project.js';
import { doubtsOf } from './doubts.js';
import { impliedProject, testFoldersOf } from './test-roots.js';

/** A golden that no test claimed, with the digest of its test file: once that changes, the proof is gone. */
export interface Unclaimed {
  golden: string;
  testFile: string;
  /** Null if the test file is gone. */
  testDigest: string | null;
}

/** A project with the means to read its files. */
export type ProjectFiles = Pick<Context, 'files' | 'project'>;

/** A test file in which every test that the runner knew of ran and passed. */
export interface CompleteFile {
  /** Absolute. */
  path: string;
  project: string;
  /** The names of those tests, as a matcher sees them. */
  tests: string[];
}

const MATCHER_CALL = /toMatchGolden|toChangeOnlyWithin/;

/** The absolute folders that may hold the goldens named after the tests of a file. Its project's own comes first. */
export function goldenFoldersOf({ files, project }: ProjectFiles, file: CompleteFile): string[] {
  const folders = testFoldersOf(project.root, file, impliedProject(files, file.path));
  return folders.map((folder) => join(project.goldenDir, folder));
}

/** `outcomes` are those of this file in this project. */
function candidatesOf(context: ProjectFiles, file: CompleteFile, outcomes: Outcome[]): Unclaimed[] {
  const { files, project } = context;
  const folders = goldenFoldersOf(context, file);
  const used = folders.filter((folder) => outcomes.some(({ name }) => join(project.goldenDir, name, '..') === folder));
  // With goldens in two folders, a runner that starts elsewhere uses other ones.
  if (used.length > 1) return [];
  const folder = used[0] ?? folders[0]!;
  const entries = files.list(folder).filter((entry) => !entry.includes('/') && kindOfFile(entry));
  const bytes = entries.length > 0 ? files.read(file.path) : null;
  // Results merged from elsewhere may speak of a file that this checkout lacks.
  if (!bytes) return [];
  const source = bytes.toString();
  // Then the file was only type-checked or linted, or its outcomes went astray.
  if (outcomes.length === 0 && MATCHER_CALL.test(source)) return [];

  const isInDoubt = doubtsOf(source, file.tests, outcomes);
  const proof = { testFile: projectPath(project, file.path), testDigest: digest(bytes) };
  return entries
    .filter((entry) => !isInDoubt(entry))
    .map((entry) => ({ golden: projectPath(project, join(folder, entry)), ...proof }));
}

/** The goldens of these files that are obsolete unless an outcome claims them. */
export function unusedCandidates(context: ProjectFiles, complete: CompleteFile[], outcomes: Outcome[]): Unclaimed[] {
  const byFile = groupBy(outcomes, ({ test }) => JSON.stringify([test?.file, test?.project ?? '']));
  return complete.flatMap((file) => {
    const key = JSON.stringify([projectPath(context.project, file.path), file.project]);
    return candidatesOf(context, file, byFile.get(key) ?? []);
  });
}
