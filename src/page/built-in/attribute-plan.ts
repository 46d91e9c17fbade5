import { byName } from './by-name.js';
import { namesElement } from './generated-ids.js';
import { MAY_REFER_TO_ID } from './random-ids.js';
import type { AttributeRule } from './rules/attribute-rules.js';
import { MAY_HOLD_CLASS_HASH } from './rules/class-rules.js';
import { MAY_BE_UNMISTAKABLE } from './rules/id-rules.js';
import { RULES } from './rules/table.js';
import { isTokenName } from './tokens.js';

/** What can apply to an attribute, as far as its name tells. */
export interface Plan {
  /** Its name in a golden. Null when it is left out. */
  name: string | null;
  rules: AttributeRule[];
  /** The name under which its whole value may be a token. */
  tokenName: string | undefined;
  holds: 'field value' | 'asset' | 'integrity' | 'prose' | 'anything';
  namesElement: boolean;
  /** One test that every value with noise passes. Most values fail it, and need no other. */
  mayHoldNoise: RegExp;
}

const ASSET_ATTRIBUTE =
  /^(?:(?:data-)?src(?:set)?|data-precedence|imagesrcset|href|poster|(?:component|renderer|before-hydration)-url)$/;
const PROSE_ATTRIBUTE = /^(?:id|title|alt|placeholder|aria-label|d)$/;
/** Lists and grids keep the ids of their records in these. */
const RECORD_ATTRIBUTE = /^data-(?:key|sid|session)/;
/** Every URL with a parameter or a port has one of these, and so has JSON and code. */
export const PUNCTUATION: RegExp = /[=:%(]/;

const anyOf = (...tests: RegExp[]): RegExp => new RegExp(tests.map(({ source }) => source).join('|'));
const NOISE_IN_CLASS = anyOf(MAY_HOLD_CLASS_HASH, MAY_BE_UNMISTAKABLE, MAY_REFER_TO_ID);
const NOISE_IN_ANY_ATTRIBUTE = anyOf(PUNCTUATION, MAY_BE_UNMISTAKABLE, MAY_REFER_TO_ID);
const NOT_EMPTY = /[^]/;

function shownName(attribute: string): string | null {
  for (const { name, confirm } of RULES.markers) {
    const found = name.exec(attribute);
    if (found && (!confirm || confirm(attribute))) return found[1] ?? null;
  }
  return attribute;
}

function contentOf(attribute: string): Plan['holds'] {
  if (attribute === 'value' || attribute === 'content') return 'field value';
  if (attribute === 'integrity') return 'integrity';
  if (ASSET_ATTRIBUTE.test(attribute)) return 'asset';
  return PROSE_ATTRIBUTE.test(attribute) ? 'prose' : 'anything';
}

export const planFor: (attribute: string) => Plan = byName((attribute): Plan => {
  const bareName = attribute.replace(/^data-/, '');
  const mayBeToken = attribute !== 'key' && !RECORD_ATTRIBUTE.test(attribute) && isTokenName(bareName);
  const rules = RULES.attributes.filter((rule) => rule.attribute.test(attribute));
  const holds = contentOf(attribute);
  const isPlain =
    rules.length === 0 && !mayBeToken && !namesElement(attribute) && (holds === 'prose' || holds === 'anything');
  const inValue = isPlain ? NOISE_IN_ANY_ATTRIBUTE : NOT_EMPTY;
  return {
    name: shownName(attribute),
    rules,
    tokenName: mayBeToken ? bareName : undefined,
    holds,
    namesElement: namesElement(attribute),
    mayHoldNoise: attribute === 'class' ? NOISE_IN_CLASS : inValue,
  };
});
