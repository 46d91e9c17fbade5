/** Literal text with typed holes, such as `took {number} seconds`. Only what fills a hole is hidden. */
import { ANY_TIME } from './time-hole.js';
import { TIME } from './times.js';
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

export interface Pattern {
  /** As it is written in a mask, without quotes. */
  source: string;
  spansIn(text: string): Span[];
}

/** What fills each hole. A shorter hex or random value is more likely a count or a word. */
export const HOLE_FORMS: Record<Hole, string> = {
  time: ANY_TIME,
  uuid: String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`,
  number: String.raw`(?:(?<![\w-])-)?\d{1,40}(?:[.,]\d{1,40}|[\u00a0\u202f']\d{3}){0,6}(?:e-\d{1,2})?`,
  hex: String.raw`[\da-f]{4,512}`,
  random: String.raw`[a-z\d]{4,512}`,
  base64: String.raw`(?:[\w+/-]|%2[bf]){6,4096}(?:=|%3d){0,2}`,
};

export const MASKED = '[masked]';

/** What another mask has left in a golden. A hole takes it for one of its values. */
const PLACEHOLDER = String.raw`\[(?:time|token|hash|masked|generated-\d+)\]`;
const HOLE_OR_BRACE = /(\{\{|\}\}|\{\w+\})/;
const WORD_EDGE = { before: String.raw`(?<![a-z\d])`, after: String.raw`(?![a-z\d])` };

const BASE64_EDGE = String.raw`(?<![\w+/-])`;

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
function isOfItsKind(hole: Hole, value: string): boolean {
  // A time that is missing often shows as the start of Unix time.
  if (hole === 'time') return !/(?<!\d)(?:1969|1970)(?!\d)/.test(value);
  if (hole === 'random') return !mayBeWord(value);
  return hole !== 'base64' || (!mayBeWord(value) && shareOfWords(value) < 0.5);
}

/** `isAge` says that "ago" follows, without which `2d` is no time. */
export function fitsHole(hole: Hole, value: string, isAge = false): boolean {
  return wholeForm(hole).test(isAge ? `${value} ago` : value) && isOfItsKind(hole, value);
}

const wholeForms = new Map<Hole, RegExp>();

function wholeForm(hole: Hole): RegExp {
  const form = wholeForms.get(hole) ?? new RegExp(`^(?:${HOLE_FORMS[hole]})(?: ago)?$`, 'i');
  wholeForms.set(hole, form);
  return form;
}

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

function compile(literals: string[], holes: Hole[]): RegExp {
  const body = holes.map((hole, index) => `(${HOLE_FORMS[hole]}|${PLACEHOLDER})(${literalForm(literals[index + 1]!)})`);
  // No match starts or ends inside a word or a number.
  let before = /^[a-z\d]|^$/i.test(literals[0]!) ? WORD_EDGE.before : '';
  if (literals[0] === '' && holes[0] === 'base64') before = BASE64_EDGE;
  const after = /[a-z\d]$|^$/i.test(literals.at(-1)!) ? WORD_EDGE.after : '';
  return new RegExp(`${before}(${literalForm(literals[0]!)})${body.join('')}${after}`, 'gid');
}

/** Throws for a pattern that could hide nothing, or is not meant as it is written. */
export function parsePattern(source: string): Pattern {
  const { literals, holes } = splitPattern(source);
  const sameText = (a: string, b: string): boolean => a.replace(/\s+/g, ' ') === b.replace(/\s+/g, ' ');
  let form: RegExp | undefined;

  const spansOf = (match: RegExpExecArray): Span[] | undefined => {
    // The forms of the holes ignore case, and the text between them must not.
    if (!literals.every((text, index) => sameText(text, match[index * 2 + 1]!))) return undefined;
    const values = holes.map((_, index) => match[index * 2 + 2]!);
    if (!values.every((value, index) => value.startsWith('[') || isOfItsKind(holes[index]!, value))) return undefined;
    return holes.map((hole, index) => {
      const [start, end] = match.indices![index * 2 + 2]!;
      return { start, end, hole };
    });
  };
  const spansIn = (text: string): Span[] => {
    form ??= compile(literals, holes);
    const spans: Span[] = [];
    form.lastIndex = 0;
    for (let match = form.exec(text); match; match = form.exec(text)) {
      const found = spansOf(match);
      // The text after a hole may be the text before the next, as in ",{number},".
      form.lastIndex = found ? found.at(-1)!.end : match.index + 1;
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
