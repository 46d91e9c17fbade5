/** The files of the golden folder that differ from a git revision, committed or not. */
import { resolve } from 'node:path';
import { RenderLoopError } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import { projectPath } from '../../config/project.js';
import { git } from '../../system/git.js';

/** A file's two versions. `path` starts at the project root. */
export interface Versions {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
}

/** Where the branch left `base`, as a pull request compares. What `base` gained since is not this branch's change. */
function forkPoint(root: string, base: string): string {
  if (!git(root, ['rev-parse', '--git-dir']))
    throw new RenderLoopError('GIT', `${root} is not in a git repository, or git is not installed.`);
  const commit = git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${base}^{commit}`])
    ?.toString()
    .trim();
  if (!commit)
    throw new RenderLoopError(
      'GIT',
      `git knows no revision ${JSON.stringify(base)}. Check the name; in CI, fetch it first (fetch-depth: 0).`,
    );
  return git(root, ['merge-base', commit, 'HEAD'])?.toString().trim() ?? commit;
}

/** Reads many old files through one process. */
function oldContents(root: string, commit: string, paths: string[]): (Buffer | null)[] {
  const output = git(root, ['cat-file', '--batch'], paths.map((path) => `${commit}:./${path}\n`).join(''));
  if (!output)
    throw new RenderLoopError('GIT', `git could not read the goldens of ${commit}. Fetch that commit and try again.`);
  let at = 0;
  return paths.map(() => {
    const lineEnd = output.indexOf('\n', at);
    const size = /^[\da-f]+ blob (\d+)$/.exec(output.toString('utf8', at, lineEnd))?.[1];
    at = lineEnd + 1 + (size === undefined ? 0 : Number(size) + 1);
    return size === undefined ? null : output.subarray(lineEnd + 1, at - 1);
  });
}

export function changedSince({ files, project: { root } }: Context, base: string, places: string[]): Versions[] {
  const commit = forkPoint(root, base);
  const names = (args: string[]): string[] => {
    const output = git(root, ['--literal-pathspecs', ...args, '-z', '--', ...places]);
    if (!output)
      throw new RenderLoopError(
        'GIT',
        `git could not list ${places.join(' and ')}. Check that they are inside the repository.`,
      );
    return output.toString().split('\0');
  };
  const top = resolve(root, git(root, ['rev-parse', '--show-cdup'])!.toString().trim());
  const listed = [
    ...names(['diff', '--name-only', '--no-renames', '--no-relative', commit]),
    ...names(['ls-files', '--others', '--exclude-standard', '--full-name']),
  ];
  const paths = [...new Set(listed)]
    .filter((name) => name && !name.includes('\n'))
    .map((name) => projectPath({ root }, resolve(top, name)))
    .sort();
  return oldContents(root, commit, paths).map((before, index) => {
    const path = paths[index]!;
    // Git LFS stores a pointer; its filter gives the content.
    const pointer = before?.subarray(0, 23).toString() === 'version https://git-lfs';
    return {
      path,
      before: (pointer && git(root, ['cat-file', '--filters', `${commit}:./${path}`])) || before,
      after: files.read(resolve(root, path)),
    };
  });
}
