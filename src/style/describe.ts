/** Causes in words. */
import { equalStart } from '../base/equal-ends.js';
import { clip, count, plain } from '../base/safe-text.js';
import type { Cause } from '../diff/causes/cause.js';
import type { FoundCause, StyleCause } from './causes.js';
import { ABSENT, ELEMENT, type PropertyChange } from './changes.js';
import type { StyleRule } from './declarations.js';

const MAX_VALUE_LENGTH = 70;
const MAX_PROPERTIES = 6;
/** Rules stand beside a change up to this width, and else below it. */
const MAX_HEAD_LENGTH = 56;
const CONTEXT = 20;

/** Two long values, from a little before where they part. */
function shortValues(before: string, after: string): string {
  const same = equalStart(before, after);
  const isLong = Math.max(before.length, after.length) > MAX_VALUE_LENGTH && same > MAX_VALUE_LENGTH - CONTEXT;
  const start = isLong ? before.lastIndexOf(' ', same - CONTEXT) + 1 : 0;
  // A long first word must not use up the room.
  const length = MAX_VALUE_LENGTH + (same - start > CONTEXT * 2 ? same - start : 0);
  const shorten = (value: string): string => clip(start > 0 ? `…${value.slice(start)}` : value, length);
  return `${shorten(before)} → ${shorten(after)}`;
}

function propertyText({ name, before, after }: PropertyChange): string {
  if (name === ELEMENT && before === ABSENT) return 'added';
  if (name === ELEMENT && after === ABSENT) return 'removed';
  return `${name}: ${shortValues(before, after)}`;
}

function propertyLines({ properties }: StyleCause): string[] {
  const more = properties.length - MAX_PROPERTIES;
  return [...properties.slice(0, MAX_PROPERTIES).map(propertyText), ...(more > 0 ? [`… and ${more} more`] : [])];
}

function placeOf({ source, line }: StyleRule): string {
  const file = source.split('/').findLast(Boolean) ?? source;
  return line > 0 ? `${file}:${line}` : file;
}

function ruleLines({ rules }: StyleCause): string[] {
  const width = Math.max(...rules.map((rule) => placeOf(rule).length));
  return rules.map((rule) => {
    const declaration = `{ ${rule.property}: ${clip(rule.value, MAX_VALUE_LENGTH)} }`;
    return `${placeOf(rule).padEnd(width)}  ${clip(rule.selector, MAX_VALUE_LENGTH)} ${declaration}`;
  });
}

function causeLines(cause: StyleCause): string[] {
  const place = plain(cause.selector + (cause.elements > 1 ? ` (${count(cause.elements, 'element')})` : ''));
  const [first, ...others] = propertyLines(cause).map(plain);
  const head = `${place}  ${first}`;
  const rules = ruleLines(cause).map(plain);
  if (others.length > 0 || head.length > MAX_HEAD_LENGTH) {
    const indent = ' '.repeat(place.length > MAX_HEAD_LENGTH / 2 ? 4 : place.length + 2);
    return [head, ...others.map((line) => indent + line), ...rules.map((line) => `    ${line}`)];
  }
  return rules.length === 0
    ? [head]
    : rules.map((line, index) => `${index === 0 ? head : ' '.repeat(head.length)}   ${line}`);
}

/** Up to `limit` causes, each with its rules. */
export function styleLines(causes: StyleCause[], limit: number): string[] {
  const more = causes.length - limit;
  return [...causes.slice(0, limit).flatMap(causeLines), ...(more > 0 ? [`… and ${count(more, 'more cause')}`] : [])];
}

/** A cause as groups across pages need it. Where pages use an edited declaration in other ways, their line names it. */
export function groupingCause(cause: FoundCause): Cause {
  const { key, selector, elements, properties, rules, origin } = cause;
  const edited = origin === undefined ? undefined : rules[origin];
  const values = new Set(properties.map(({ before, after }) => shortValues(before, after)));
  return {
    key,
    places: [[selector]],
    effects: [
      propertyLines(cause).join('; '),
      edited && values.size === 1 ? `${edited.property}: ${[...values][0]}` : null,
      edited ? `${edited.property} is now ${clip(edited.value, MAX_VALUE_LENGTH)}` : null,
    ],
    count: elements,
    lines: ruleLines(cause).map((line) => ` ${line}`),
  };
}
