/** Tells a word from letters that were drawn at random. */

/** What a template prints in place of a missing value. Some are too short or too odd for the test below. */
const MISSING_VALUE = /^(?:undefined|null|nil|none|nan|true|false|array|object|error|unknown|default|infinity)$/i;

/** For each letter from a to z, the letters that commonly follow it in English words. */
const FOLLOWERS = `bcdfgiklmnprstuvwxyz acdeijlmoprstuy acdehiklmorstuy abcdegilnorstuv abcdefghiklmnopqrstuvwxy
  aefilorstuy aeghilmnorsu aeilmortuy abcdefglmnoprstvxz aeiou aeilosy abcdefilnopstuvy abdeilmopstuy
  acdefghiklmnoprstuvy abcdefgiklmnoprstuvwxyz adehiloprstuy u abcdefgiklmnoprstuvwy
  acdefghiklmnopstuwy acdefhilmnoprstuwy abcdefgilmnoprstx aeio aehinors aceimpt acefilmnopst aei`.split(/\s+/);

/** `primary`, `Primary`, `PRIMARY`, `darkMode`: the pieces that someone would have typed as words. */
const WORD_CASE = /^(?:[A-Z]+|[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*)$/;

function readsAsEnglish(word: string): boolean {
  if (!/[aeiouy]/.test(word) || /[^aeiouy]{5}/.test(word)) return false;
  const followersOf = (letter: string): string => FOLLOWERS[letter.charCodeAt(0) - 'a'.charCodeAt(0)]!;
  return Array.from(word.slice(1)).every((letter, index) => followersOf(word[index]!).includes(letter));
}

/** Whether a run of letters reads as a word, or as several in camel case. Anything with a digit is none. */
export function isWord(text: string): boolean {
  if (MISSING_VALUE.test(text)) return true;
  return WORD_CASE.test(text) && text.split(/(?<=[a-z])(?=[A-Z])/).every((part) => readsAsEnglish(part.toLowerCase()));
}

const TYPED_NAME = /^(?:[A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*(?:[A-Z]{2,3})?)?\d*$/;

/** Whether it has the shape of a name in any language: `topnav`, `PostgreSQL`, `adresZeile2`. */
export function isShapedLikeName(text: string): boolean {
  return TYPED_NAME.test(text);
}
