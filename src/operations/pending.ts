/** From names and groups to the output that waits for review. */
import { posix } from 'node:path';
import { didYouMean } from '../base/did-you-mean.js';
import { usageError } from '../base/errors.js';
import { pasteableName } from '../base/safe-text.js';
import { baseName } from '../check/kinds/all.js';
import type { Context } from '../config/context.js';
import { coveredBy, groupsOf } from '../format/groups.js';
import { type Pending, PendingFolder } from '../store/goldens/pending.js';
import { localFolders } from '../store/runs/local-folders.js';

export interface PendingChoice {
  /** Local folders, such as those downloaded from CI. Default: the project's own. */
  folders?: string[];
  all?: boolean;
  names?: string[];
  groups?: string[];
}

export interface ChosenPending {
  /** Those that were named, or have no change outside the chosen groups. */
  covered: Pending[];
  /** Those that are in a chosen group, and have other changes too. */
  held: Pending[];
}

/** One entry for each golden, in the order of their paths. */
export function listPending(context: Context, { folders }: Pick<PendingChoice, 'folders'>): Pending[] {
  const all = localFolders(context, folders).flatMap((folder) => new PendingFolder(context.files, folder).list());
  // Shards that ran in one folder each hold what the earlier ones left.
  const newest = new Map(all.sort((a, b) => a.at - b.at).map((pending) => [pending.target, pending]));
  return [...newest.values()].sort((a, b) => a.target.localeCompare(b.target));
}

/** What a user may call it: its name, with or without platform and extension, or its path. */
function namesOf({ outcome, target }: Pending): string[] {
  const withExtension = outcome.name + posix.extname(target);
  const names = [outcome.name, withExtension, baseName(withExtension), target, outcome.golden ?? target];
  return [...names, ...names.map(pasteableName)];
}

function findNamed(pending: Pending[], name: string): Pending[] {
  const found = pending.filter((entry) => namesOf(entry).includes(name.replaceAll('\\', '/')));
  if (found.length > 0) return found;
  const known = pending.map(({ outcome }) => outcome.name);
  throw usageError(
    `Nothing is pending for ${JSON.stringify(name)}.${didYouMean(name, known)} "render-loop report" lists what is.`,
  );
}

/** The entries of some groups. */
export function pendingInGroups(pending: Pending[], ids: string[]): ChosenPending {
  const groups = groupsOf(pending.map(({ outcome }) => outcome));
  const unknown = ids.find((id) => !groups.some((group) => group.id === id));
  if (unknown !== undefined) {
    throw usageError(
      `No pending change has the group ${JSON.stringify(unknown)}. "render-loop report" lists the groups.`,
    );
  }
  const members = new Set(groups.filter(({ id }) => ids.includes(id)).flatMap(({ outcomes }) => outcomes));
  const covered = new Set(coveredBy(groups, new Set(ids)));
  return {
    covered: pending.filter(({ outcome }) => covered.has(outcome)),
    held: pending.filter(({ outcome }) => members.has(outcome) && !covered.has(outcome)),
  };
}

export function choosePending(context: Context, choice: PendingChoice): ChosenPending {
  const pending = listPending(context, choice);
  if (choice.all) return { covered: pending, held: [] };
  const named = (choice.names ?? []).flatMap((name) => findNamed(pending, name));
  const grouped = pendingInGroups(pending, choice.groups ?? []);
  const covered = new Set([...named, ...grouped.covered]);
  return {
    covered: pending.filter((entry) => covered.has(entry)),
    held: grouped.held.filter((entry) => !covered.has(entry)),
  };
}
