import { hideClassHash } from '../../page/built-in/classes.js';
import { isGeneratedId } from '../../page/built-in/generated-ids.js';
import { type Element, attributeOf, classesOf } from '../../page/tree/tree.js';

/** Classes that tell a row's position, which changes whenever a row is inserted. */
export const POSITIONAL_CLASS =
  /^(?:[\w]+[-_])*(?:odd|even|alt|alternate|zebra|striped?|first|last)(?:[-_]?row)?$|^(?:r|bg|line)[-_]?[012]$|^row[-_]?\d+$/i;

const PLACEHOLDER = /\[(?:masked|hash|token|generated-\d+)\]/;
/** Twelve hex digits, with both a number and a letter among them. */
const LONG_HEX = /(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{12}/i;
const MAX_STEP = 48;
/** A longer attribute holds data, and names nothing. */
const MAX_NAMING_VALUE = 10_000;
const MAX_ESCAPES = 3;
const MAX_PLACE_CLIMB = 8;
const NAMING_ATTRIBUTES = ['data-testid', 'name'];
const NAMING_IN_HEAD = [...NAMING_ATTRIBUTES, 'property', 'rel'];

/** A name as CSS must spell it. */
export function escapeName(name: string): string {
  if (/^[A-Za-z_][\w-]*$/.test(name)) return name;
  return name.replace(/^-?\d|^-$|[^\w\u00a0-\uffff-]/g, (found) => {
    const last = found.at(-1)!;
    const needsCodePoint = /[\d\0-\x1f\x7f-\x9f]/.test(last);
    const escaped = needsCodePoint ? `\\${last.charCodeAt(0).toString(16)} ` : `\\${last}`;
    return found.slice(0, -1) + escaped;
  });
}

function quote(value: string): string {
  return /^[A-Za-z_][\w-]*$/.test(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`;
}

/** One simple selector that matches an element, such as `#total`, `p.price` or `input[name=q]`. */
export interface Step {
  text: string;
  /** What it rests on: an attribute's name, and the value or class. */
  attribute: string;
  value: string;
}

/** The simple selectors that name an element by more than its tag, best first. */
export function namingSteps(element: Element): Step[] {
  if (element.attributes.length === 0) return [];
  const tag = escapeName(element.name);
  const steps: Step[] = [];
  const valueOf = (attribute: string): string => {
    const value = attributeOf(element, attribute) ?? '';
    return value.length > MAX_NAMING_VALUE ? '' : value;
  };
  const id = valueOf('id');
  // An escaped leading digit is hard to read, and jsdom does not match it.
  const numeric = (name: string): boolean => /^-?\d/.test(name);
  if (id) steps.push({ text: numeric(id) ? `[id=${quote(id)}]` : `#${escapeName(id)}`, attribute: 'id', value: id });
  for (const attribute of element.traits.belongsInHead ? NAMING_IN_HEAD : NAMING_ATTRIBUTES) {
    const value = valueOf(attribute);
    if (value) steps.push({ text: `${tag}[${attribute}=${quote(value)}]`, attribute, value });
  }
  for (const value of valueOf('class') ? classesOf(element) : []) {
    const qualifier = numeric(value) ? `[class~=${quote(value)}]` : `.${escapeName(value)}`;
    steps.push({ text: tag + qualifier, attribute: 'class', value });
  }
  return steps;
}

/** Whether a step is short, and will still match on the next render. */
export function isStable({ text, attribute, value }: Step): boolean {
  if (text.length > MAX_STEP || /[\n\r\f]/.test(value) || PLACEHOLDER.test(value) || isGeneratedId(value)) return false;
  if (text.includes('\\') && text.split('\\').length > MAX_ESCAPES + 1) return false;
  if (LONG_HEX.test(value)) return false;
  return attribute !== 'class' || (hideClassHash(value) === value && !POSITIONAL_CLASS.test(value));
}

/** The element's own name, with a star for each number, so that `#row-7` and `#row-12` have the same. */
export function generalName(element: Element): string | undefined {
  const step = namingSteps(element).find(isStable);
  if (!step) return undefined;
  const tag = step.attribute === 'id' ? '' : escapeName(element.name);
  return tag + step.text.slice(tag.length).replace(/\d+/g, '*');
}

/** The element's general name, or its tag after that of a near ancestor. */
export function placeOf(element: Element): string {
  let current: Element | null = element;
  for (let climbed = 0; current && climbed < MAX_PLACE_CLIMB; climbed++) {
    const name = generalName(current);
    if (name) return current === element ? name : `${name} ${element.name}`;
    current = current.parent;
  }
  return element.name;
}
