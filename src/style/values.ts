/** One spelling for each computed value, whatever the stylesheet wrote and wherever the page is served. */
import { digest } from '../base/digest.js';
import { hideLoopbackPort } from '../page/built-in/ports.js';

/** Strings and URLs come first, so that nothing inside them is taken for a colour or a number. */
const TOKEN =
  /url\("([^"\\]*(?:\\.[^"\\]*)*)"\)|"[^"\\]*(?:\\.[^"\\]*)*"|(rgba?\(|color\(srgb )([^()]*)\)|(-?\d*\.?\d+(?:e[+-]?\d+)?)(px)?/g;
const IDENTITY = /^(?:(?:translate|rotate|skew)\w*\((?:0(?:px|deg|%)?(?:, )?)+\)|scale\w*\((?:1(?:, )?)+\))$/;
const NO_SHADOW = /^transparent |^\S+( 0px)+(?: inset)?$/;
/** A colour in another space can miss the edge of sRGB by this much through rounding alone. */
const GAMUT_SLACK = 0.02;

/** Splits at a separator, but not inside brackets or strings. */
export function splitValue(value: string, separator: ' ' | ','): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of value.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[(), ]/g)) {
    if (token === '(') depth++;
    if (token === ')') depth--;
    if (token !== separator || depth > 0) continue;
    parts.push(value.slice(start, index).trim());
    start = index + 1;
  }
  return [...parts, value.slice(start).trim()];
}

export function rounded(number: number, digits: number): string {
  return String(Number(number.toFixed(digits)) + 0);
}

function colourText(opening: string, inside: string): string {
  const [red = 0, green = 0, blue = 0, alpha = 1] = inside.split(/[ ,/]+/).map((part) => Number(part) || 0);
  const channels = [red, green, blue].map((channel) => (opening.startsWith('rgb') ? channel / 255 : channel));
  if (alpha === 0) return 'transparent';
  if (channels.some((channel) => channel < -GAMUT_SLACK || channel > 1 + GAMUT_SLACK)) {
    return `color(srgb ${channels.map((channel) => rounded(channel, 2)).join(' ')} / ${rounded(alpha, 2)})`;
  }
  // A browser prints an alpha with two or three digits, and a channel between two levels may fall to either.
  const level = (share: number): number => Math.round(Math.min(1, Math.max(0, share)) * 255 + 0.001);
  const levels = [...channels, ...(alpha < 1 ? [alpha] : [])].map(level);
  return `#${levels.map((one) => one.toString(16).padStart(2, '0')).join('')}`;
}

function urlText(url: string, origin: string): string {
  if (url.startsWith('data:')) {
    // Minifiers differ in what they escape.
    const content = url.replace(/%([\da-f]{2})|\\(.)/gi, (_, code?: string, character?: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : character!,
    );
    return `${/^data:[\w/+.-]*/.exec(url)![0]} ${digest(content.slice(content.indexOf(',')), 12)}`;
  }
  // Libraries make up the ids of their clip paths and gradients.
  if (url.startsWith('#')) return '#';
  if (url.startsWith('blob:')) return 'blob:';
  return url.startsWith(`${origin}/`) ? url.slice(origin.length) : hideLoopbackPort(url);
}

export function canonicalValue(name: string, value: string, origin: string): string {
  // A name of a font may hold digits. On macOS, Chromium spells one of them in another way.
  if (name === 'font-family') return value.replace(/\bBlinkMacSystemFont\b|"system-ui"/g, 'system-ui');
  const text = value.replace(
    TOKEN,
    (token, url?: string, colour?: string, inside?: string, number?: string, px?: string) => {
      if (url !== undefined) return `url("${urlText(url, origin)}")`;
      if (colour) return colourText(colour, inside!);
      if (!number || /^\d+$/.test(number)) return token;
      return px ? `${rounded(Number(number), 2)}px` : rounded(Number(number), 4);
    },
  );
  // Utility classes compose these from variables, and leave the unused parts in.
  if (name.endsWith('-shadow'))
    return (
      splitValue(text, ',')
        .filter((one) => !NO_SHADOW.test(one))
        .join(', ') || 'none'
    );
  if (name === 'transform')
    return (
      splitValue(text, ' ')
        .filter((step) => !IDENTITY.test(step))
        .join(' ') || 'translate(0px, 0px)'
    );
  if (name === 'letter-spacing' && text === '0px') return 'normal';
  if (name.endsWith('-gap') && text === '0px') return 'normal';
  return text;
}

/** A length in pixels, or NaN. */
export function pixelsOf(value: string | undefined): number {
  return value?.endsWith('px') ? Number(value.slice(0, -2)) : NaN;
}
