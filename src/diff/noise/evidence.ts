/** Whether a span that changed between two runs is noise by its look. It may as well be an edit, so the bar is high. */
import { shareOfWords, type Span } from '../../page/masks/holes.js';
import { AGE, AGE_IN_WORDS } from '../../page/masks/time-hole.js';
import { isShapedLikeName } from '../../page/masks/word.js';
import { words } from '../../page/tree/tag-traits.js';
import type { Element } from '../../page/tree/tree.js';
import { readTime } from './current-time.js';
import type { PageValue } from './noisy-values.js';
import type { VaryingSpan } from './varying-spans.js';

const MEDIA_FILE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|mp[34]|webm|ogg|pdf)(?![a-z\d])/i;
const SHOWS_MEDIA = words('img source video audio iframe embed object image');
/** A parameter with such a name is drawn or signed for each install, also in the URL of a picture. */
const SECRET_NAME = /[?&;][\w-]*(?:tok|token|sig|signature|key|nonce|auth|hmac|session)=$/i;
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;
/** A clock shows no earlier year. */
const FIRST_YEAR = 2020;
const DURATION_UNIT = /^\s?(?:ms|[µu]s|s|secs?|seconds|milliseconds)(?![\p{L}\d])/u;
const MIN_HEX_LENGTH = 7;
const MAX_CLIMB = 2;

/** The text that follows or precedes an inline element, such as " ago" after `<a>12 minutes</a>`. */
function textBeside(element: Element, step: 1 | -1): string {
  let inner = element;
  for (let climbed = 0; inner.parent && climbed < MAX_CLIMB; climbed++) {
    const { children } = inner.parent;
    const neighbour = children[children.indexOf(inner) + step];
    if (neighbour) return neighbour.kind === 'text' ? neighbour.value : '';
    inner = inner.parent;
  }
  return '';
}

let ageForm: RegExp | undefined;

/** "3 days" may be a delivery time. */
export function isSpanOfTime(time: string): boolean {
  ageForm ??= new RegExp(`^(?:${AGE}) ago$`, 'i');
  return ageForm.test(`${time} ago`);
}

/** Whether a span of time is told as an age: "3 days ago", "vor 3 Tagen". */
export function isToldAsAge({ text, element, place }: PageValue, { start, end }: Span): boolean {
  const beside = (step: 1 | -1): string => (typeof place === 'string' ? '' : textBeside(element, step));
  const before = text.slice(0, start).trim() || beside(-1);
  const after = text.slice(end).trim() || beside(1);
  return (
    new RegExp(`^(?:${AGE_IN_WORDS})$`, 'i').test(text.slice(start, end)) ||
    /^\s*ago\b/i.test(after) ||
    /(?:il y a|\bvor|\bhace)\s*$/i.test(before)
  );
}

/** Two draws of a random value have next to nothing in common, unlike `AB1234` and `AB1299`. */
function differThroughout([first = '', ...others]: string[]): boolean {
  return others.every(
    (other) => Array.from(first).filter((character, index) => other[index] === character).length * 2 < first.length,
  );
}

/** The hash or id of a picture is its content. */
function namesMedia({ element, place, text }: PageValue): boolean {
  if (typeof place !== 'string') return false;
  return MEDIA_FILE.test(text) || (SHOWS_MEDIA.has(element.name) && /src|poster|^data$|href/.test(place));
}

/** Not a word of any language, a name such as `PostgreSQL` or `btn-lg`, nor a code such as `WH1000XM4`. */
function looksDrawn(drawn: string, minLength: number): boolean {
  if (drawn.length < minLength || shareOfWords(drawn) >= 0.5) return false;
  return !drawn.split(/[-_]/).every(isShapedLikeName) && (/[a-z]/.test(drawn) || drawn.length >= 24);
}

function looksRandom(value: PageValue, { hole, start, values }: VaryingSpan): boolean {
  const before = value.text.slice(Math.max(0, start - 40), start);
  const isSecret = SECRET_NAME.test(before);
  if ((namesMedia(value) && !isSecret) || !differThroughout(values)) return false;
  if (hole === 'uuid') return true;
  const isName = value.place === 'class' || value.place === 'id' || value.place === 'for';
  const { length } = values[0]!;
  const sameLength = values.every((drawn) => drawn.length === length);
  if (hole === 'hex') {
    const isColour = before.endsWith('#') && length <= 8 && value.place !== 'href';
    return sameLength && !isColour && length >= (isSecret ? 6 : MIN_HEX_LENGTH);
  }
  const isDrawn = (drawn: string): boolean => {
    const mixesCase = /[a-z]/.test(drawn) && /[A-Z]/.test(drawn);
    return looksDrawn(drawn, mixesCase || isName || isSecret ? 6 : 8);
  };
  // A short draw may happen to look like a name or a code. Its length then tells.
  return sameLength ? values.some(isDrawn) : values.every(isDrawn);
}

/** Whether a clock could have shown one value and then the other. */
function mayBeClock([old, now]: [string, string]): boolean {
  if (/^\d{10}(?:\d{3}|\.\d+)?$/.test(now)) return Number(now.slice(0, 10)) * 1000 < Date.now() + 2 * YEAR_MS;
  // `202603` is more often an id, and `2024.1.3` a version.
  if (/^\d{6}$/.test(now)) return Math.abs(Number(now.slice(0, 4)) - new Date().getFullYear()) <= 1;
  if (/^\d{4}\.(?:\d\.\d+|\d+\.\d)$/.test(now)) return false;
  const times = [readTime(old), readTime(now)];
  if (times.every(({ date, clock }) => date.length === 0 && clock?.isRound)) return false;
  const [oldYear = FIRST_YEAR, newYear = oldYear] = times.map(({ date }) => date.find((number) => number > 999));
  return oldYear >= FIRST_YEAR && newYear >= oldYear;
}

/** A footer's year, one New Year later. The server's clock may be ahead of this one. */
function isTurnOfYear([old, now]: [string, string]): boolean {
  return Number(now) === Number(old) + 1 && [old, now].includes(String(new Date().getFullYear()));
}

/** A measured time has a fraction or is in milliseconds. "30 seconds" may be a setting, and so is a CSS transition. */
export function isDuration({ text, place }: PageValue, { hole, end, values }: VaryingSpan): boolean {
  const unit = hole === 'number' && place !== 'style' ? DURATION_UNIT.exec(text.slice(end))?.[0].trim() : undefined;
  return unit !== undefined && (/^(?:m|[µu]s)/.test(unit) || values.some((value) => /\d[.,]\d/.test(value)));
}

/** Whether a span is noise by its look. `side` says which of its two values comes first. */
export function looksLikeNoise(value: PageValue, span: VaryingSpan, side: 'before' | 'after'): boolean {
  const { hole, values } = span;
  const inOrder = (side === 'before' ? values : values.toReversed()) as [string, string];
  if (hole === 'time') return values.some(isSpanOfTime) ? isToldAsAge(value, span) : mayBeClock(inOrder);
  return hole === 'number' ? isTurnOfYear(inOrder) || isDuration(value, span) : looksRandom(value, span);
}
