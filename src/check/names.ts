/** Turns test titles and chosen names into paths that are safe on every system. These paths are permanent. */
import { RenderLoopError } from '../base/errors.js';
import { digest } from '../base/digest.js';

/** Leaves room for a platform, an extension and pending suffixes within the 255 bytes of a file name. */
const MAX_SEGMENT_BYTES = 100;
const UNSAFE = /[<>:"/\\|?*\p{Cc}\p{Cf}\p{Cs}]+|^[. ]+|[. ]+$/gu;
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=$|\.)/i;

/** A folder is taken for a test file's only when its name leaves no doubt. */
export const TEST_FOLDER: RegExp = /^(?:.*[./_-](?:test|spec|e2e)|(?:.*\/)?__tests__\/.*?)\.[cm]?[jt]sx?(?=\/)/;

/** One file or folder name. Where something is lost, a hash of the whole keeps different names apart. */
export function portableSegment(text: string): string {
  const whole = text.normalize('NFC');
  const safe = whole.replace(UNSAFE, '_').replace(RESERVED, '_$&');
  if (safe === whole && safe !== '' && Buffer.byteLength(safe) <= MAX_SEGMENT_BYTES) return safe;
  const kept = Array.from(safe).slice(0, MAX_SEGMENT_BYTES);
  while (Buffer.byteLength(kept.join('')) > MAX_SEGMENT_BYTES - 9) kept.pop();
  return `${kept.join('')}~${digest(whole.toLowerCase(), 8)}`;
}

/** The path below the golden folder, without an extension, for a name that the user chose. */
export function goldenName(name: unknown): string {
  const segments = typeof name === 'string' ? name.split(/[/\\]/) : [''];
  if (/^[a-z]:$/i.test(segments[0]!) || segments.some((segment) => /^\s*\.{0,2}$/.test(segment))) {
    throw new RenderLoopError(
      'USAGE',
      `${JSON.stringify(name)} is not a valid golden name: it must stay inside the golden folder. Use a name such as "shop/catalog".`,
    );
  }
  return segments.map(portableSegment).join('/');
}

/** The folder of the goldens that are named after the tests of one file. `file` starts at the project root. */
export function testFolder(file: string, project = ''): string {
  return [...file.split('/'), ...(project ? [`@${project}`] : [])].map(portableSegment).join('/');
}

/** The name of a test's golden. Calls after the first are numbered. */
export function generatedName(folder: string, title: string, call: number): string {
  return `${folder}/${portableSegment(title)}${call > 1 ? `.${call}` : ''}`;
}
