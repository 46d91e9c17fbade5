/** Finds the pieces in which several versions of one value differ, and the hole that each of them fits. */
import { HOLES, HOLE_FORMS, fitsHole, type Span } from '../../page/masks/holes.js';
import { parsePattern } from '../../page/masks/pattern.js';

/** A span of the first version, with what stands there in each. */
export interface VaryingSpan extends Span {
  values: string[];
}

/** A value that is longer is data or code, and splitting it several times over would take too long. */
const MAX_LENGTH = 200_000;
const MIN_BASE64_LENGTH = 16;

const BASE64_RUN = String.raw`(?:[\w+/-]|%2[bBfF])+(?:=(?![\w%+/-])|==|%3[dD]){0,2}`;

type Splitter = (value: string) => string[];

/** A few samples of it may happen to have no `-` or `/`, or as many of them each. The next will not. */
function isPlainlyBase64(text: string): boolean {
  return text.length >= MIN_BASE64_LENGTH && /[a-z]/.test(text) && /[A-Z]/.test(text) && fitsHole('base64', text);
}

function base64Runs(value: string): Pick<Span, 'start' | 'end'>[] {
  const runs = [...value.matchAll(new RegExp(BASE64_RUN, 'g'))].filter(([run]) => isPlainlyBase64(run));
  return runs.map(({ 0: run, index }) => ({ start: index, end: index + run.length }));
}

/** A splitter that leaves in one piece each stretch that `find` finds. */
function keeping(find: (value: string) => Pick<Span, 'start' | 'end'>[], split: Splitter): Splitter {
  return (value) => {
    const pieces: string[][] = [];
    let from = 0;
    for (const { start, end } of find(value)) {
      pieces.push(split(value.slice(from, start)), [value.slice(start, end)]);
      from = end;
    }
    return [...pieces, split(value.slice(from))].flat();
  };
}

function by(source: string): Splitter {
  const pieces = new RegExp(source, 'gi');
  return (value) => value.match(pieces) ?? [];
}

const WHOLE_VALUE = String.raw`(?<![a-z\d])(?:${HOLE_FORMS.uuid}|${HOLE_FORMS.number})(?![a-z\d]|\.\d)`;
const byWords = by(String.raw`${WHOLE_VALUE}|[a-z]{0,20}\d{1,20}\.\d{1,20}[a-z]{1,3}(?![a-z\d])|[a-z\d]+|\s+|[^]`);
const byTimes = keeping(parsePattern('{uuid}').spansIn, keeping(parsePattern('{time}').spansIn, byWords));

/** Each takes a value apart in another way, and the first that fits all versions is used. "1.5 seconds" is no time. */
const SPLITTERS = [
  keeping(base64Runs, byTimes),
  keeping(base64Runs, byWords),
  byTimes,
  byWords,
  by(`${BASE64_RUN}|[^]`),
];

/** `12ms` and `40ms`, or `row7` and `row8`: the same letters around a number. */
function numberInside(values: string[], start: number): VaryingSpan | undefined {
  const parts = values.map((value) => /^([a-z]*)([\d.]+)([a-z]*)$/i.exec(value));
  const [, lead = '', digits = '', unit] = parts[0] ?? [];
  if (!parts.every((part) => part?.[1] === lead && part[3] === unit)) return undefined;
  const from = start + lead.length;
  return { start: from, end: from + digits.length, hole: 'number', values: parts.map((part) => part![2]!) };
}

function spanFor(values: string[], start: number, isAge = false): VaryingSpan | undefined {
  const hole = HOLES.find((candidate) => values.every((value) => fitsHole(candidate, value, isAge)));
  const whole = hole && { start, end: start + values[0]!.length, hole, values };
  const isPlain = hole === 'time' || hole === 'uuid' || hole === 'number';
  return isPlain ? whole : (numberInside(values, start) ?? whole);
}

/** In `/files/…/view`, only the middle varies. */
function spanInBase64(runs: string[], start: number): VaryingSpan | undefined {
  const parts = runs[0]!.split(/(?=[-_/])|(?<=[-_/])/);
  let lead = '';
  let tail = '';
  while (parts.length > 1 && runs.every((run) => run.startsWith(lead + parts[0]))) lead += parts.shift();
  while (parts.length > 1 && runs.every((run) => run.endsWith(parts.at(-1) + tail))) tail = parts.pop() + tail;
  // One separator alone may be chance, and a part with none after it may be the start of a longer one.
  lead = /^.{2,}[-_/]/.exec(lead)?.[0] ?? '';
  tail = /[-_/].{2,}$/.exec(tail)?.[0] ?? '';
  const values = runs.map((run) => run.slice(lead.length, run.length - tail.length));
  const from = start + lead.length;
  if (values.every(isPlainlyBase64)) return { start: from, end: from + values[0]!.length, hole: 'base64', values };
  const span = spanFor(values, from);
  return span?.hole === 'base64' ? undefined : span;
}

function spansBy(splitter: Splitter, versions: string[]): VaryingSpan[] | undefined {
  const split = versions.map(splitter);
  const first = split[0]!;
  if (split.some(({ length }) => length !== first.length)) return undefined;
  const spans: VaryingSpan[] = [];
  let start = 0;
  for (const [index, piece] of first.entries()) {
    if (split.some((pieces) => pieces[index] !== piece)) {
      const values = split.map((pieces) => pieces[index]!);
      const isAge = first[index + 2] === 'ago';
      // "took 2 seconds" is a measured time, and the next may have a fraction.
      if (!isAge && first.length > 1 && values.every((value) => /^\d+\ssec/.test(value))) return undefined;
      const span = values.every(isPlainlyBase64) ? spanInBase64(values, start) : spanFor(values, start, isAge);
      if (!span) return undefined;
      spans.push(span);
    }
    start += piece.length;
  }
  return spans;
}

/** Undefined when more differs than holes can take, such as a word. */
export function varyingSpans(versions: string[]): VaryingSpan[] | undefined {
  if (versions.some(({ length }) => length > MAX_LENGTH)) return undefined;
  for (const splitter of SPLITTERS) {
    const spans = spansBy(splitter, versions);
    if (spans) return spans;
  }
  return undefined;
}

/** The same for sorted class lists, in which a class that changes may also change its place. */
export function varyingClassSpans(versions: string[]): VaryingSpan[] | undefined {
  const lists = versions.map((version) => version.split(' '));
  const changing = lists.map((list) => list.filter((name) => !lists.every((other) => other.includes(name))));
  if (changing.some(({ length }) => length !== changing[0]!.length)) return undefined;
  const spans: VaryingSpan[] = [];
  for (const [index, name] of changing[0]!.entries()) {
    const found = varyingSpans(changing.map((list) => list[index]!));
    if (!found) return undefined;
    const offset = ` ${versions[0]} `.indexOf(` ${name} `);
    spans.push(...found.map((span) => ({ ...span, start: span.start + offset, end: span.end + offset })));
  }
  return spans;
}
