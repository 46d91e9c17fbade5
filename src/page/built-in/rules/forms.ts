/** The forms of values that several rules share. */
import { isWord } from '../../masks/word.js';

/** A regular expression is one. */
export interface Form {
  test(value: string): boolean;
}

export const TOKEN = '[token]';
export const HASH = '[hash]';

/** Sources of regular expressions. */
export const UUID: string = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
export const UNIX_TIME: string = String.raw`1\d{9}(?:\d{3}|\.\d+)?`;

const WHOLE_UUID = new RegExp(`^${UUID}$`, 'i');
const LETTER_GROUPS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

/** Shorter groups of letters read as words by chance too often. */
const MIN_WORD = 4;

/** A looser test than `isWord`, for other languages than English. */
function canBeSpoken(group: string): boolean {
  return /^[A-Za-z][a-z]{2,}$/.test(group) && /[aeiouy]/i.test(group) && !/[^aeiouy]{5}|q[^u]/i.test(group);
}

/** `Settings`, `darkMode2`, `blue-500`, `h1Bold`: someone typed it, since most of its letters form words. */
export function readsAsName(text: string): boolean {
  const groups: string[] = text.match(LETTER_GROUPS) ?? [];
  if (groups.length === 0) return true;
  if (groups.every(canBeSpoken)) return true;
  const inWords = groups.filter((group) => group.length >= MIN_WORD && isWord(group)).join('');
  return inWords.length * 3 >= groups.join('').length * 2;
}

/** `contrast`, `Title`, `dark-red`: a stricter test, for a place where a hash is far more likely than a name. */
export function isPlainWord(text: string): boolean {
  return /^[A-Za-z][a-z]{2,}(?:-[a-z]{3,})*$/.test(text) && text.split('-').every(isWord);
}

/** No stand-in for a token is longer, and this much of a value shows whether it is random. */
const MAX_CHECKED_LENGTH = 300;
const SWITCH = /^(?:-?[01]|on|off|yes|no|nil|nan|n\/a)$/i;
const TYPED_PART = /^(?:[A-Z]+|[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*)?$/;

/** Base 64, hex, and what joins the parts of a signed value. Template code needs other characters. */
function hasTokenCharacters(value: string): boolean {
  return !/[^\w+/=.:|~-]/.test(value) && /[A-Za-z\d]/.test(value);
}

/** `undefined`, `__CSRF_TOKEN__`, `System.String`, `Error500`: what a broken template prints in place of a token. */
function isStandIn(value: string): boolean {
  if (value.length > MAX_CHECKED_LENGTH || /^[\da-f]{8,}$/i.test(value)) return false;
  if (SWITCH.test(value)) return true;
  const parts = value.replace(/\d{1,3}$/, '').split(/[^A-Za-z\d]/);
  if (!parts.every((part) => TYPED_PART.test(part))) return false;
  const typed = parts.filter(Boolean);
  if (typed.length > 1 && typed.every((part) => part.length < MIN_WORD || isWord(part))) return true;
  return /[cx]srf|token|nonce|notprovided/i.test(value) || (/[A-Za-z]{4}/.test(value) && readsAsName(value));
}

/** For a name that only ever holds a token, whose length and alphabet depend on version and settings. */
export const ANY_TOKEN: Form = { test: (value) => hasTokenCharacters(value) && !isStandIn(value) };

const MIN_RANDOM_LENGTH = 16;
/** A file, and the address of a coin's contract, are known by a long random value too. */
const NAMES_A_THING = /\.(?:jpe?g|png|gif|webp|avif|svg|pdf|mp[34]|zip|csv|json|html?|txt)$|^0x[\da-f]{40}$/i;

function isLongAndRandom(value: string): boolean {
  if (value.length < MIN_RANDOM_LENGTH || !hasTokenCharacters(value) || NAMES_A_THING.test(value)) return false;
  if (/^\d+$/.test(value)) return value.length >= 32;
  if (/^[\da-f]+$/i.test(value) || WHOLE_UUID.test(value)) return true;
  const start = value.slice(0, MAX_CHECKED_LENGTH);
  if (readsAsName(start)) return false;
  if (/[a-z]/.test(start) && /[A-Z]/.test(start)) return /[A-Za-z\d]{6}/.test(start);
  // In one case, a slug or a voucher has short parts, or its digits in one or two groups.
  return /[A-Za-z\d]{24}/.test(start) || (/[A-Za-z\d]{16}/.test(start) && /\d\D+\d+\D+\d/.test(start));
}

/** For a name that people use for other things too. */
export const LONG_RANDOM: Form = { test: isLongAndRandom };

/** For a name that as often holds the id of a record: a UUID, or the 24 hex digits of a MongoDB object. */
export const LONG_RANDOM_NO_RECORD: Form = {
  test: (value) => isLongAndRandom(value) && !WHOLE_UUID.test(value) && !/^[\da-f]{24}$/.test(value),
};
