/** Random ids of no known library. The evidence is that the page itself refers to them. */
import { groupBy } from '../../base/group-by.js';
import { isWord } from '../masks/word.js';
import { type Attribute, type Element, attributeOf } from '../tree/tree.js';
import { UUID, readsAsName } from './rules/forms.js';

/** Attributes whose value is a list of ids. */
export const ID_REFERENCE: RegExp =
  /^(?:for|form|list|headers|popovertarget|commandfor|aria-(?:activedescendant|controls|describedby|details|errormessage|flowto|labelledby|owns))$/;

const CANDIDATE = new RegExp(`(?<![A-Za-z\\d])(?:${UUID}|[A-Za-z\\d]{7,64})(?![A-Za-z\\d])`, 'gi');
const FRAGMENT = /#([\w:.-]+)/g;

/** `9f3ac41e` and `k3x9q2m` are random. `20240101`, `address2`, `row1col2` and `B07XJ8C8F5` are not. */
function isRandom(part: string): boolean {
  if (part.includes('-')) return true;
  if (/^[\da-f]{8,}$/.test(part)) return /[a-f]/.test(part) && /\d/.test(part);
  const isScrambled = /[a-z]\d+[a-z]|^\d+[a-z]+\d|[A-Z]{2}[a-z]+[A-Z]{2}|[a-z][A-Z]\d*[a-z]?[A-Z\d]+[a-z]/.test(part);
  return isScrambled && !readsAsName(part);
}

/** Replaces each part of an id that could be random. */
export function replaceCandidates(ids: string, replace: (part: string) => string): string {
  return ids.replace(CANDIDATE, replace);
}

export function holdsRandomPart(id: string): boolean {
  return /[\dA-Z]/.test(id) && (id.match(CANDIDATE)?.some(isRandom) ?? false);
}

/** A plain link to a fragment is no evidence, since it is as often the permanent link of a record. */
function refersToId({ name, value }: Attribute, element: Element): boolean {
  if (ID_REFERENCE.test(name)) return true;
  if (name === 'href' && element.name === 'a') return false;
  return value.includes('url(') || (value.startsWith('#') && (name.endsWith('href') || name.startsWith('data-')));
}

/** The value of an attribute, with `replace` applied to the ids in it. */
export function replaceIds(attribute: Attribute, replace: (ids: string) => string): string {
  const { name, value } = attribute;
  if (name === 'id' || ID_REFERENCE.test(name)) return replace(value);
  return value.includes('#') ? value.replace(FRAGMENT, replace) : value;
}

function idsIn({ name, value }: Attribute): string[] {
  return ID_REFERENCE.test(name) ? value.split(/\s+/) : Array.from(value.matchAll(FRAGMENT), ([, id]) => id!);
}

function shapeOf(part: string): string {
  return isWord(part) ? part : '*'.repeat(part.length);
}

function randomPartsOfAlike(ids: string[]): string[] {
  const parts = ids.map((id): string[] => id.match(CANDIDATE) ?? []);
  const randomPlaces = new Set(parts.flatMap((own) => own.flatMap((part, place) => (isRandom(part) ? place : []))));
  return parts.flatMap((own) => own.filter((_, place) => randomPlaces.has(place)));
}

/** The random parts of the ids that an element has and an attribute refers to. */
export function referredRandomParts(elements: Element[]): Set<string> {
  const referred = new Set<string>();

  for (const element of elements) {
    for (const attribute of element.attributes) {
      if (refersToId(attribute, element)) for (const id of idsIn(attribute)) referred.add(id);
    }
  }
  const ids = elements.map((element) => attributeOf(element, 'id') ?? '').filter((id) => referred.has(id));
  // Of many draws, some are all digits or all letters. They count when another id of the same shape is plainly random.
  const partsByShape = groupBy(ids, (id) => replaceCandidates(id, shapeOf));
  return new Set([...partsByShape.values()].flatMap(randomPartsOfAlike));
}
