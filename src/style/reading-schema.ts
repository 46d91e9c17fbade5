/** A reading that comes back from a file or from a user's program. */
import * as v from 'valibot';
import type { Schema } from '../base/validate.js';
import { PLAIN_KIND } from './own-style.js';
import { STATES, type StyleReading } from './reading.js';

const STYLE = v.record(v.string(), v.string());
const INDEXES = v.array(v.nullable(v.number()));

export const CONDITION_KEYS = {
  viewport: v.tuple([v.number(), v.number()]),
  colorScheme: v.picklist(['light', 'dark']),
  media: v.picklist(['screen', 'print']),
};

const ELEMENT = v.object({
  name: v.string(),
  kind: v.string(),
  attributes: v.array(v.tuple([v.string(), v.string()])),
  parent: v.number(),
  markupParent: v.optional(v.number()),
  hasText: v.boolean(),
  inline: v.optional(v.array(v.string())),
  styles: INDEXES,
  pseudoElements: v.optional(v.record(v.string(), INDEXES)),
});

/** Whether all that the elements refer to is there. */
function isWhole({ elements, styles, defaults, states }: StyleReading): boolean {
  const isKnown = ([kind, indexes]: [string, (number | null)[]]): boolean =>
    indexes.length === states.length + 1 &&
    indexes.every((index) => index === null || (index in styles && Object.hasOwn(defaults, kind)));
  return (
    PLAIN_KIND in defaults &&
    elements.every(
      ({ kind, styles: own, pseudoElements = {} }) =>
        isKnown([kind, own]) && Object.entries(pseudoElements).every(isKnown),
    )
  );
}

export const READING: Schema<StyleReading> = v.pipe(
  v.object({
    version: v.literal(1),
    origin: v.string(),
    conditions: v.object(CONDITION_KEYS),
    states: v.array(v.picklist(STATES)),
    elements: v.array(ELEMENT),
    target: v.optional(v.number()),
    styles: v.array(STYLE),
    defaults: v.record(v.string(), v.object({ style: STYLE, large: STYLE, sets: v.array(v.string()) })),
    focusRing: v.string(),
    failedToLoad: v.array(v.string()),
  }),
  v.check((reading) => isWhole(reading)),
);
