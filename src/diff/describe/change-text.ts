import type { Change, PlacedChange } from '../match/change.js';
import { clip, count, escapeCharacter, plain } from '../../base/safe-text.js';
import { type Span, changedSpans } from './words.js';

/** A value up to this long is shown whole. */
const SHORT = 60;
/** Characters kept on each side of a changed word in a longer one. */
const AROUND = 20;
const MAX_CHANGED_SPANS = 3;
const MAX_SELECTOR = 100;

/** A Latin word with a Cyrillic or Greek letter in it, which is likely to pass for a Latin one. */
const MIXED_SCRIPTS = /\p{sc=Latin}[\p{sc=Cyrillic}\p{sc=Greek}]|[\p{sc=Cyrillic}\p{sc=Greek}]\p{sc=Latin}/u;

function appearance(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '')
    .replace(/[\u2010\u2212]/g, '-');
}

/** Spells out the spaces and characters that are the change, where the two texts would look the same. */
export function showChanged(text: string, other: string): string {
  const mixed = text.length === other.length && MIXED_SCRIPTS.test(`${text} ${other}`);
  if (!mixed && appearance(text) !== appearance(other)) return text;
  const spacesOnly = text.replace(/\s/g, '') === other.replace(/\s/g, '');
  const others = new Set(other);
  return text.replace(/[^!-~\n]/gu, (character) => {
    if (character === ' ') return spacesOnly ? '·' : character;
    const isShared = others.has(character) && !/[\s\p{M}]/u.test(character);
    return isShared ? character : character.split('').map(escapeCharacter).join('');
  });
}

function excerpt(spans: Span[], others: Span[], shorten: boolean): string {
  const shown = shorten ? spans.slice(0, 2 * MAX_CHANGED_SPANS + 1) : spans;
  const parts = shown.map(({ text, changed }, index) => {
    if (changed) return clip(showChanged(text, others[index]!.text), SHORT);
    if (!shorten) return text;
    const lead = index === 0 ? '' : text.slice(0, AROUND).replace(/(?<=\S)\s\S*$/, '');
    const tail = index === shown.length - 1 ? '' : text.slice(-AROUND).replace(/^\S*\s(?=\S)/, '');
    const savesLittle = text.length <= lead.length + tail.length + AROUND / 2;
    return savesLittle && shown.length === spans.length ? text : `${lead}…${tail}`;
  });
  return plain(parts.join(''));
}

/** Two values for printing. A long pair keeps its changed words and a little around them. */
function showValues(before: string, after: string): [string, string] {
  const [beforeSpans, afterSpans] = changedSpans(before, after);
  const shorten = Math.max(before.length, after.length) > SHORT;
  return [excerpt(beforeSpans, afterSpans, shorten), excerpt(afterSpans, beforeSpans, shorten)];
}

/** A long selector keeps its end, which says the most. */
export function shortSelector(selector: string): string {
  return selector.length > MAX_SELECTOR ? `…${selector.slice(-MAX_SELECTOR)}` : selector;
}

/** `p.price (Oak chair)`. */
export function placeText({ selector, context }: Pick<Change, 'selector' | 'context'>): string {
  const shown = shortSelector(selector);
  return plain(context ? `${shown} (${context})` : shown);
}

/** `"$1295" → "$995"`. `bare` leaves out the quotes, as the text output of the PHP tool does. */
export function effectText(
  { kind, attribute, before, after }: Omit<Change, 'selector' | 'context'>,
  bare = false,
): string {
  const quote = (value: string): string => (bare && value.trim() === value && value !== '' ? value : `"${value}"`);
  const whole = (value: string): string =>
    value.startsWith('<') ? plain(clip(value, 2 * SHORT)) : quote(plain(clip(value, SHORT)));
  if (kind === 'added') return `${bare ? '+' : 'added'} ${whole(after!)}`;
  if (kind === 'removed') return `${bare ? '-' : 'removed'} ${whole(before!)}`;
  if (kind === 'moved') return `moved ${whole(after!)}`;
  const name = attribute === undefined ? '' : `${plain(clip(attribute, SHORT))} `;
  if (before === null || after === null) {
    const verb = before === null ? 'added' : 'removed';
    const value = before ?? after;
    return value ? `${name}${verb} ${whole(value)}` : `${name}${verb}`;
  }
  const [shownBefore, shownAfter] = showValues(before, after);
  return `${name}${quote(shownBefore)} → ${quote(shownAfter)}`;
}

/** The real changes, up to `limit`, then a count of the rest and of the knock-on changes. */
export function changeLines(
  changes: PlacedChange[],
  { total = changes.length, limit, bare = false }: { total?: number; limit: number; bare?: boolean },
): string[] {
  const real = changes.filter((change) => !change.knockOn);
  const lines = real.slice(0, limit).map((change) => `${placeText(change)}: ${effectText(change, bare)}`);
  // Real changes come first, so whatever was cut after a knock-on change is one too.
  const knockOn = real.length < changes.length ? total - real.length : 0;
  const more = total - knockOn - lines.length;
  if (more > 0) lines.push(`… and ${count(more, 'more change')}`);
  if (knockOn > 0) lines.push(`… and ${count(knockOn, 'knock-on change')} (alternating classes, renumbered ids)`);
  return lines;
}
