import { groupBy } from '../base/group-by.js';
import { count } from '../base/safe-text.js';
import { kindOfOutcome } from '../check/kinds/all.js';
import type { Outcome } from '../check/outcome.js';
import { causeEffect, causePlace, distinctions } from '../diff/causes/cause-text.js';
import { type Cause, joinCauses, plainCause } from '../diff/causes/cause.js';
import { type Cluster, type Occurrence, clustersOf, pageCount } from '../diff/causes/families.js';
import type { PlacedChange } from '../diff/match/change.js';
import { inNameOrder } from './report.js';

const ID_LENGTH = 8;

/** One cause, with every golden that shows it. */
export interface Group {
  /** The same for the same cause in every run, shard and machine. */
  id: string;
  /** Where, such as `td.price (Aeron Chair / Price)`. */
  place: string;
  /** What, such as `"1295.00" → "995.00"`, with its counts and what varies. */
  effect: string;
  /** What differs among its changes, such as `text`. */
  varies: string[];
  /** How many changes it holds, without the knock-on ones. */
  count: number;
  knockOn: number;
  /** A short diff, from its first golden. */
  lines: string[];
  /** One of its changes, for a group of HTML changes. */
  change?: PlacedChange;
  outcomes: Outcome[];
  /** How many those are, such as `30 pages and 30 screenshots`. */
  extent: string;
  /** For each of them, the keys of its causes that belong here. */
  keys: Map<Outcome, string[]>;
}

/** The id of the group that has this cause and no other. */
export function groupIdOf({ key }: Pick<Cause, 'key'>): string {
  return key.slice(0, ID_LENGTH);
}

/** Never empty: what has no cause of its kind has its reason for one. */
export function causesOf(outcome: Outcome): Cause[] {
  if (outcome.status === 'missing') return [plainCause('golden missing', '')];
  const causes = kindOfOutcome(outcome).causes(outcome);
  return causes.length > 0 ? causes : [plainCause(outcome.reason ?? 'recorded again with no change to show', '')];
}

/** The changes of one golden that belong to a group, as far as its outcome holds them. */
export function changesIn({ keys }: Pick<Group, 'keys'>, outcome: Outcome): PlacedChange[] {
  const own = keys.get(outcome) ?? [];
  return outcome.changes.filter(({ cause }) => own.includes(cause));
}

/** A screenshot stands under the cause that another golden of its page found. */
export function extentOf(outcomes: Outcome[]): string {
  const explained = outcomes.filter(({ image, causes, styles }) => image && (causes ?? styles)).length;
  const parts = { page: outcomes.length - explained, screenshot: explained };
  return Object.entries(parts)
    .flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : []))
    .join(' and ');
}

function groupOf({ cause, members }: Cluster<Outcome>, note: string | undefined): Group {
  const byOutcome = [...groupBy(members, ({ page }) => page)];
  const keys = new Map(byOutcome.map(([outcome, own]) => [outcome, own.map((member) => member.cause.key)]));
  const outcomes = [...keys.keys()];
  const change = changesIn({ keys }, outcomes[0]!).find(({ knockOn }) => !knockOn);
  const notes = change && note ? [note] : [];
  if (change && outcomes.every(({ kind }) => kind === 'scope')) notes.push('out of scope');
  return {
    id: groupIdOf(cause),
    place: causePlace(cause),
    effect: causeEffect(cause, { pages: outcomes.filter(({ image }) => !image).length || outcomes.length, notes }),
    varies: cause.varies ?? [],
    count: cause.count,
    knockOn: cause.knockOn ?? 0,
    lines: cause.lines ?? [],
    change,
    outcomes,
    extent: extentOf(outcomes),
    keys,
  };
}

/** Groups equal causes, the rarest first. The order of the outcomes does not matter. */
export function groupsOf(outcomes: Outcome[]): Group[] {
  const occurrences = inNameOrder(outcomes).flatMap((page) => causesOf(page).map((cause) => ({ cause, page })));
  const order = new Map(occurrences.map((occurrence, index) => [occurrence, index]));
  const inOrder = (a: Occurrence<Outcome>, b: Occurrence<Outcome>): number => order.get(a)! - order.get(b)!;
  // What waits is sorted by itself, so that `accept`, which sees nothing else, finds the same groups.
  const clusters = [...groupBy(occurrences, ({ page }) => page.pending !== undefined).values()].flatMap(clustersOf);
  const joined = [...groupBy(clusters, ({ cause }) => cause.key).values()]
    .map((same): Cluster<Outcome> => ({
      cause: joinCauses(same.map(({ cause }) => cause)),
      members: same.flatMap(({ members }) => members).sort(inOrder),
    }))
    .sort((a, b) => inOrder(a.members[0]!, b.members[0]!))
    .sort((a, b) => pageCount(a.members) - pageCount(b.members));
  const notes = distinctions(joined.map(({ cause }) => cause));
  return joined.map((cluster) => groupOf(cluster, notes.get(cluster.cause)));
}

/** The outcomes that have no change outside the chosen groups. */
export function coveredBy(groups: Group[], chosen: Set<string>): Outcome[] {
  const others = new Set(groups.filter(({ id }) => !chosen.has(id)).flatMap(({ outcomes }) => outcomes));
  return [...new Set(groups.flatMap(({ outcomes }) => outcomes))].filter((outcome) => !others.has(outcome));
}
