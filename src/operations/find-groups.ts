/** From the id of a group to its pending causes, also when the report that showed it is some commands old. */
import { usageError } from '../base/errors.js';
import { groupBy } from '../base/group-by.js';
import { type Outcome, findingKey } from '../check/outcome.js';
import { checkedAt, shownToken, shownUntil } from '../format/accept-commands.js';
import { type Group, causesOf, groupIdOf, groupsOf } from '../format/groups.js';
import type { Pending } from '../store/goldens/pending.js';
import type { SettledStep } from '../store/goldens/settled.js';

/** For each entry, the keys of its causes that are in a group. */
export type Members = Map<Pending, string[]>;

const stampOf = (outcome: Outcome): string => outcome.stamp?.digest ?? findingKey(outcome);

/** An outcome with the causes that were settled of it. */
function withSettled(outcome: Outcome | undefined, settled: Outcome): Outcome {
  if (!outcome) return settled;
  const causes = new Map([...causesOf(outcome), ...causesOf(settled)].map((cause) => [cause.key, cause]));
  return { ...outcome, causes: [...causes.values()] };
}

export class GroupFinder {
  private readonly entries: Map<string, Pending[]>;
  private readonly outcomes: Outcome[];
  private readonly settled: SettledStep[];
  private groups: Group[] | undefined;

  constructor(pending: Pending[], settled: SettledStep[] = []) {
    this.entries = groupBy(pending, ({ outcome }) => stampOf(outcome));
    // As in a report, shards that found the same in one golden tell of it once.
    const keyOf = (outcome: Outcome): string => outcome.name + findingKey(outcome);
    this.outcomes = [...new Map(pending.map(({ outcome }) => [keyOf(outcome), outcome])).values()];
    this.settled = settled;
  }

  /** The group that has this id now, or had it last. */
  current(id: string): Members {
    const members = this.lookUp(id);
    if (members.size > 0) return members;
    throw usageError(`No pending change has the group ${JSON.stringify(id)}. "render-loop report" lists the groups.`);
  }

  /** What is left of the group as a report showed it. Empty if no token stands for it. */
  shown(id: string, tokens: string[]): Members {
    return this.membersOf(this.shownGroup(id, tokens));
  }

  /** The entries of the group that the report did not show. */
  later(id: string, tokens: string[]): Pending[] {
    if (!this.shownGroup(id, tokens)) return [...this.current(id).keys()];
    const until = Math.max(...tokens.map((token) => shownUntil(token)!));
    return [...this.lookUp(id).keys()].filter(({ outcome }) => checkedAt(outcome) > until);
  }

  private lookUp(id: string): Members {
    this.groups ??= groupsOf(this.outcomes);
    const group = this.groups.find((candidate) => candidate.id === id) ?? this.earlier(id, Infinity, () => true);
    if (group) return this.membersOf(group);
    // A filtered run may have shown a cause by itself that has its like among all that waits.
    const members: Members = new Map();
    for (const entry of [...this.entries.values()].flat()) {
      const keys = causesOf(entry.outcome).flatMap((cause) => (groupIdOf(cause) === id ? cause.key : []));
      if (keys.length > 0) members.set(entry, keys);
    }
    return members;
  }

  private shownGroup(id: string, tokens: string[]): Group | undefined {
    for (const token of tokens) {
      const until = shownUntil(token)!;
      const group = this.earlier(id, until, ({ outcomes }) => shownToken(outcomes, until) === token);
      if (group) return group;
    }
    return undefined;
  }

  /** Takes back one command after another, until the output up to that time has such a group. */
  private earlier(id: string, until: number, fits: (group: Group) => boolean): Group | undefined {
    const state = new Map(this.outcomes.map((outcome) => [stampOf(outcome), outcome]));
    for (const { outcomes } of [{ outcomes: [] }, ...this.settled]) {
      for (const settled of outcomes) state.set(stampOf(settled), withSettled(state.get(stampOf(settled)), settled));
      const known = [...state.values()].filter((outcome) => checkedAt(outcome) <= until);
      const group = groupsOf(known).find((candidate) => candidate.id === id && fits(candidate));
      if (group) return group;
    }
    return undefined;
  }

  /** Only the causes that still wait. */
  private membersOf(group: Group | undefined): Members {
    const members: Members = new Map();
    for (const [outcome, keys] of group?.keys ?? []) {
      for (const entry of this.entries.get(stampOf(outcome)) ?? []) {
        const waiting = causesOf(entry.outcome).flatMap(({ key }) => (keys.includes(key) ? key : []));
        if (waiting.length > 0) members.set(entry, waiting);
      }
    }
    return members;
  }
}
