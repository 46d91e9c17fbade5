/** From `--all`, names and `--group` to pending goldens. */
import { baseName } from '../../check/names.js';
import { type Group, coveredBy, groupsOf } from '../../format/groups.js';
import { isFolder } from '../../system/files.js';
import { type Pending, listPending } from '../../store/goldens/pending.js';
import { localFoldersIn } from '../../store/runs/run-report.js';
import { didYouMean } from '../../config/shape.js';
import { type Invocation, usage } from './invocation.js';

export const NOTHING_PENDING = 'Nothing is pending. For a folder downloaded from CI, use --pending DIR.';

export function pendingIn(cli: Invocation, folders: string[] = cli.list('pending')): Pending[] {
  const all = (folders.length > 0 ? localFoldersIn(folders) : [cli.localFolder]).flatMap(listPending);
  // Shards that ran in one folder each hold what the earlier ones left.
  return [...new Map(all.sort((a, b) => a.at - b.at).map((pending) => [pending.target, pending])).values()].sort(
    (a, b) => a.target.localeCompare(b.target),
  );
}

function namesOf({ outcome, target }: Pending): string[] {
  return [
    outcome.name,
    target,
    outcome.golden ?? target,
    outcome.name + target.slice(target.lastIndexOf('.')),
    baseName(`${outcome.name}.png`),
  ];
}

/** `chosen` is all that was named. `covered` leaves out the goldens that have changes beyond the named groups. */
export function choosePending(cli: Invocation): { chosen: Pending[]; covered: Pending[] } {
  const ids = cli.list('group');
  const selects = cli.has('all') || ids.length > 0;
  // Beside --all a plain argument can only be a folder, and beside --group it may be one.
  const folders = cli.arguments.filter((argument) => cli.has('all') || (selects && isFolder(argument)));
  const names = cli.arguments.filter((argument) => !folders.includes(argument));
  if (!selects && names.length === 0)
    throw usage('Say which goldens: by name, with --group ID, or with --all. "render-loop report" lists them.');
  if (cli.has('all') && (ids.length > 0 || !folders.every(isFolder)))
    throw usage(
      '--all takes every pending golden, so only a downloaded folder may stand beside it. Leave it out to choose by name or group.',
    );
  const pending = pendingIn(cli, [...cli.list('pending'), ...folders]);
  const groups = groupsOf(pending.map(({ outcome }) => outcome));

  const named = names.flatMap((name) => {
    const found = pending.filter((entry) => namesOf(entry).includes(name.replaceAll('\\', '/')));
    if (found.length > 0) return found;
    throw usage(
      `Nothing is pending for ${JSON.stringify(name)}.${didYouMean(
        name,
        pending.map(({ outcome }) => outcome.name),
      )} "render-loop report" lists what is.`,
    );
  });
  const picked = ids.map((id): Group => {
    const group = groups.find((candidate) => candidate.id === id);
    if (group) return group;
    throw usage(`No pending change has the group ${JSON.stringify(id)}. "render-loop report" lists the groups.`);
  });
  const among = (outcomes: unknown[]): Pending[] => {
    const set = new Set(outcomes);
    return pending.filter((entry) => cli.has('all') || named.includes(entry) || set.has(entry.outcome));
  };
  return { chosen: among(picked.flatMap(({ outcomes }) => outcomes)), covered: among(coveredBy(groups, new Set(ids))) };
}
