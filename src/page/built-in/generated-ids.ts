/** Numbers generated ids alike in every attribute, so that a label which points at another field still differs. */
import { type Attribute, type Element, findAll, withValue } from '../tree/tree.js';
import { ID_REFERENCE, referredRandomParts, replaceCandidates, replaceIds } from './random-ids.js';
import { type IdRule, MAY_BE_UNMISTAKABLE } from './rules/id-rules.js';
import { RULES } from './rules/table.js';

/** Finds what numbering has left in a value. */
export const ID_PLACEHOLDERS: RegExp = /\[generated-\d+\]/g;

function sourceOf({ start, rest, unmistakable }: IdRule): string {
  if (start === '') return `()(?:${rest})`;
  // A start inside a longer name or a path belongs to something else.
  const before = unmistakable ? String.raw`(?<![A-Za-z\d])` : String.raw`(?<![\w/.=-])`;
  return String.raw`${before}(${start})(?:${rest})(?![A-Za-z\d])`;
}

/** Group N holds the fixed start of rule N. */
const LIBRARY_ID = new RegExp(RULES.ids.map(sourceOf).join('|'), 'g');
const ANY_ID = new RegExp(`${LIBRARY_ID.source}|${ID_PLACEHOLDERS.source}`, 'g');

/** A cheap test that every id passes: it has a fixed start, or the marks of React. */
const STARTS = RULES.ids.map(({ start }) => start).filter((start) => !new RegExp(start).test(''));
const MAY_BE_ID = new RegExp([...STARTS, ':', MAY_BE_UNMISTAKABLE.source].join('|'));

interface FoundId {
  id: string;
  start: string;
  unmistakable: boolean;
}

/** `groups` are those of a match of `ANY_ID`. */
function foundId(id: string, groups: unknown[]): FoundId {
  const index = RULES.ids.findIndex((_rule, at) => groups[at] !== undefined);
  if (index < 0) return { id, start: '', unmistakable: true };
  return { id, start: groups[index] as string, unmistakable: RULES.ids[index]!.unmistakable === true };
}

export function holdsIdPlaceholder(value: string): boolean {
  return value.includes('[generated-');
}

export function isGeneratedId(value: string): boolean {
  return MAY_BE_ID.test(value) && value.search(ANY_ID) >= 0;
}

/** Whether an attribute of this name gives an element its id, or refers to one. */
export function namesElement(attribute: string): boolean {
  return attribute === 'id' || attribute === 'name' || ID_REFERENCE.test(attribute);
}

function rewrite(elements: Element[], valueOf: (attribute: Attribute) => string): void {
  for (const element of elements) element.attributes = element.attributes.map((old) => withValue(old, valueOf(old)));
}

/**
 * Numbers ids in the order that they are defined: `for=":r8:" id=":r8:"` becomes `[generated-1]` twice.
 * `mui-5` counts only if it names an element, since elsewhere it may be a word.
 */
function renumber(elements: Element[], holdsId: (attribute: Attribute) => boolean): void {
  const holders = elements.filter(({ attributes }) => attributes.some(holdsId));
  const attributes = new Set(holders.flatMap((element) => element.attributes.filter(holdsId)));
  const numbers = new Map<string, number>();
  const assign = (counts: (attribute: string, found: FoundId) => boolean): void => {
    for (const { name, value } of attributes) {
      for (const [id, ...groups] of value.matchAll(ANY_ID)) {
        if (!numbers.has(id) && counts(name, foundId(id, groups))) numbers.set(id, numbers.size + 1);
      }
    }
  };
  assign((name) => name === 'id');
  assign(namesElement);
  assign((_name, { unmistakable }) => unmistakable);
  const numbered = (id: string, ...groups: unknown[]): string =>
    numbers.has(id) ? `${foundId(id, groups).start}[generated-${numbers.get(id)}]` : id;
  rewrite(holders, (old) => (attributes.has(old) ? old.value.replace(ANY_ID, numbered) : old.value));
}

/** Numbers the ids of a masked tree afresh, after parts of it were cut away. */
export function renumberTree(document: Element): void {
  renumber(findAll(document), ({ value }) => holdsIdPlaceholder(value));
}

/** Numbers the ids that the rules know. */
export function numberLibraryIds(document: Element): void {
  renumber(
    findAll(document),
    ({ name, value }) => (name !== 'class' || MAY_BE_UNMISTAKABLE.test(value)) && isGeneratedId(value),
  );
}

/** Numbers the random ids that the page refers to. */
export function numberRandomIds(document: Element): void {
  const elements = findAll(document, ({ attributes }) => attributes.length > 0);
  const parts = referredRandomParts(elements);
  if (parts.size === 0) return;
  // A leading zero sets these apart from the numbers in use, until all are numbered afresh.
  const placeholders = new Map([...parts].map((part, index) => [part, `[generated-0${index}]`]));
  const hide = (ids: string): string => replaceCandidates(ids, (part) => placeholders.get(part) ?? part);
  rewrite(elements, (attribute) => replaceIds(attribute, hide));
  renumberTree(document);
}
