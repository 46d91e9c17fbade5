/** The endings that a mask could have, to hide one span of a value. */
import { type Ending, patternEnding } from '../../page/masks/masks.js';
import { literal } from '../../page/masks/pattern.js';
import { TIME, hideTimes, timeSpans } from '../../page/masks/times.js';
import type { Element } from '../../page/tree/tree.js';
import type { Span } from '../../page/masks/holes.js';
import { type NoisyValue, type PageValue, attributeName, attributeValues, ownLeaves } from './noisy-values.js';
import type { VaryingSpan } from './varying-spans.js';

/** A context of this many words tells any span from its neighbours, or nothing will. */
const MAX_WORDS = 4;
const MAX_CONTEXT = 60;
/** A pattern rests on no number or placeholder if it can help it, since those change. */
const STEADY = String.raw`[^\p{L}\d[\]]`;
const WORD_BEFORE = new RegExp(String.raw`(?<![\p{L}\d])\p{L}{1,20}${STEADY}{0,4}$`, 'u');
const WORD_AFTER = new RegExp(String.raw`^${STEADY}{0,4}\p{L}{1,20}(?![\p{L}\d])`, 'u');
const MARK_BEFORE = new RegExp(`${STEADY}$`, 'u');

/** The text before a span, with one word more each time. */
function leads(text: string): string[] {
  const found: string[] = [];
  let rest = text;
  while (found.length < MAX_WORDS) {
    const word = WORD_BEFORE.exec(rest)?.[0];
    if (!word || rest.endsWith(`[${word}`)) break;
    rest = rest.slice(0, -word.length);
    found.push(text.slice(rest.length));
  }
  return found;
}

function tails(text: string): string[] {
  const found: string[] = [];
  let length = 0;
  while (found.length < MAX_WORDS) {
    const word = WORD_AFTER.exec(text.slice(length))?.[0];
    if (!word) break;
    length += word.length;
    found.push(text.slice(0, length));
  }
  return found;
}

/** The text on each side of a span, as far as the next span. A class has no neighbours, since their order is ours. */
function surroundings({ text, spans, place }: NoisyValue, { start, end }: Span): [before: string, after: string] {
  const from = Math.max(
    0,
    start - MAX_CONTEXT,
    ...spans.filter((other) => other.end <= start).map((other) => other.end),
  );
  const to = Math.min(end + MAX_CONTEXT, ...spans.filter((other) => other.start >= end).map((other) => other.start));
  const before = text.slice(from, start);
  const after = text.slice(end, to);
  return place === 'class' ? [before.replace(/.* /, ''), after.replace(/ .*/, '')] : [before, after];
}

/** Pairs of text before and after the hole, the best first. */
function contextsOf(value: NoisyValue, span: Span): [string, string][] {
  const [before, after] = surroundings(value, span);
  const wordsBefore = leads(before);
  const wordsAfter = tails(after);
  const mark = MARK_BEFORE.exec(before)?.[0].trim() ?? '';
  const nth = (list: string[], index: number): string | undefined => list[Math.min(index, list.length - 1)];
  const widening = Array.from({ length: MAX_WORDS }, (_, index): [string, string] => [
    nth(wordsBefore, index) ?? mark,
    nth(wordsAfter, index) ?? '',
  ]);

  // In a sentence a number has its unit after it. In a URL or an id, a value has its name before it.
  const needsTail =
    (span.hole === 'number' && attributeName(value) === undefined) ||
    (span.hole === 'base64' ? /^[\w+/-]/ : /^\p{L}/u).test(after) ||
    wordsBefore.length === 0;
  const named: [string, string][] = needsTail ? [] : [[wordsBefore[0]!, '']];
  // A value that is plainly random needs no name, and so one mask serves `form-1a2b3c4d` and `search-5e6f7a8b`.
  const bare: [string, string][] = span.hole === 'number' || span.hole === 'time' ? [] : [[mark, '']];
  return [...named, ...widening, ...bare, [before.trimStart(), after.trimEnd()]];
}

/** Whether `::time` would hide a span, whatever time it shows later. */
function isPlainTime({ text, place }: NoisyValue, { hole, start, end, values }: VaryingSpan): boolean {
  if (hole !== 'time' || typeof place === 'string' || place.kind !== 'text') return false;
  return [text.slice(start, end), ...values].every((time) => hideTimes(time) === TIME);
}

/** Such as `::text("took {number} seconds")`. The best comes first, and later ones take more of the text. */
export function endingsFor(value: NoisyValue, span: VaryingSpan): string[] {
  const patterns = contextsOf(value, span).map(
    ([before, after]) => `${literal(before)}{${span.hole}}${literal(after)}`,
  );
  const endings = patterns.map((pattern) => patternEnding(pattern.replace(/\s+/g, ' '), attributeName(value)));
  return [...new Set([...(isPlainTime(value, span) ? ['::time'] : []), ...endings])];
}

/** The values of an element that a mask with this ending reads. */
export function valuesUnder({ hides, name }: Ending, element: Element): PageValue[] {
  if (hides === 'text' || hides === 'time' || hides === 'text pattern') return ownLeaves(element);
  const attributes = attributeValues(element);
  return hides === 'param'
    ? attributes
    : attributes.filter(({ place }) => (place as string).toLowerCase() === name.toLowerCase());
}

/** What `::time` or a pattern would hide of a value, besides what is hidden already. */
export function spansUnder({ pattern }: Ending, { text }: PageValue): Span[] {
  return pattern ? pattern.spansIn(text).filter(({ start }) => text[start] !== '[') : timeSpans(text);
}
