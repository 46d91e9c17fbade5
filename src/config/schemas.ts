/** What options and settings may hold. The config, manifests, matchers and the engine share these. */
import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import { type ObjectSchema, type Schema, isRecord, settings, unknownKeys, validate } from '../base/validate.js';
import { type Scope, checkSelectors } from '../diff/scope/scope.js';
import { IMAGE_LIMITS } from '../image/image-options.js';
import type { Limits, Rules } from '../page/tree/rules.js';
import { STATES } from '../style/reading.js';

export type Pairs = Record<string, string | number | boolean>;

export const TEXT: Schema<string> = v.string('a string');
export const FLAG: Schema<boolean> = v.boolean('true or false');
export const POSITIVE: Schema<number> = v.message(v.pipe(v.number(), v.gtValue(0)), 'a number above 0');

/** One item stands for a list of one. */
function oneOrMore<T>(item: Schema<T>, wanted: string): Schema<T[]> {
  return v.pipe(
    v.message(v.union([v.array(item), item]), wanted),
    v.transform((value) => (Array.isArray(value) ? value : [value])),
  );
}

const TRIMMED = v.pipe(v.string(), v.trim());
export const HOSTS: Schema<string[]> = oneOrMore(TRIMMED, 'a list of host names, such as ["shop.test"]');
export const SELECTORS: Schema<string[]> = oneOrMore(TRIMMED, 'a list of CSS selectors, such as [".clock"]');

export const STATUSES: Schema<number[]> = oneOrMore(
  v.pipe(v.number(), v.integer(), v.minValue(100), v.maxValue(599)),
  'an HTTP status such as 404, without quotes, or a list of them',
);

/** Not `v.record`, which drops names such as "constructor". */
export const PAIRS: Schema<Pairs> = v.custom<Pairs>(
  (value) => isRecord(value) && v.is(v.array(v.union([v.string(), v.number(), v.boolean()])), Object.values(value)),
  'an object of names and values',
);

export const LIMITS: ObjectSchema<Limits> = settings({ maxBytes: POSITIVE, maxDepth: POSITIVE, maxPixels: POSITIVE });

/** The keys of `Rules`. */
export const RULE_KEYS = {
  root: v.string('one CSS selector, such as "main"'),
  mask: SELECTORS,
  keep: SELECTORS,
  builtInMasks: FLAG,
  allowBlank: FLAG,
  limits: v.pipe(
    v.unknown(),
    v.check((limits) => unknownKeys(LIMITS, limits).length === 0, 'an object with maxBytes, maxDepth or maxPixels'),
    LIMITS,
  ),
};

/** A limit that comes from the environment is a string. */
const ENGINE_LIMIT = v.pipe(v.unknown(), v.transform(Number), POSITIVE);

/** The engine has always let other keys be, also inside `limits`, and taken values that only stand for their type. */
export const ENGINE_RULES: ObjectSchema<Rules> = settings({
  ...RULE_KEYS,
  builtInMasks: v.pipe(v.unknown(), v.transform(Boolean)),
  limits: settings({ maxBytes: ENGINE_LIMIT, maxDepth: ENGINE_LIMIT, maxPixels: ENGINE_LIMIT }),
});

/** The keys of `HttpOptions`. */
export const HTTP_KEYS = { status: STATUSES, headers: PAIRS, allowHosts: HOSTS, timeout: POSITIVE, cookieName: TEXT };

const BROWSER_TIMEOUT = v.message(
  v.pipe(v.number(), v.minValue(1), v.maxValue(2 ** 31 - 1)),
  'a number of milliseconds, at least 1',
);

/** The keys of `StyleReadOptions`. */
export const STYLE_KEYS = {
  states: oneOrMore(v.picklist(STATES), 'a list of "hover" and "focus"'),
  timeout: BROWSER_TIMEOUT,
};

/** The keys that the config's `screenshot` and the screenshot matcher share. */
export const SCREENSHOT_KEYS = {
  ...IMAGE_LIMITS,
  mask: SELECTORS,
  fullPage: FLAG,
  allowBlank: FLAG,
  timeout: BROWSER_TIMEOUT,
};

/** The options of a function. A misspelt one would silently check something else, so it is an error. */
export function readOptions<T>(schema: ObjectSchema<T>, given: unknown, owner: string): T {
  const refuse = (problem: string): Error => usageError(`Bad options for ${owner}: ${problem}`);
  const [unknownKey] = unknownKeys(schema, given);
  if (unknownKey) throw refuse(unknownKey);
  return validate(schema, given ?? {}, refuse);
}

/** A scope from selectors as a user gives them. */
export function readScope(selectors: unknown, allow: string[] = [], elements?: Scope['elements']): Scope {
  const list = validate(SELECTORS, selectors ?? [], (problem) => usageError(`Bad scope: ${problem}`));
  const scope = { selectors: list, allow, elements };
  checkSelectors(scope);
  return scope;
}
