import { type Selector, SelectorType, stringify } from 'css-what';
import { type Matcher, compileParts, readSelector } from '../tree/select.js';
import { type Attribute, withValue } from '../tree/tree.js';

/** One part of a user's mask. `.a::text, .b` has two. */
export interface Mask {
  /** The whole mask, as the user wrote it. */
  source: string;
  /** The selector without its ending. */
  selector: string;
  matches: Matcher;
  hides: 'element' | 'text' | 'time' | 'attr' | 'param' | 'comment';
  /** The attribute or parameter, for `attr` and `param`. */
  name: string;
}

export const MASKED = '[masked]';

const ENDINGS = {
  mask: { text: false, time: false, attr: true, param: true },
  keep: { comment: false },
} satisfies Record<string, Partial<Record<Mask['hides'], boolean>>>;
const ENDING_HELP = { mask: '::text, ::time, ::attr(name) or ::param(name)', keep: '::comment' };
const URL_ATTRIBUTE =
  /^(?:href|src|action|formaction|srcset|imagesrcset|poster|cite|ping|data|content|xlink:href|value|style|on\w+|(?:data|hx)-.+)$/;
const MAX_CACHED_MASKS = 1000;
const cache = new Map<string, Mask[]>();

function readPart(steps: Selector[], source: string, option: keyof typeof ENDINGS): Mask {
  const last = steps.at(-1);
  let hides: Mask['hides'] = 'element';
  let name = '';
  if (last?.type === SelectorType.PseudoElement) {
    steps.pop();
    name = (last.data ?? '').trim().replace(/^(["'])(.*)\1$/, '$2');
    const takesName = (ENDINGS[option] as Record<string, unknown>)[last.name];
    if (takesName !== (name !== '')) throw new Error(`it may end only in ${ENDING_HELP[option]}`);
    hides = last.name as Mask['hides'];
    if (steps.length === 0 && hides === 'comment') return { source, selector: '*', matches: () => true, hides, name };
    if (steps.length === 0) throw new Error(`a selector must come before ::${hides}`);
  }
  return { source, selector: stringify([steps]), matches: compileParts([steps]), hides, name };
}

/** Reads the entries of `mask` or `keep`. Throws for the first that is invalid. */
export function parseMasks(sources: string[], option: 'mask' | 'keep' = 'mask'): Mask[] {
  return sources.flatMap((source) => {
    const key = `${option} ${source}`;
    const masks =
      cache.get(key) ??
      readSelector(source, (list) => (list.length > 0 ? list : [[]]).map((steps) => readPart(steps, source, option)));
    if (cache.size >= MAX_CACHED_MASKS) cache.clear();
    cache.set(key, masks);
    return masks;
  });
}

/** A parameter's name as the server reads it. */
export function decodeName(name: string): string {
  try {
    return decodeURIComponent(name.replaceAll('+', ' '));
  } catch {
    return name;
  }
}

/** The value with one query parameter hidden, if the attribute can hold a URL. */
export function hideParameter({ name, value }: Attribute, key: string): string {
  if (!URL_ATTRIBUTE.test(name) || !value.includes('?')) return value;
  // One URL may hold spaces and quotes in a value; among several, or inside code, they end it.
  const pattern =
    /^(?:href|src|action|formaction)$/.test(name) && !/^javascript:/i.test(value)
      ? /([?&;])([^?&;=#]+)=(?:[^&#;]|;(?![\w-]+=))*/g
      : /([?&])([^?&=#\s]+)=[^&#\s"')]*/g;
  return value.replace(pattern, (whole, lead: string, found: string) =>
    found === key || decodeName(found) === key ? `${lead}${found}=${MASKED}` : whole,
  );
}

/** An attribute of an element that the mask matches, after that mask. */
export function hideInAttribute(attribute: Attribute, { hides, name }: Mask): Attribute {
  if (hides === 'param') return withValue(attribute, hideParameter(attribute, name));
  const named = hides === 'attr' && attribute.name.toLowerCase() === name.toLowerCase();
  return named ? withValue(attribute, MASKED) : attribute;
}
