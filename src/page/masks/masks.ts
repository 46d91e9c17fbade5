import { type Selector, SelectorType, parse, stringify } from 'css-what';
import { type Matcher, compileParts, readingSelector } from '../tree/select.js';
import { BROWSER_STATES, type States } from '../tree/states.js';
import { type Pattern, parsePattern } from './pattern.js';

/** What the ending of a mask says. */
export interface Ending {
  hides: 'element' | 'text' | 'time' | 'attr' | 'param' | 'comment' | 'text pattern' | 'attr pattern';
  /** The attribute or parameter. */
  name: string;
  pattern?: Pattern;
}

/** One part of a user's mask. `.a::text, .b` has two. */
export interface Mask extends Ending {
  /** The whole mask, as the user wrote it. */
  source: string;
  /** The selector without its pseudo-element. */
  selector: string;
  matches: Matcher;
}

type Option = 'mask' | 'keep';

interface Reading {
  option: Option;
  states: States;
}

const ENDINGS_HELP = {
  mask: '::text, ::time, ::attr(name), ::param(name), ::text("a {number}") or ::attr(name, "a {number}")',
  keep: '::comment',
};
const STRING = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'`;
/** An ending with a pattern, or else a string, which is passed over. css-what does not read strings in an ending. */
const PATTERN_ENDING = new RegExp(
  String.raw`::(text\(|attr\(\s*(${STRING}|[^\s,()]+)\s*,)\s*(${STRING})\s*\)|${STRING}|\\[^]`,
  'gi',
);
const MAX_CACHED_MASKS = 1000;
const cache = new Map<string, { states: States; masks: Mask[] }>();

const unquoted = (text: string): string => text.replace(/^(["'])(.*)\1$/s, '$2');
const unescaped = (text: string): string => unquoted(text).replace(/\\(["'\\])/g, '$1');
const inQuotes = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A pattern's ending as a mask spells it. */
export function patternEnding(pattern: string, attribute?: string): string {
  if (attribute === undefined) return `::text(${inQuotes(pattern)})`;
  // Templates have names such as `(click)`.
  return `::attr(${/^[^\s,()'"\\]+$/.test(attribute) ? attribute : inQuotes(attribute)}, ${inQuotes(pattern)})`;
}

/** Takes the patterns out of a mask, and leaves `::pattern(INDEX)` for each. */
function liftPatterns(source: string): { rest: string; endings: Ending[] } {
  const endings: Ending[] = [];
  const rest = source.replace(PATTERN_ENDING, (whole, kind?: string, name?: string, quoted?: string) => {
    if (!kind) return whole;
    const pattern = parsePattern(unescaped(quoted!));
    endings.push({ hides: name ? 'attr pattern' : 'text pattern', name: unescaped(name ?? ''), pattern });
    return `::pattern(${endings.length - 1})`;
  });
  return { rest, endings };
}

function readEnding(kind: string, data: string, option: Option, patterns: Ending[]): Ending {
  const name = unquoted(data.trim());
  if (option === 'keep' && kind === 'comment' && name === '') return { hides: kind, name };
  if (option === 'mask') {
    if ((kind === 'text' || kind === 'time') && name === '') return { hides: kind, name };
    if (kind === 'param' && name !== '') return { hides: kind, name };
    if (kind === 'attr' && name !== '' && !/,.*\{/.test(name)) return { hides: kind, name };
    if (kind === 'pattern' && patterns[Number(name)]) return patterns[Number(name)]!;
  }
  throw new Error(`it may end only in ${ENDINGS_HELP[option]}`);
}

function readPart(steps: Selector[], { option, states }: Reading, patterns: Ending[]): Omit<Mask, 'source'> {
  const last = steps.at(-1);
  let ending: Ending = { hides: 'element', name: '' };
  if (last?.type === SelectorType.PseudoElement) {
    steps.pop();
    ending = readEnding(last.name, last.data ?? '', option, patterns);
    if (steps.length === 0 && ending.hides === 'comment') return { ...ending, selector: '*', matches: () => true };
    if (steps.length === 0) throw new Error(`a selector must come before ::${ending.hides.split(' ')[0]}`);
  }
  return { ...ending, selector: stringify([steps]), matches: compileParts([steps], states) };
}

function readMask(source: string, reading: Reading): Mask[] {
  return readingSelector(source, () => {
    const { rest, endings } = liftPatterns(source);
    const list = parse(rest);
    // An empty mask is read as one empty part, which is refused.
    const parts = list.length > 0 ? list : [[]];
    return parts.map((steps) => ({ ...readPart(steps, reading, endings), source }));
  });
}

/** Reads the entries of `mask` or `keep`. Throws for the first that is invalid. */
export function parseMasks(sources: string[], option: Option = 'mask', states: States = BROWSER_STATES): Mask[] {
  return sources.flatMap((source) => {
    const key = `${option} ${source}`;
    const cached = cache.get(key);
    const masks = cached?.states === states ? cached.masks : readMask(source, { option, states });
    if (cache.size >= MAX_CACHED_MASKS) cache.clear();
    cache.set(key, { states, masks });
    return masks;
  });
}
