import { type Selector, SelectorType, stringify } from 'css-what';
import { type Matcher, compileParts, readSelector } from '../tree/select.js';
import { type Attribute, withValue } from '../tree/tree.js';

/** One part of a user's mask. `.a::text, .b` has two. */
export interface Mask {
  /** The whole mask, as the user wrote it. */
  source: string;
  /** The selector without its pseudo-element. */
  selector: string;
  matches: Matcher;
  hides: 'element' | 'text' | 'time' | 'attr' | 'param' | 'comment';
  /** The attribute or parameter, for `attr` and `param`. */
  name: string;
}

export const MASKED = '[masked]';

/** The pseudo-elements that each option knows, and whether they take a name. */
const PSEUDO_ELEMENTS: Record<'mask' | 'keep', Record<string, 'bare' | 'named'>> = {
  mask: { text: 'bare', time: 'bare', attr: 'named', param: 'named' },
  keep: { comment: 'bare' },
};
const PSEUDO_ELEMENT_HELP = { mask: '::text, ::time, ::attr(name) or ::param(name)', keep: '::comment' };
const URL_ATTRIBUTE =
  /^(?:href|src|action|formaction|srcset|imagesrcset|poster|cite|ping|data|content|xlink:href|value|style|on\w+|(?:data|hx)-.+)$/;
const MAX_CACHED_MASKS = 1000;
const cache = new Map<string, Mask[]>();

function readPart(steps: Selector[], source: string, option: 'mask' | 'keep'): Mask {
  const last = steps.at(-1);
  let hides: Mask['hides'] = 'element';
  let name = '';
  if (last?.type === SelectorType.PseudoElement) {
    steps.pop();
    name = (last.data ?? '').trim().replace(/^(["'])(.*)\1$/, '$2');
    const form = name === '' ? 'bare' : 'named';
    if (PSEUDO_ELEMENTS[option][last.name] !== form) {
      throw new Error(`it may end only in ${PSEUDO_ELEMENT_HELP[option]}`);
    }
    hides = last.name as Mask['hides'];
    if (steps.length === 0 && hides === 'comment') return { source, selector: '*', matches: () => true, hides, name };
    if (steps.length === 0) throw new Error(`a selector must come before ::${hides}`);
  }
  return { source, selector: stringify([steps]), matches: compileParts([steps]), hides, name };
}

function readMask(source: string, option: 'mask' | 'keep'): Mask[] {
  return readSelector(source, (list) => {
    // An empty mask is read as one empty part, which is refused.
    const parts = list.length > 0 ? list : [[]];
    return parts.map((steps) => readPart(steps, source, option));
  });
}

/** Reads the entries of `mask` or `keep`. Throws for the first that is invalid. */
export function parseMasks(sources: string[], option: 'mask' | 'keep' = 'mask'): Mask[] {
  return sources.flatMap((source) => {
    const key = `${option} ${source}`;
    const masks = cache.get(key) ?? readMask(source, option);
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
  const isOneUrl = /^(?:href|src|action|formaction)$/.test(name) && !/^javascript:/i.test(value);
  const pattern = isOneUrl ? /([?&;])([^?&;=#]+)=(?:[^&#;]|;(?![\w-]+=))*/g : /([?&])([^?&=#\s]+)=[^&#\s"')]*/g;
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
