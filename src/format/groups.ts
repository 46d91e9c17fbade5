import { digest } from '../check/digest.js';
import type { Outcome } from '../check/outcome.js';
import type { PlacedChange } from '../diff/change.js';
import { effectText, placeText } from './change-text.js';
import { regionText, scoreText } from './image-text.js';
import { count } from './safe-text.js';
import { changedSpans } from './words.js';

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

interface Cause {
  key: string;
  change?: PlacedChange;
  words?: [place: string, effect: string];
}

/** The words that differ. A site name in 200 different titles is one cause. */
function changedWords({ before, after }: PlacedChange): (string | null)[] {
  if (before === null || after === null || before === after) return [before, after];
  return changedSpans(before, after).map((spans) =>
    spans.flatMap(({ text, changed }) => (changed ? text : [])).join('…'),
  );
}

function causesOf(outcome: Outcome): Cause[] {
  const { changes, changeCount, image, status, reason, name } = outcome;
  const other = (place: string, effect: string, ...more: unknown[]): Cause => ({
    key: JSON.stringify([place, effect, ...more]),
    words: [place, effect],
  });
  if (status === 'missing') return [other('golden missing', '')];
  if (image) {
    const size = image.sizes[0] === image.sizes[1] ? '' : `${image.sizes.join(' → ')}, `;
    const [first] = image.regions;
    const where = first
      ? `${regionText(first)}${image.regions.length > 1 ? ` and ${count(image.regions.length - 1, 'more region')}` : ''}, `
      : '';
    return [
      other(
        `screenshot ${image.elements[0] ?? ''}`.trim(),
        `${size}${where}local RMSE ${scoreText(image.localRmse)}`,
        image.regions,
      ),
    ];
  }
  const causes: Cause[] = changes.flatMap((change) =>
    change.knockOn
      ? []
      : { key: JSON.stringify([change.kind, change.attribute, change.place, changedWords(change)]), change },
  );
  // What was cut from a long list is unseen, so it keeps this golden from being accepted with a group.
  if (changeCount > changes.length && !changes.at(-1)!.knockOn)
    causes.push(other(count(changeCount - changes.length, 'further change'), '', name));
  return causes.length > 0 ? causes : [other(reason ?? 'recorded again with no visible change', '')];
}

function wordsFor(changes: PlacedChange[]): [place: string, effect: string] {
  const first = changes[0]!;
  const same = (key: keyof PlacedChange): boolean => changes.every((change) => change[key] === first[key]);
  const shortest = changes.reduce(
    (best, { selector }) => (selector.length < best.length ? selector : best),
    first.selector,
  );
  const [before, after] =
    same('before') && same('after') ? [first.before, first.after] : changedWords(first).map((words) => `…${words}…`);
  return [
    placeText({ selector: shortest, context: same('context') ? first.context : null }),
    effectText({ ...first, before: before!, after: after! }),
  ];
}

/** Groups equal changes, the rarest first. The order of the outcomes does not matter. */
export function groupsOf(outcomes: Outcome[]): Group[] {
  const found = new Map<string, { causes: Cause[]; outcomes: Set<Outcome> }>();
  for (const outcome of outcomes.toSorted((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))) {
    for (const cause of causesOf(outcome)) {
      const entry = found.get(cause.key) ?? { causes: [], outcomes: new Set() };
      found.set(cause.key, entry);
      entry.causes.push(cause);
      entry.outcomes.add(outcome);
    }
  }
  const groups = [...found].map(([key, entry]): Group => {
    const { change, words } = entry.causes[0]!;
    const [place, effect] = words ?? wordsFor(entry.causes.map((cause) => cause.change!));
    const times = entry.causes.length > entry.outcomes.size ? ` (${entry.causes.length} times)` : '';
    return { id: digest(key, ID_LENGTH), place, effect: effect + times, change, outcomes: [...entry.outcomes] };
  });
  return groups.sort((a, b) => a.outcomes.length - b.outcomes.length);
}

/** The outcomes that have no change outside the chosen groups. */
export function coveredBy(groups: Group[], chosen: Set<string>): Outcome[] {
  const others = new Set(groups.flatMap(({ id, outcomes }) => (chosen.has(id) ? [] : outcomes)));
  return [...new Set(groups.flatMap(({ outcomes }) => outcomes))].filter((outcome) => !others.has(outcome));
}
