/** The properties that people write as one. */
import { SIDES } from './properties.js';
import { splitValue } from './values.js';

const bySide = (name: string): string[] => SIDES.map((side) => name.replace('*', side));

export const SHORTHANDS: Map<string, string[]> = new Map([
  ['inset', SIDES],
  ['margin', bySide('margin-*')],
  ['padding', bySide('padding-*')],
  ['border-style', bySide('border-*-style')],
  ['border-width', bySide('border-*-width')],
  ['border-color', bySide('border-*-color')],
  [
    'border-radius',
    ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map((corner) => `border-${corner}-radius`),
  ],
  ['gap', ['row-gap', 'column-gap']],
  ['overflow', ['overflow-x', 'overflow-y']],
]);

const SHORTHAND_OF = new Map([...SHORTHANDS].flatMap(([short, parts]) => parts.map((part) => [part, short] as const)));

/** The shorthand that a property belongs to, or else its own name. */
export function familyOf(name: string): string {
  return SHORTHAND_OF.get(name) ?? name;
}

/** `8px 4px` for top, right, bottom and left. Undefined where one is missing, or has parts of its own. */
export function joinLonghands(values: (string | undefined)[]): string | undefined {
  if (values.some((value) => value === undefined || splitValue(value, ' ').length > 1)) return undefined;
  const parts = [...values];
  while (parts.length > 1 && parts.at(-1) === parts[Math.max(0, parts.length - 3)]) parts.pop();
  return parts.join(' ');
}

/** The longhands of a declaration. Undefined where it has too many values. */
export function splitShorthand(name: string, value: string): [name: string, value: string][] | undefined {
  const longhands = SHORTHANDS.get(name);
  if (!longhands) return [[name, value]];
  const parts = splitValue(value, ' ');
  if (parts.length > longhands.length) return undefined;
  while (parts.length < longhands.length) parts.push(parts[Math.max(0, parts.length - 2)]!);
  return longhands.map((longhand, index) => [longhand, parts[index]!]);
}
