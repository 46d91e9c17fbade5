import { RenderLoopError } from '../../base/errors.js';
import type { Repository } from '../../system/repository.js';

function commitOf(repository: Repository, revision: string): string | undefined {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  return repository.lines(args, { noneOn: 1 })[0];
}

/** The oldest commits of a shallow clone still name their parents, as a pull request's merge commit names its base. */
function isCutOffParent(repository: Repository, commit: string): boolean {
  return repository.lines(['rev-list', '--max-parents=0', 'HEAD']).some((oldest) => {
    const [header] = repository.run(['cat-file', 'commit', oldest]).toString().split('\n\n');
    return header!.split('\n').includes(`parent ${commit}`);
  });
}

/** Whether the history of one side is cut off after their shared commit, so that they may share a later one. */
function mayShareMore(repository: Repository, commit: string, shared: string): boolean {
  const times = (...args: string[]): number[] => repository.lines(['rev-list', '--timestamp', ...args]).map(parseFloat);
  const [sharedAt] = times('--max-count=1', shared);
  return times('--max-parents=0', `${commit}...HEAD`).some((cutAt) => cutAt >= sharedAt!);
}

/** Where the branch left `base`, as a pull request compares. What `base` gained since is not this branch's change. */
export function forkPoint(repository: Repository, base: string): string {
  const commit = commitOf(repository, base);
  if (!commit)
    throw new RenderLoopError(
      'GIT',
      `git knows no revision ${JSON.stringify(base)}. Check the name; in CI, fetch it first (fetch-depth: 0).`,
    );
  const head = commitOf(repository, 'HEAD');
  if (!head) return commit;
  const [shared] = repository.lines(['merge-base', commit, head], { noneOn: 1 });
  if (shared === commit || shared === head) return shared;
  if (repository.lines(['rev-parse', '--is-shallow-repository'])[0] !== 'true') return shared ?? commit;
  if (isCutOffParent(repository, commit)) return commit;
  if (shared && !mayShareMore(repository, commit, shared)) return shared;
  throw new RenderLoopError(
    'GIT',
    `This clone is shallow, so git cannot tell where the branch left ${base} (no sure merge base). Run git fetch --unshallow; in GitHub Actions, check out with fetch-depth: 0.`,
  );
}
