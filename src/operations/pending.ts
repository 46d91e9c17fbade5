/** From names and groups to the output that waits for review. */
import { posix } from 'node:path';
import { didYouMean } from '../base/did-you-mean.js';
import { usageError } from '../base/errors.js';
import { pasteableName } from '../base/safe-text.js';
import { baseName } from '../check/kinds/all.js';
import type { Outcome } from '../check/outcome.js';
import type { Context } from '../config/context.js';
import { shownToken, shownUntil } from '../format/accept-commands.js';
import { causesOf } from '../format/groups.js';
import { type Pending, PendingFolder, type Shorten } from '../store/goldens/pending.js';
import { isAcceptedAlready } from '../store/goldens/promote.js';
import { readSettled } from '../store/goldens/settled.js';
import { localFolders } from '../store/runs/local-folders.js';
import { GroupFinder, type Members } from './find-groups.js';

export interface PendingChoice {
  /** Local folders, such as those downloaded from CI. Default: the project's own. */
  folders?: string[];
  all?: boolean;
  names?: string[];
  groups?: string[];
  /** The groups are wanted also where a golden has other changes. */
  partial?: boolean;
  /** Tokens from a report. Only what one of them stands for is chosen. */
  shown?: string[];
}

export interface ChosenPending {
  /** Those that were named, or have no change outside the chosen groups. */
  covered: Pending[];
  /** Those that are in a chosen group, and have other changes too. */
  held: Pending[];
  /** The same where the choice is partial, with the keys of their chosen causes. */
  partial: { entry: Pending; keys: string[] }[];
  /** Those that would be chosen, but are not what the report showed. */
  unseen: Pending[];
}

function notesIn(context: Context, folders: string[], shorten?: Shorten): Pending[] {
  return folders.flatMap((folder) => new PendingFolder(context.files, folder).list(shorten));
}

function newestOf(notes: Pending[]): Pending[] {
  // Shards that ran in one folder each hold what the earlier ones left.
  const newest = new Map(notes.toSorted((a, b) => a.at - b.at).map((pending) => [pending.target, pending]));
  return [...newest.values()].sort((a, b) => a.target.localeCompare(b.target));
}

/** One entry for each golden, in the order of their paths. */
export function listPending(context: Context, { folders }: Pick<PendingChoice, 'folders'>): Pending[] {
  return newestOf(notesIn(context, localFolders(context, folders)));
}

/** What a user may call it: its name, with or without platform and extension, or its path. */
function namesOf({ outcome, target }: Pick<Pending, 'outcome' | 'target'>): string[] {
  const withExtension = outcome.name + posix.extname(target);
  const names = [outcome.name, withExtension, baseName(withExtension), target, outcome.golden ?? target];
  return [...names, ...names.map(pasteableName)];
}

/** A name that a report showed, and that is `settled` since, is no mistake. */
function findNamed(pending: Pending[], name: string, settled: string[]): Pending[] {
  const found = pending.filter((entry) => namesOf(entry).includes(name.replaceAll('\\', '/')));
  if (found.length > 0 || settled.includes(name)) return found;
  const known = pending.map(({ outcome }) => outcome.name);
  throw usageError(
    `Nothing is pending for ${JSON.stringify(name)}.${didYouMean(name, known)} "render-loop report" lists what is.`,
  );
}

function sortOut(pending: Pending[], groups: Members[], partial: boolean): ChosenPending {
  const chosen: ChosenPending = { covered: [], held: [], partial: [], unseen: [] };
  for (const entry of pending) {
    const causes = causesOf(entry.outcome).map(({ key }) => key);
    const wanted = new Set(groups.flatMap((members) => members.get(entry) ?? []));
    const keys = causes.filter((key) => wanted.has(key));
    if (keys.length === causes.length) chosen.covered.push(entry);
    else if (keys.length > 0 && partial) chosen.partial.push({ entry, keys });
    else if (keys.length > 0) chosen.held.push(entry);
  }
  return chosen;
}

/** The entries of some groups. */
export function pendingInGroups(pending: Pending[], ids: string[], { partial = false } = {}): ChosenPending {
  const finder = new GroupFinder(pending);
  const groups = ids.map((id) => finder.current(id));
  return sortOut(pending, groups, partial);
}

function wasShown(outcome: Outcome, tokens: string[]): boolean {
  return tokens.some((token) => shownToken([outcome], shownUntil(token)!) === token);
}

export function choosePending(context: Context, choice: PendingChoice, shorten?: Shorten): ChosenPending {
  const { names = [], groups: ids = [], shown = [], partial = false } = choice;
  const misspelt = shown.find((token) => shownUntil(token) === undefined);
  if (misspelt !== undefined) {
    throw usageError(`--shown ${JSON.stringify(misspelt)} is not from a report. Copy the whole command again.`);
  }
  const folders = localFolders(context, choice.folders);
  const notes = notesIn(context, folders, shorten);
  const pending = newestOf(notes);
  const steps = ids.length + shown.length > 0 ? readSettled(context.files, folders) : [];
  const settled = steps.flatMap(({ outcomes }) => outcomes).filter((outcome) => wasShown(outcome, shown));
  const settledNames = settled.flatMap((outcome) => namesOf({ outcome, target: outcome.golden ?? '' }));
  const named = choice.all ? pending : names.flatMap((name) => findNamed(pending, name, settledNames));
  // A report leaves out the notes whose goldens have become what they received.
  const open = ids.length > 0 ? notes.filter((note) => !isAcceptedAlready(context, note)) : [];
  const finder = new GroupFinder(open, steps);

  const groups = ids.map((id) => (shown.length > 0 ? finder.shown(id, shown) : finder.current(id)));
  const grouped = sortOut(pending, groups, partial);
  const whole = new Set(shown.length > 0 ? named.filter((entry) => wasShown(entry.outcome, shown)) : named);
  const asked = new Set([...named, ...(shown.length > 0 ? ids.flatMap((id) => finder.later(id, shown)) : [])]);
  const taken = new Set([...whole, ...grouped.covered, ...grouped.held, ...grouped.partial.map(({ entry }) => entry)]);
  const covered = new Set([...whole, ...grouped.covered]);
  return {
    covered: pending.filter((entry) => covered.has(entry)),
    held: grouped.held.filter((entry) => !covered.has(entry)),
    partial: grouped.partial.filter(({ entry }) => !covered.has(entry)),
    unseen: pending.filter((entry) => asked.has(entry) && !taken.has(entry)),
  };
}
