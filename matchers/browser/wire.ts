/** Turns the values of a browser test into JSON. */
import { textOrBytes } from '../../src/base/text-or-bytes.js';
import { isDomNode } from '../../src/capture/components.js';
import { capturePageAtHand } from '../../src/capture/page-at-hand.js';
import { LENT_ELEMENTS, type WireValue } from './protocol.js';
import { isLocator } from './vitest-api.js';

const shared = globalThis as { [LENT_ELEMENTS]?: unknown[] };

/** An element or a locator where none belongs becomes an empty object, for the check to refuse. */
export function plainData<T>(value: T): T {
  const replace = (_: string, part: unknown): unknown => (isDomNode(part) || isLocator(part) ? {} : part);
  return value === undefined ? value : (JSON.parse(JSON.stringify(value, replace)) as T);
}

export function toWire(value: unknown): WireValue {
  if (value === document) return { page: true };
  if (isDomNode(value)) return { element: (shared[LENT_ELEMENTS] ??= []).push(value) - 1 };
  const bytes = textOrBytes(value);
  if (typeof bytes === 'object')
    return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
  // This throws for what is no page, while it can still say what the value is.
  capturePageAtHand(value);
  return { json: plainData(value) };
}

/** Lets go of the elements that Node no longer needs. */
export function release(values: WireValue[]): void {
  for (const value of values) if ('element' in value) shared[LENT_ELEMENTS]![value.element] = undefined;
}
