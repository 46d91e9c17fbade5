/** Literal text with typed holes, such as `took {number} seconds`. Only what fills a hole is hidden. */
import { HOLES, type Hole, type Span, endOfForm, fitsHole, isOfItsKind } from './holes.js';
import { TIME } from './times.js';

export interface Pattern {
  /** As it is written in a mask, without quotes. */
  source: string;
  spansIn(this: void, text: string): Span[];
}

export const MASKED = '[masked]';

/** What another mask has left in a golden. A hole takes it for one of its values. */
const PLACEHOLDER = /\[(?:time|token|hash|masked|generated-\d+)\]/y;
const HOLE_OR_BRACE = /(\{\{|\}\}|\{\w+\})/;

/** Text as it must be written in a pattern to stand for itself. */
export function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&');
}

function holeNamed(piece: string): Hole | undefined {
  if (!/^\{\w+\}$/.test(piece)) return undefined;
  const hole = HOLES.find((name) => `{${name}}` === piece);
  if (hole) return hole;
  throw new Error(`${piece} is no hole. Use ${HOLES.map((name) => `{${name}}`).join(', ')}, or {{ and }} for braces`);
}

/** The text between the holes, so one more than there are holes. */
function splitPattern(source: string): { literals: string[]; holes: Hole[] } {
  const literals = [''];
  const holes: Hole[] = [];
  for (const piece of source.split(HOLE_OR_BRACE)) {
    const hole = holeNamed(piece);
    if (hole) {
      holes.push(hole);
      literals.push('');
    } else {
      literals[holes.length] += piece === '{{' || piece === '}}' ? piece[0]! : piece;
    }
  }
  if (holes.length === 0) throw new Error('its pattern has no hole, such as {number}, so it would hide nothing');
  if (literals.slice(1, -1).includes('')) throw new Error('two holes touch in its pattern. Put the text between them');
  return { literals, holes };
}

function literalForm(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, String.raw`\s+`);
}

/** Finds where the first hole may start. No match starts inside a word or a number. */
function leadForm(text: string, hole: Hole): RegExp {
  if (text === '') return hole === 'base64' ? /(?<![\w+/-])(?=\S)/g : /(?<![A-Za-z\d])(?=\S)/g;
  return new RegExp((/^[a-z\d]/i.test(text) ? '(?<![A-Za-z\\d])' : '') + literalForm(text), 'g');
}

/** The text after a hole. Nor does a match end inside a word or a number. */
function tailForm(text: string, isLast: boolean): RegExp {
  return new RegExp(literalForm(text) + (isLast && /[a-z\d]$|^$/i.test(text) ? '(?![A-Za-z\\d])' : ''), 'y');
}

function endOfMatch(form: RegExp, text: string, start: number): number | undefined {
  form.lastIndex = start;
  return form.test(text) ? form.lastIndex : undefined;
}

/** The span of one hole and where the text after it ends. A value may give way to that text, as in `{hex}ab`. */
function fill(hole: Hole, tail: RegExp, text: string, start: number): { span: Span; next: number } | undefined {
  const placeholderEnd = endOfMatch(PLACEHOLDER, text, start);
  const longest = placeholderEnd ?? endOfForm(hole, text, start) ?? start;
  for (let end = longest; end > start; end--) {
    const next = endOfMatch(tail, text, end);
    if (next === undefined) continue;
    const value = text.slice(start, end);
    if (end === placeholderEnd || (end === longest && isOfItsKind(hole, value)))
      return { span: { start, end, hole }, next };
    // With no text after it, a shorter value would be half of a longer one.
    return end < longest && next > end && fitsHole(hole, value) ? { span: { start, end, hole }, next } : undefined;
  }
  return undefined;
}

/** Throws for a pattern that could hide nothing, or is not meant as it is written. */
export function parsePattern(source: string): Pattern {
  const { literals, holes } = splitPattern(source);
  const lead = leadForm(literals[0]!, holes[0]!);
  const tails = holes.map((_, index) => tailForm(literals[index + 1]!, index === holes.length - 1));

  const spansFrom = (text: string, start: number): Span[] | undefined => {
    const spans: Span[] = [];
    let next = start;
    for (const [index, hole] of holes.entries()) {
      const filled = fill(hole, tails[index]!, text, next);
      if (!filled) return undefined;
      spans.push(filled.span);
      next = filled.next;
    }
    return spans;
  };
  const spansIn = (text: string): Span[] => {
    const spans: Span[] = [];
    lead.lastIndex = 0;
    for (let match = lead.exec(text); match; match = lead.exec(text)) {
      const found = spansFrom(text, lead.lastIndex);
      // The text after a hole may be the text before the next, as in ",{number},".
      lead.lastIndex = found ? found.at(-1)!.end : match.index + 1;
      spans.push(...(found ?? []));
    }
    return spans;
  };
  return { source, spansIn };
}

/** All holes but `{time}` leave the same mark, so a golden still matches when a mask gets a wider hole. */
function placeholderFor(holes: Hole[], value: string): string {
  if (/^\[[a-z]+\]$/.test(value)) return value;
  return holes.includes('time') ? TIME : MASKED;
}

/** The text with a placeholder for each span. Spans that overlap get one, whichever mask came first. */
export function hideSpans(text: string, spans: Span[]): string {
  const merged: { start: number; end: number; holes: Hole[] }[] = [];
  for (const { start, end, hole } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start < last.end) {
      last.end = Math.max(last.end, end);
      last.holes.push(hole);
    } else {
      merged.push({ start, end, holes: [hole] });
    }
  }
  let hidden = '';
  let from = 0;
  for (const { start, end, holes } of merged) {
    hidden += text.slice(from, start) + placeholderFor(holes, text.slice(start, end));
    from = end;
  }
  return hidden + text.slice(from);
}
