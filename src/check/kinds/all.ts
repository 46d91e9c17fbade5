/** The kinds of golden. Stores and reports learn all that they know of one from its adapter. */
import { digest } from '../../base/digest.js';
import { comparableContent } from '../check-golden.js';
import type { GoldenKind } from '../golden-kind.js';
import { goldenName } from '../names.js';
import type { Outcome } from '../outcome.js';
import { HTML } from './html.js';
import { SCOPE } from './scope.js';
import { SCREENSHOT, SCREENSHOT_ENDING } from './screenshot.js';
import { STYLES } from './styles.js';

export const KINDS: GoldenKind[] = [HTML, SCREENSHOT, STYLES];

/** Users' names depend on this list, so it does not grow with the kinds. */
const EXTENSION_IN_NAME = /\.(?:html|png|webp|jpe?g)$/i;

/** The kind of a golden's file. Undefined for any other file. */
export function kindOfFile(path: string): GoldenKind | undefined {
  return KINDS.find(({ extensions }) => extensions.some((extension) => path.endsWith(`.${extension}`)));
}

/** A scope is checked against an HTML golden. */
export function kindOfOutcome({ kind }: Pick<Outcome, 'kind'>): GoldenKind {
  return KINDS.find(({ name }) => name === kind) ?? SCOPE;
}

export function withoutExtension(path: string): string {
  return kindOfFile(path) ? path.slice(0, path.lastIndexOf('.')) : path;
}

/** A path without its extension and platform: what all the files of one golden share. */
export function baseName(path: string): string {
  return SCREENSHOT_ENDING.test(path) ? path.replace(SCREENSHOT_ENDING, '') : withoutExtension(path);
}

/** The golden's name for what a user passed to a matcher, which may carry an extension. */
export function chosenName(name: unknown): string {
  return goldenName(typeof name === 'string' ? name.replace(EXTENSION_IN_NAME, '') : name);
}

/** Equal for two contents that are the same golden. */
export function goldenDigest(path: string, content: string | Uint8Array): string {
  return digest(comparableContent(kindOfFile(path) ?? { isText: false }, content));
}
