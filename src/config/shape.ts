/** Checks options and JSON files against what they may hold. */
import { closest, distance } from 'fastest-levenshtein';

/** What a value must be: a test, and the words for it. */
export type Kind = [test: (value: unknown) => boolean, wanted: string];
export type Shape = Record<string, Kind>;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isText = (value: unknown): boolean => typeof value === 'string';
const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);
const isStatus = (value: unknown): boolean =>
  Number.isInteger(value) && (value as number) >= 100 && (value as number) < 600;

export const ANY: Kind = [() => true, 'anything'];
export const TEXT: Kind = [isText, 'a string'];
export const TEXTS: Kind = [(value) => [value].flat().every(isText), 'a list of strings'];
export const FLAG: Kind = [(value) => typeof value === 'boolean', 'true or false'];
export const POSITIVE: Kind = [(value) => typeof value === 'number' && value > 0, 'a number above 0'];
export const RECORD: Kind = [isRecord, 'an object'];
export const PAIRS: Kind = [
  (value) => isRecord(value) && Object.values(value).every(isScalar),
  'an object of names and values',
];
export const STATUS: Kind = [
  (value) => [value].flat().every(isStatus),
  'an HTTP status such as 404, without quotes, or a list of them',
];

const LIMITS: Shape = { maxBytes: POSITIVE, maxDepth: POSITIVE, maxPixels: POSITIVE };

export const RULES: Shape = {
  root: TEXT,
  mask: TEXTS,
  keep: TEXTS,
  builtInMasks: FLAG,
  limits: [
    (value) => isRecord(value) && !wrongValue(value, LIMITS) && unknownKeys(value, LIMITS).length === 0,
    'an object with a positive maxBytes, maxDepth or maxPixels',
  ],
};

/** The image engine checks the values of the first three. */
export const SCREENSHOT: Shape = {
  threshold: ANY,
  localThreshold: ANY,
  ignore: ANY,
  mask: TEXTS,
  fullPage: FLAG,
  allowBlank: FLAG,
  timeout: POSITIVE,
};

/** In a JSON file, null says the same as leaving the key out. */
export function withoutNulls<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null)) as T;
}

/** ` Did you mean "mask"?`, or nothing when there is no word to offer. */
export function didYouMean(word: string, known: string[], always = false): string {
  const nearest = known.length > 0 ? closest(word, known) : undefined;
  return nearest && (always || distance(word, nearest) <= Math.max(2, word.length / 3))
    ? ` Did you mean "${nearest}"?`
    : '';
}

/** A sentence for each key that the shape does not have. */
export function unknownKeys(object: object, shape: Shape): string[] {
  const known = Object.keys(shape);
  return Object.keys(object)
    .filter((key) => !known.includes(key))
    .map((key) => `unknown key ${JSON.stringify(key)}.${didYouMean(key, known, true)}`);
}

/** A sentence about the first value of the wrong kind. Null counts as absent. The value is not quoted: it may be a secret. */
export function wrongValue(object: object, shape: Shape): string | undefined {
  for (const [key, [test, wanted]] of Object.entries(shape)) {
    const value = (object as Record<string, unknown>)[key];
    if (value != null && !test(value)) return `"${key}" must be ${wanted}.`;
  }
  return undefined;
}
