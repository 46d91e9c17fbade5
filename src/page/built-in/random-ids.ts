/** Random ids of no known library. The evidence is that the page itself refers to them. */
import { groupBy } from '../../base/group-by.js';
import { isShapedLikeName, isWord } from '../masks/word.js';
import { type Attribute, type Element, attributeOf } from '../tree/tree.js';
import { UUID } from './rules/forms.js';

/** Attributes whose value is a list of ids. */
export const ID_REFERENCE: RegExp =
  /^(?:for|form|list|headers|popovertarget|commandfor|aria-(?:activedescendant|controls|describedby|details|errormessage|flowto|labelledby|owns))$/;

/** A cheap test that a reference to an id passes in any other attribute. */
export const MAY_REFER_TO_ID: RegExp = /^#|url\(/;

/** 21 characters of both cases that end an id. */
const NANOID = String.raw`(?=[\w-]{21}(?![\w-]))(?=(?:[a-z\d_-]*[A-Z]){3})(?=(?:[A-Z\d_-]*[a-z]){3})[\w-]{21}`;
const ANY_UUID = `${UUID}|${UUID.replaceAll('a-f', 'A-F')}`;
const CANDIDATE = new RegExp(String.raw`(?<![A-Za-z\d])(?:${ANY_UUID}|${NANOID}|[A-Za-z\d]{7,64})(?![A-Za-z\d])`, 'g');
const WHOLE_UUID = new RegExp(`^(?:${ANY_UUID})$`);
const FRAGMENT = /#([\w:.-]+)/g;

/** `9f3ac41e` and `k3x9q2m` are random. `20240101`, `address2`, `row1col2` and `B07XJ8C8F5` are not. */
function isRandom(part: string): boolean {
  if (WHOLE_UUID.test(part)) return true;
  if (/^[\da-f]{8,}$/.test(part)) return /[a-f]/.test(part) && /\d/.test(part);
  if (!/[a-z]/.test(part)) return false;
  if (isShapedLikeName(part)) return /^[a-z]{8}/.test(part) && /[^aeiouy\d]{6}|q[^u\d]/.test(part);
  const groups: string[] = part.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  const inWords = groups.filter((group) => group.length > 2 && isWord(group)).join('');
  return inWords.length * 4 < groups.join('').length * 3;
}

/** Replaces each part of an id that could be random. */
export function replaceCandidates(ids: string, replace: (part: string) => string): string {
  return ids.replace(CANDIDATE, replace);
}

function holdsRandomPart(id: string): boolean {
  return /[a-z\d]{7}|[A-Z]/.test(id) && (id.match(CANDIDATE)?.some(isRandom) ?? false);
}

/** A plain link to a fragment is no evidence, since it is as often the permanent link of a record. */
function refersToId({ name, value }: Attribute, element: Element): boolean {
  if (name === 'href' && element.name === 'a') return false;
  if (ID_REFERENCE.test(name)) return true;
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

export function refersToRandomId(attribute: Attribute, element: Element): boolean {
  return refersToId(attribute, element) && idsIn(attribute).some(holdsRandomPart);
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
