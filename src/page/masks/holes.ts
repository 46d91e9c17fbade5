/** The kinds of value that a pattern can hide. */
import { ANY_TIME } from './time-hole.js';
import { isWord } from './word.js';

/** From the narrowest to the widest. */
export const HOLES = ['time', 'uuid', 'number', 'hex', 'random', 'base64'] as const;

export type Hole = (typeof HOLES)[number];

/** A stretch of a text that fills a hole. */
export interface Span {
  start: number;
  end: number;
  hole: Hole;
}

/** What fills each hole. A shorter hex or random value is more likely a count or a word. */
export const HOLE_FORMS: Record<Hole, string> = {
  time: String.raw`${ANY_TIME}(?![a-z\d])`,
  uuid: String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`,
  number: String.raw`(?:(?<![\w-])-)?\d{1,40}(?:[.,]\d{1,40}|[\u00a0\u202f']\d{3}){0,6}(?:e-\d{1,2})?`,
  hex: String.raw`[\da-f]{4,512}`,
  random: String.raw`[a-z\d]{4,512}`,
  base64: String.raw`(?:[\w+/-]|%2[bf]){6,4096}(?:=|%3d){0,2}`,
};

/** The form of a time is slow to compile. A text such as "$995" is spared that. */
const MAY_START_TIME = /[a-z\u00c0-\u04ff]|\d{1,4}(?:[^\d\s,]|\s[^\d\s])|(?:1[5-9]|2[01])\d{4}/iy;

const forms = new Map<Hole, RegExp>();

/** Where the value ends that has the form of a hole and starts at `start`. Undefined if there is none. */
export function endOfForm(hole: Hole, text: string, start: number): number | undefined {
  MAY_START_TIME.lastIndex = start;
  if (hole === 'time' && !MAY_START_TIME.test(text)) return undefined;
  // One for each hole serves every pattern.
  const form = forms.get(hole) ?? new RegExp(HOLE_FORMS[hole], 'iy');
  forms.set(hole, form);
  form.lastIndex = start;
  return form.test(text) ? form.lastIndex : undefined;
}

/** Also a capitalized one of another language, or with a number: `Unbekannt`, `Error500`. */
function mayBeWord(value: string): boolean {
  const stem = /^([A-Z][a-z]{4,})\d{0,3}$/.exec(value)?.[1];
  return isWord(value) || (stem !== undefined && stem.replace(/[^aeiouy]/gi, '').length * 4 >= stem.length);
}

/** The share of a value's characters that stand in words, as in a path or a slug. */
export function shareOfWords(value: string): number {
  const wordy = value.split(/[^a-z]+/i).filter((part) => part.length > 2 && isWord(part));
  return wordy.join('').length / value.length;
}

/** Whether a value of the right form is also what the hole stands for, and no sign of a fault. */
export function isOfItsKind(hole: Hole, value: string): boolean {
  // A time that is missing often shows as the start of Unix time.
  if (hole === 'time') return !/(?<!\d)(?:1969|1970)(?!\d)/.test(value);
  if (hole === 'random') return !mayBeWord(value);
  return hole !== 'base64' || (!mayBeWord(value) && shareOfWords(value) < 0.5);
}

/** `isAge` says that "ago" follows, without which `2d` is no time. */
export function fitsHole(hole: Hole, value: string, isAge = false): boolean {
  return endOfForm(hole, isAge ? `${value} ago` : value, 0) === value.length && isOfItsKind(hole, value);
}
