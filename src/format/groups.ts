import { digest } from '../base/digest.js';
import { groupBy } from '../base/group-by.js';
import { count } from '../base/safe-text.js';
import { kindOfOutcome } from '../check/kinds/all.js';
import type { Outcome } from '../check/outcome.js';
import { effectText } from '../diff/describe/change-text.js';
import { changedSpans } from '../diff/describe/words.js';
import type { PlacedChange } from '../diff/match/change.js';
import { groupPlace } from './group-place.js';
import { inNameOrder } from './report.js';

const ID_LENGTH = 8;

/** One cause, with every golden that shows it. */
export interface Group {
  /** The same for the same cause in every run, shard and machine. */
  id: string;
  /** Where, such as `td.price (Aeron Chair / Price)`. */
  place: string;
  /** What, such as `"1295.00" → "995.00"`. */
  effect: string;
  /** One of its changes, for a group of HTML changes. */
  change?: PlacedChange;
  outcomes: Outcome[];
}

/** One cause in one outcome. Those with equal keys are one group. */
interface Occurrence {
  key: string;
  outcome: Outcome;
  change?: PlacedChange;
  words?: [place: string, effect: string];
}

/** The words that differ. A site name in 200 different titles is one cause. */
function changedWords({ before, after }: Pick<PlacedChange, 'before' | 'after'>): (string | null)[] {
  if (before === null || after === null || before === after) return [before, after];
  return changedSpans(before, after).map((spans) =>
    spans
      .filter(({ changed }) => changed)
      .map(({ text }) => text)
      .join('…'),
  );
}

function keyOf(change: PlacedChange): string {
  const [before = change.before, after = change.after] = change.marked ?? [];
  return JSON.stringify([change.kind, change.attribute, change.place, changedWords({ before, after }), change.shape]);
}

/** The id of the group that a change belongs to. */
export function groupIdOf(change: PlacedChange): string {
  return digest(keyOf(change), ID_LENGTH);
}

/** A cause that is no single HTML change. `more` tells it from others that read the same. */
function otherCause(outcome: Outcome, words: [place: string, effect: string], ...more: unknown[]): Occurrence {
  return { key: JSON.stringify([...words, ...more]), outcome, words };
}

function causesOf(outcome: Outcome): Occurrence[] {
  const { changes, changeCount, status, reason, name } = outcome;
  if (status === 'missing') return [otherCause(outcome, ['golden missing', ''])];
  const whole = kindOfOutcome(outcome).cause?.(outcome);
  if (whole) return [otherCause(outcome, [whole.place, whole.effect], ...whole.details)];
  const causes: Occurrence[] = changes
    .filter(({ knockOn }) => !knockOn)
    .map((change) => ({ key: keyOf(change), outcome, change }));
  // What was cut from a long list is unseen, so it keeps this golden from being accepted with a group.
  if (changeCount > changes.length && !changes.at(-1)?.knockOn)
    causes.push(otherCause(outcome, [count(changeCount - changes.length, 'further change'), ''], name));
  // A reason that ends in a colon only introduces the changes.
  if (causes.length === 0 || (reason && !reason.endsWith(':')))
    causes.push(otherCause(outcome, [reason ?? 'recorded again with no change to show', '']));
  return causes;
}

/**
 * Knock-on changes go with the insertion, removal or move that has them on all its pages.
 * A banner added to 200 pages does not explain the renumbered fields on one of them, so those are a cause of their own.
 */
function unexplainedKnockOn(outcomes: Outcome[], byKey: Map<string, Occurrence[]>): Occurrence[] {
  const shifted = new Set(outcomes.filter(({ changes }) => changes.some(({ knockOn }) => knockOn)));
  const explaining = [...byKey.values()].filter((causes) =>
    causes.every(
      ({ change, outcome }) => change && !['text', 'attribute'].includes(change.kind) && shifted.has(outcome),
    ),
  );
  for (const { outcome } of explaining.flat()) shifted.delete(outcome);
  return [...shifted].map((outcome) => otherCause(outcome, ['alternating classes or numbered ids', 'shifted']));
}

function wordsFor(changes: PlacedChange[]): [place: string, effect: string] {
  const first = changes[0]!;
  const same = changes.every(({ before, after }) => before === first.before && after === first.after);
  const [before, after] = same
    ? [first.before, first.after]
    : changedWords(first).map((words) => `…${words}…`.replace(/…+/g, '…'));
  return [groupPlace(changes), effectText({ ...first, before: before!, after: after! })];
}

function groupOf(key: string, causes: Occurrence[]): Group {
  const { change, words } = causes[0]!;
  const [place, effect] = words ?? wordsFor(causes.map((cause) => cause.change!));
  const outcomes = [...new Set(causes.map(({ outcome }) => outcome))];
  const notes: string[] = [];
  if (causes.length > outcomes.length) notes.push(`${causes.length} times`);
  if (change && outcomes.every(({ kind }) => kind === 'scope')) notes.push('out of scope');
  const noted = notes.length > 0 ? `${effect} (${notes.join(', ')})` : effect;
  return { id: digest(key, ID_LENGTH), place, effect: noted, change, outcomes };
}

/** Groups equal changes, the rarest first. The order of the outcomes does not matter. */
export function groupsOf(outcomes: Outcome[]): Group[] {
  const ordered = inNameOrder(outcomes);
  const byKey = groupBy(ordered.flatMap(causesOf), ({ key }) => key);
  const knockOn = groupBy(unexplainedKnockOn(ordered, byKey), ({ key }) => key);
  const groups = [...byKey, ...knockOn]
    .map(([key, causes]) => groupOf(key, causes))
    .sort((a, b) => a.outcomes.length - b.outcomes.length);
  // Of groups that would print alike, the commonest is the plain one.
  const changes = groups.filter(({ change }) => change);
  for (const alike of groupBy(changes, ({ place, effect }) => `${place}\n${effect}`).values())
    for (const group of alike.slice(0, -1)) group.effect += ' (with other markup)';
  return groups;
}

/** The outcomes that have no change outside the chosen groups. */
export function coveredBy(groups: Group[], chosen: Set<string>): Outcome[] {
  const others = new Set(groups.filter(({ id }) => !chosen.has(id)).flatMap(({ outcomes }) => outcomes));
  return [...new Set(groups.flatMap(({ outcomes }) => outcomes))].filter((outcome) => !others.has(outcome));
}
