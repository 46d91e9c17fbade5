// Seeded values in the forms that frameworks emit. A generator takes a function that draws a number below a limit.
import { createHash } from 'node:crypto';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';

export const from = (alphabet, length) => (draw) =>
  Array.from({ length }, () => alphabet[draw(alphabet.length)]).join('');
export const join =
  (...parts) =>
  (draw) =>
    parts.map((part) => (typeof part === 'string' ? part : part(draw))).join('');
const bytes = (length, encoding) => (draw) => Buffer.from(Array.from({ length }, () => draw(256))).toString(encoding);

export const hex = (length) => from(`${DIGITS}abcdef`, length);
export const digits = (length) => from(DIGITS, length);
export const base32 = (length) => from(`${UPPER}234567`, length);
export const base36 = (length) => from(DIGITS + LOWER, length);
export const base62 = (length) => from(DIGITS + LOWER + UPPER, length);
export const urlSafe = (length) => from(`${DIGITS}${LOWER}${UPPER}_-`, length);
export const turbopackName = join(from('0123', 1), from(`${DIGITS}${LOWER}_-`, 12));
export const base64 = (length) => bytes(length, 'base64');
export const base64url = (length) => bytes(length, 'base64url');
export const below = (limit, radix) => (draw) => draw(limit).toString(radix);
export const encoded = (generator) => (draw) => encodeURIComponent(generator(draw));
export const upper = (generator) => (draw) => generator(draw).toUpperCase();
export const lower = (generator) => (draw) => generator(draw).toLowerCase();
export const uuid = join(hex(8), '-', hex(4), '-4', hex(3), '-a', hex(3), '-', hex(12));
export const unixTime = join('17', digits(8));
export const lightningHash = (draw) => join(urlSafe(5), from('aqGW', 1))(draw).replace(/^\d/, '_$&');

export function valuesOf(generator, count, seed) {
  let step = 0;
  const draw = (limit) => createHash('md5').update(`${seed} ${step++}`).digest().readUInt32BE() % limit;
  return Array.from({ length: count }, () => generator(draw));
}
