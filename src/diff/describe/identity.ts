import { clip } from '../../base/safe-text.js';
import { type Cause, type Part, causeKey } from '../causes/cause.js';

const MAX_VALUE = 24;
/** What a template prints when a value is missing or wrong. */
const BROKEN_VALUE = /\b(?:NaN|undefined|null|Invalid Date)\b|\[object \w+\]|\{\{|\$\{|<%/g;

/** What an edit was, apart from the page that it is on. */
export type Identity = Pick<Cause, 'key' | 'family' | 'parts'>;

/** An edit that is one with any other of this family that has the same parts, and may be one with the rest. */
export function identityInFamily(traits: unknown[], values: Part[]): Identity {
  const family = causeKey(...traits);
  const parts = values.map(([what, within, value]): Part =>
    value.length <= MAX_VALUE ? [what, within, value] : [what, within, clip(value, MAX_VALUE), causeKey(value)],
  );
  return { key: causeKey(family, parts), family, parts };
}

/** A value that holds one of these never hides among those that vary. */
export function brokenValuesIn(text: string): string[] {
  return [...new Set(text.match(BROKEN_VALUE))].sort();
}
