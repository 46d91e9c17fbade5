/** Whether a span that changed between two runs is noise by its look. It may as well be an edit, so the bar is high. */
import type { Element } from '../../page/tree/tree.js';
import { isRandomEnough } from '../../page/masks/pattern.js';
import { AGE } from '../../page/masks/times.js';
import type { Span } from '../../page/masks/pattern.js';
import type { PageValue } from './noisy-values.js';
import type { VaryingSpan } from './varying-spans.js';

export type Evidence = 'time' | 'random' | 'duration' | 'none';

const MEDIA_FILE = /^[\w.-]*\.(?:png|jpe?g|gif|svg|webp|avif|ico|mp[34]|webm|ogg|pdf)\b/i;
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
  ageForm ??= new RegExp(`^(?:${AGE})$`, 'i');
  return ageForm.test(time);
}

/** Whether a span of time is told as an age: "3 days ago", "vor 3 Tagen". */
export function isToldAsAge({ text, element, place }: PageValue, { start, end }: Span): boolean {
  const beside = (step: 1 | -1): string => (typeof place === 'string' ? '' : textBeside(element, step));
  const before = text.slice(0, start).trim() || beside(-1);
  const after = text.slice(end).trim() || beside(1);
  return (
    /^just now$/i.test(text.slice(start, end)) ||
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

function looksRandom(value: PageValue, { hole, end, values }: VaryingSpan): boolean {
  // The hash of a picture is its content.
  if (MEDIA_FILE.test(value.text.slice(end)) || !differThroughout(values)) return false;
  if (hole === 'uuid') return true;
  const isName = value.place === 'class' || value.place === 'id' || value.place === 'for';
  return values.every((drawn) => {
    if (hole === 'hex') return drawn.length >= MIN_HEX_LENGTH && drawn.length === values[0]!.length;
    const mixesCase = /[a-z]/.test(drawn) && /[A-Z]/.test(drawn);
    return drawn.length >= (mixesCase || isName ? 6 : 8) && isRandomEnough('base64', drawn);
  });
}

/** A footer's year, one New Year later. */
function isTurnOfYear(values: string[]): boolean {
  const years = values.map(Number);
  return values.every((value) => /^20[2-4]\d$/.test(value)) && Math.max(...years) - Math.min(...years) === 1;
}

export function evidenceFor(value: PageValue, span: VaryingSpan): Evidence {
  const { hole, values, end } = span;
  const isDuration = DURATION_UNIT.test(value.text.slice(end));
  if (hole === 'time') return !values.some(isSpanOfTime) || isToldAsAge(value, span) ? 'time' : 'none';
  if (hole !== 'number') return looksRandom(value, span) ? 'random' : 'none';
  if (isTurnOfYear(values)) return 'time';
  return isDuration ? 'duration' : 'none';
}
