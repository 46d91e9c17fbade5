/** What the user's masks do to the texts and attributes of an element that they match. */
import { type Attribute, type Leaf, withValue } from '../tree/tree.js';
import type { Ending } from './masks.js';
import { MASKED, hideSpans } from './pattern.js';
import { hideTimes } from './times.js';

const URL_ATTRIBUTE =
  /^(?:href|src|action|formaction|srcset|imagesrcset|poster|cite|ping|data|content|xlink:href|value|style|on\w+|(?:data|hx)-.+)$/;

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

function isNamed(attribute: Attribute, { name }: Ending): boolean {
  return attribute.name.toLowerCase() === name.toLowerCase();
}

/** An attribute after a mask that hides its whole value, or one of its parameters. */
export function hideInAttribute(attribute: Attribute, mask: Ending): Attribute {
  if (mask.hides === 'param') return withValue(attribute, hideParameter(attribute, mask.name));
  return mask.hides === 'attr' && isNamed(attribute, mask) ? withValue(attribute, MASKED) : attribute;
}

/** Every pattern reads the value as it was, so the order of the masks does not count. */
export function hidePatternsInAttribute(attribute: Attribute, masks: Ending[]): Attribute {
  const patterns = masks.filter((mask) => mask.hides === 'attr pattern' && isNamed(attribute, mask));
  const spans = patterns.flatMap(({ pattern }) => pattern!.spansIn(attribute.value));
  return withValue(attribute, hideSpans(attribute.value, spans));
}

/** A text or a kept comment, after `::time` and the patterns. */
export function hideInLeaf({ kind, value }: Leaf, masks: Ending[]): string {
  if (kind === 'doctype') return value;
  const text = kind === 'text' && masks.some(({ hides }) => hides === 'time') ? hideTimes(value) : value;
  const spans = masks.flatMap(({ hides, pattern }) => (hides === 'text pattern' ? pattern!.spansIn(text) : []));
  return hideSpans(text, spans);
}
