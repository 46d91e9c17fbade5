/** The value that an element has, where its golden leaves it out. */
import { CURRENT_COLOUR, INHERIT, PLAIN_KIND, defaultValue } from './own-style.js';
import { INHERITED } from './properties.js';
import type { StyleNode, StyleTree } from './tree.js';
import { pixelsOf, rounded } from './values.js';

/** Stands for the browser's value, where only goldens are at hand. */
export const DEFAULT: string = 'default';

export class Resolver {
  private readonly defaults: StyleTree['defaults'];

  constructor(defaults: StyleTree['defaults']) {
    this.defaults = defaults;
  }

  /** With colours and line heights as a reader of the page would measure them. */
  valueOf(node: StyleNode, state: number, name: string): string {
    const value = this.computed(node, state, name);
    if (value === CURRENT_COLOUR) return this.computed(node, state, 'color');
    if (name !== 'line-height') return value;
    const height = Number(value) * this.fontSize(node, state);
    return Number.isNaN(height) ? value : `${rounded(height, 1)}px`;
  }

  /** NaN where it is not known. */
  fontSize(node: StyleNode, state: number): number {
    const size = this.computed(node, state, 'font-size');
    // Every browser starts from this size.
    return size === DEFAULT ? 16 : pixelsOf(size);
  }

  private computed(start: StyleNode, state: number, name: string): string {
    for (let node = start; node.parent; node = node.parent) {
      const own = node.styles[state]![name];
      if (own === INHERIT && INHERITED.has(name)) continue;
      if (own !== undefined) return own;
      const defaults = this.defaults?.get(node.kind);
      const inherits = INHERITED.has(name) && !defaults?.sets.includes(name);
      if (inherits && node.kind === 'html') break;
      if (inherits) continue;
      const fontSizes = { own: () => this.fontSize(node, state), parent: () => this.fontSize(node.parent!, state) };
      return (defaults && defaultValue(defaults, name, fontSizes)) ?? DEFAULT;
    }
    return (name === 'color-scheme' ? 'normal' : this.defaults?.get(PLAIN_KIND)?.style[name]) ?? DEFAULT;
  }
}
