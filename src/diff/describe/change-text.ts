import type { Change, PlacedChange } from '../match/change.js';
import { clip, count, escapeCharacter, plain } from '../../base/safe-text.js';
import { type Span, changedSpans } from './words.js';

/** A value up to this long is shown whole. */
const SHORT = 60;
/** Characters kept on each side of a changed word in a longer one. */
const AROUND = 20;
const MAX_CHANGED_SPANS = 3;
const MAX_SELECTOR = 100;

/** Spaces are shown only where they are the change. */
function showChanged(text: string, other: string): string {
  const spacesOnly = text.replace(/\s/g, '') === other.replace(/\s/g, '');
  if (!spacesOnly) return text;
  return text.replace(/[^\S\n]/g, (space) => (space === ' ' ? '·' : escapeCharacter(space)));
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

/** `p.price (Oak chair)`. A long selector keeps its end, which says the most. */
export function placeText({ selector, context }: Pick<Change, 'selector' | 'context'>): string {
  const shown = selector.length > MAX_SELECTOR ? `…${selector.slice(-MAX_SELECTOR)}` : selector;
  return plain(context ? `${shown} (${context})` : shown);
}

/** `"$1295" → "$995"`. `bare` leaves out the quotes, as the text output of the PHP tool does. */
export function effectText({ kind, attribute, before, after }: Change, bare = false): string {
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
