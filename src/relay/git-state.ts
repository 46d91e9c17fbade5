import { git, gitCommit } from '../system/git.js';

/** Null stands for unknown: no repository, no commit yet, or no git. */
export interface GitState {
  commit: string | null;
  dirty: boolean | null;
}

export function gitState(folder: string): GitState {
  // A plain status locks the index, which would fail a commit that the developer makes at that moment.
  const status = git(folder, ['--no-optional-locks', 'status', '--porcelain', '--untracked-files=normal']);
  return { commit: gitCommit(folder), dirty: status === null ? null : status.length > 0 };
}
