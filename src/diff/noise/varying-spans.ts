/** Finds the pieces in which several versions of one value differ, and the hole that each of them fits. */
import { HOLES, HOLE_FORMS, fitsHole } from '../../page/masks/pattern.js';
import type { Span } from '../../page/masks/pattern.js';

/** A span of the first version, with what stands there in each. */
export interface VaryingSpan extends Span {
  values: string[];
}

/** A value that is longer is data or code, and splitting it several times over would take too long. */
const MAX_LENGTH = 200_000;
const MIN_BASE64_LENGTH = 16;

let splitters: RegExp[] | undefined;

/** Each takes a value apart in another way, from the finest that means most. The first that fits all versions is used. */
function compileSplitters(): RegExp[] {
  const { time, uuid, number } = HOLE_FORMS;
  const whole = (forms: string[]): string => String.raw`(?<![a-z\d])(?:${forms.join('|')})(?![a-z\d])`;
  const word = String.raw`[a-z]*\d+(?:\.\d+)?[a-z]{1,3}(?![a-z\d])|[a-z\d]+|\s+|[^]`;
  return [
    `${whole([uuid, time, number])}|${word}`,
    // "2 seconds" is an age, and "1.5 seconds" is none.
    `${whole([uuid, number])}|${word}`,
    String.raw`(?:[\w+/-]|%2[bf])+(?:=(?![\w%+/-])|==|%3d){0,2}|[^]`,
  ].map((source) => new RegExp(source, 'gi'));
}

/** `12ms` and `40ms`, or `row7` and `row8`: the same letters around a number. */
function numberInside(values: string[], start: number): VaryingSpan | undefined {
  const parts = values.map((value) => /^([a-z]*)([\d.]+)([a-z]*)$/i.exec(value));
  const [, lead = '', digits = '', unit] = parts[0] ?? [];
  if (!parts.every((part) => part?.[1] === lead && part[3] === unit)) return undefined;
  const from = start + lead.length;
  return { start: from, end: from + digits.length, hole: 'number', values: parts.map((part) => part![2]!) };
}

function spanFor(values: string[], start: number): VaryingSpan | undefined {
  const hole = HOLES.find((candidate) => values.every((value) => fitsHole(candidate, value)));
  const whole = hole && { start, end: start + values[0]!.length, hole, values };
  const isPlain = hole === 'time' || hole === 'uuid' || hole === 'number';
  return isPlain ? whole : (numberInside(values, start) ?? whole);
}

/** Letters of both cases are likely base64, whose other characters these few samples happen to lack. */
function widenedToBase64(span: VaryingSpan, text: string): VaryingSpan {
  const { start, end, hole, values } = span;
  const isLikely = values.every(
    (value) => value.length >= MIN_BASE64_LENGTH && /[a-z]/.test(value) && /[A-Z]/.test(value),
  );
  const standsAlone = !/[\w+/-]/.test(text.charAt(start - 1) + text.charAt(end));
  if (hole !== 'random' || !isLikely || !standsAlone) return span;
  return { ...span, hole: 'base64', end: end + /^(?:=|%3d){0,2}/i.exec(text.slice(end))![0].length };
}

function spansBy(splitter: RegExp, versions: string[]): VaryingSpan[] | undefined {
  const split = versions.map((version) => version.match(splitter) ?? []);
  const first = split[0]!;
  if (split.some(({ length }) => length !== first.length)) return undefined;
  const spans: VaryingSpan[] = [];
  let start = 0;
  for (const [index, piece] of first.entries()) {
    if (split.some((pieces) => pieces[index] !== piece)) {
      const span = spanFor(
        split.map((pieces) => pieces[index]!),
        start,
      );
      if (!span) return undefined;
      spans.push(widenedToBase64(span, versions[0]!));
    }
    start += piece.length;
  }
  return spans;
}

/** Undefined when more differs than holes can take, such as a word. */
export function varyingSpans(versions: string[]): VaryingSpan[] | undefined {
  if (versions.some(({ length }) => length > MAX_LENGTH)) return undefined;
  splitters ??= compileSplitters();
  for (const splitter of splitters) {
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
