/** What a golden keeps of an element's computed style: that which neither its parent nor the browser gave it. */
import { FOLLOW_COLOUR, INHERITED, PROPERTIES, SIDES } from './properties.js';
import { type Defaults, LARGE_FONT, type Style, type StyleReading } from './reading.js';
import { canonicalValue, pixelsOf, rounded } from './values.js';

/** The defaults of an element that the browser does not style. */
export const PLAIN_KIND: string = 'span';
export const INHERIT: string = 'inherit';
export const CURRENT_COLOUR: string = 'currentcolor';

/** Takes away what does not show, such as the colour of a border with no width. */
function dropUnseen(style: Style, focusRing: string): void {
  for (const side of SIDES) {
    const [line, width] = [`border-${side}-style`, `border-${side}-width`];
    if (!(line in style) || (!/none|hidden/.test(style[line]!) && style[width] !== '0px')) continue;
    if (style[line] !== 'hidden') style[line] = 'none';
    style[width] = '0px';
    delete style[`border-${side}-color`];
  }
  if (style['outline-style'] === 'auto') {
    // The system draws this ring.
    delete style['outline-width'];
    if (style['outline-color'] === focusRing) delete style['outline-color'];
  } else if (style['outline-style'] === 'none' || style['outline-width'] === '0px') {
    style['outline-style'] = 'none';
    for (const part of ['width', 'color', 'offset']) delete style[`outline-${part}`];
  }
  if (style['column-rule-style'] === 'none') for (const part of ['width', 'color']) delete style[`column-rule-${part}`];
  const isItem = 'flex-grow' in style || 'grid-row-start' in style;
  for (const name of ['min-width', 'min-height']) {
    if (!isItem && style[name] === '0px') style[name] = 'auto';
  }
}

/** A style as the browser gave it, in the spelling of goldens. */
export function canonicalStyle(read: Style, { origin, focusRing }: Pick<StyleReading, 'origin' | 'focusRing'>): Style {
  const style: Style = {};
  for (const [name, value] of Object.entries(read)) style[name] = canonicalValue(name, value, origin);
  dropUnseen(style, canonicalValue('color', focusRing, origin));
  for (const name of FOLLOW_COLOUR) {
    // The default of a fill is black, also where the text is.
    const isBlackPaint = /fill$|stroke$/.test(name) && style[name] === '#000000';
    if (name in style && style[name] === style.color && !isBlackPaint) style[name] = CURRENT_COLOUR;
  }
  // `1.5` and `24px` are one height, and a factor is what most pages let their elements inherit.
  const height = read['line-height'];
  const factor = height?.endsWith('px') ? pixelsOf(height) / pixelsOf(read['font-size']) : Number(height);
  if (Number.isFinite(factor)) style['line-height'] = rounded(factor, 3);
  return style;
}

export function canonicalDefaults(reading: StyleReading): Map<string, Defaults> {
  const entries = Object.entries(reading.defaults).map(([kind, { style, large, sets }]): [string, Defaults] => [
    kind,
    { style: canonicalStyle(style, reading), large, sets },
  ]);
  return new Map(entries);
}

/** The browser's value for an element, of which some are in `em`. */
export function defaultValue(
  { style, large }: Defaults,
  name: string,
  fontSizes: { own: () => number; parent: () => number },
): string | undefined {
  const value = style[name];
  if (!(name in large)) return value;
  if (name !== 'font-size')
    return `${rounded((pixelsOf(large[name]) / pixelsOf(large['font-size'])) * fontSizes.own(), 2)}px`;
  // Under the usual size, a browser makes monospace text smaller.
  const parent = fontSizes.parent();
  return parent === 16 ? value : `${rounded((pixelsOf(large[name]) / LARGE_FONT) * parent, 2)}px`;
}

function isSame(a: string, b: string | undefined): boolean {
  // Each side was rounded by itself.
  return a === b || Math.abs(pixelsOf(a) - pixelsOf(b)) < 0.025;
}

/** `inherited` is the style of the parent, and else that of a plain element. */
export function ownStyle(style: Style, inherited: Style, defaults: Defaults): Style {
  const fontSizes = { own: () => pixelsOf(style['font-size']), parent: () => pixelsOf(inherited['font-size']) };
  const own: Style = {};
  for (const name of PROPERTIES) {
    const value = style[name];
    if (value === undefined) continue;
    const inherits = INHERITED.has(name);
    if (inherits && !defaults.sets.includes(name)) {
      if (value !== inherited[name]) own[name] = value;
    } else if (!isSame(value, defaultValue(defaults, name, fontSizes))) {
      own[name] = inherits && value === inherited[name] ? INHERIT : value;
    } else if (name === 'font-family' && value === inherited[name] && value !== 'monospace') {
      // On another system, the default of a control is another font.
      own[name] = INHERIT;
    }
  }
  return own;
}
