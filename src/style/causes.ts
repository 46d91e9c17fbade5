/** From two trees to the edits that a person made. */
import { causeKey } from '../diff/causes/cause.js';
import { type PropertyChange, type StyleChange } from './changes.js';
import type { StyleRule } from './declarations.js';
import { SETTINGS_SIGNATURE } from './edits.js';
import { factorOf, mergeChanges, ruleKey } from './merge-changes.js';
import { placeOf } from './places.js';
import type { StyleSettings, StyleTree } from './tree.js';

/** One edit, with all that it changed on a page. */
export interface StyleCause {
  /** Of the elements where the change begins. */
  selector: string;
  elements: number;
  properties: PropertyChange[];
  /** The winning declarations, then the variables that they use. Empty where none is known. */
  rules: StyleRule[];
}

/** A cause as an outcome keeps it. */
export interface FoundCause extends StyleCause {
  /** Equal for the same edit on any page. */
  key: string;
  /** The one of `rules` that is taken for the edit. */
  origin?: number;
  /** The edits that accepting it applies. */
  signatures: string[];
}

const MAX_RULES = 6;
const MAX_WINNERS = 3;
const MAX_SELECTOR_LENGTH = 60;

const PAGE = 'page';

export function publicCause({ selector, elements, properties, rules }: StyleCause): StyleCause {
  return { selector, elements, properties, rules };
}

function distinct<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** One cause for another viewport, colour scheme, media or list of states. */
export function settingsCauses({ settings: before }: StyleTree, { settings: after }: StyleTree): FoundCause[] {
  const textsOf = ({ viewport, colorScheme, media, states }: StyleSettings): Record<string, string> => ({
    viewport: viewport.join('×'),
    'colour scheme': colorScheme,
    media,
    states: states?.join(' and ') || 'none',
  });
  const [old, now] = [textsOf(before), textsOf(after)];
  const properties = Object.keys(old)
    .filter((name) => old[name] !== now[name])
    .map((name) => ({ name, before: old[name]!, after: now[name]! }));
  if (properties.length === 0) return [];
  return [
    { selector: PAGE, elements: 1, properties, rules: [], key: causeKey(properties), signatures: [SETTINGS_SIGNATURE] },
  ];
}

/** The rules to show, and the one that most likely was edited: a variable that all use, or else the only winner. */
function chooseRules(answers: StyleRule[][]): { rules: StyleRule[]; origin?: StyleRule; winners: StyleRule[] } {
  const uses = new Map<string, number>();
  for (const rule of answers.flatMap((rules) => distinct(rules, ruleKey)))
    uses.set(ruleKey(rule), (uses.get(ruleKey(rule)) ?? 0) + 1);
  const mostUsed = (rules: StyleRule[]): StyleRule[] =>
    distinct(rules, ruleKey).sort((a, b) => uses.get(ruleKey(b))! - uses.get(ruleKey(a))!);
  const winners = mostUsed(answers.flatMap((rules) => rules.slice(0, 1)));
  const variables = mostUsed(answers.flatMap((rules) => rules.slice(1)));
  const shownWinners = winners.slice(
    0,
    Math.max(MAX_RULES - variables.length, winners.length > MAX_WINNERS ? 1 : winners.length),
  );
  const rules = [...shownWinners, ...variables].slice(0, MAX_RULES);
  const isCommon = (rule: StyleRule): boolean => uses.get(ruleKey(rule)) === answers.length;
  return { rules, winners, origin: rules.findLast(isCommon) };
}

function causeOf(changes: StyleChange[], declarations: Map<StyleChange, StyleRule[][]>): FoundCause {
  const pairs = [...new Set(changes.flatMap(({ edits }) => edits.map(({ pair }) => pair)))];
  const answers = changes.flatMap((change) => declarations.get(change) ?? []);
  const { rules, origin, winners } = chooseRules(answers);
  const states = [...new Set(changes.map(({ state }) => state))];
  const labelled = changes.flatMap(({ properties, state }) =>
    properties.map((property) =>
      state && states.length > 1 ? { ...property, name: `${property.name} on ${state}` } : property,
    ),
  );
  const properties = distinct(labelled, (property) => JSON.stringify(property));

  const suffix = states.length === 1 && states[0] ? `:${states[0]}` : '';
  const [winner] = winners;
  const namesElements =
    winners.length === 1 && answers.every(({ length }) => length > 0) && /^[^&*]+$/.test(winner!.selector);
  const isOwnRule =
    namesElements &&
    winner!.line > 0 &&
    winner!.selector.length <= MAX_SELECTOR_LENGTH &&
    pairs.every(({ parent }) => parent!.parent);
  const signatures = [
    ...new Set(changes.flatMap(({ edits, knockOn }) => [...edits, ...knockOn]).map(({ signature }) => signature)),
  ];

  // Pages use one declaration in many ways, and a length in `em` grows alike on all of them.
  const values = [...new Set(properties.map(({ before, after }) => `${before} ${after}`))].sort();
  const isStructural = pairs.some(({ before, after }) => !before || !after);
  const key = origin
    ? causeKey(origin.selector, origin.property, origin.value, factorOf({ properties }) ?? values)
    : causeKey(
        suffix,
        properties.map((property) => JSON.stringify(property)).sort(),
        isStructural && signatures.toSorted(),
      );
  return {
    // A CI log takes a line that starts with `::` for a command.
    selector: (isOwnRule ? winner!.selector : placeOf(pairs) + suffix).replace(/^::/, '*::'),
    elements: pairs.length,
    properties,
    rules,
    key,
    origin: origin && rules.indexOf(origin),
    signatures,
  };
}

/** Without declarations, no cause names a rule. */
export function causesOfChanges(
  changes: StyleChange[],
  declarations: Map<StyleChange, StyleRule[][]> = new Map(),
): FoundCause[] {
  return mergeChanges(changes, declarations).map((alike) => causeOf(alike, declarations));
}
