import { spawnSync } from 'node:child_process';

const MAX_OUTPUT_BYTES = 1024 ** 3;

/** What git printed, or null when git is missing or failed. */
export function git(folder: string, args: string[], input?: string): Buffer | null {
  const result = spawnSync('git', args, { cwd: folder, input, maxBuffer: MAX_OUTPUT_BYTES });
  return result.status === 0 ? result.stdout : null;
}

/** The short hash of HEAD, or null outside a repository. */
export function gitCommit(folder: string): string | null {
  return git(folder, ['rev-parse', '--short', 'HEAD'])?.toString().trim() ?? null;
}
