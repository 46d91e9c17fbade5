import { type MaybePromise, andThen } from '../base/maybe-promise.js';
import type { GoldenKind } from './golden-kind.js';
import { type Outcome, type Status, plainOutcome } from './outcome.js';
import { type GoldenStore, type Target, applyUpdatePolicy } from './policy.js';

/** What a golden is known by. Line endings do not count in text: a checkout on Windows holds the same golden. */
export function comparableContent(
  { isText }: Pick<GoldenKind, 'isText'>,
  content: string | Uint8Array,
): string | Uint8Array {
  return isText ? Buffer.from(content).toString('latin1').replaceAll('\r\n', '\n') : content;
}

function sameContent(kind: Pick<GoldenKind, 'isText'>, a: string | Uint8Array, b: string | Uint8Array): boolean {
  return Buffer.from(comparableContent(kind, a)).equals(Buffer.from(comparableContent(kind, b)));
}

/** The first of these files that exists. */
function firstStored(store: GoldenStore, files: string[]): { file: string; bytes: Buffer } | undefined {
  for (const file of new Set(files)) {
    const bytes = store.read(file);
    if (bytes) return { file, bytes };
  }
  return undefined;
}

/** Compares something with its golden, of any kind, and records it where the update mode allows. */
export function checkGolden<Actual>(kind: GoldenKind<Actual>, actual: Actual, target: Target): MaybePromise<Outcome> {
  const { store, update } = target;
  const { content, extension, platform } = kind.record(actual);
  const name = platform ? `${target.name}.${platform}` : target.name;
  const file = `${name}.${extension}`;
  // The golden may be in another format of its kind.
  const stored = firstStored(store, [file, ...kind.extensions.map((other) => `${name}.${other}`)]);
  const golden = store.locate(stored?.file ?? file);

  const verdict = kind.compare(actual, stored ? { path: golden, bytes: stored.bytes } : null, target);
  return andThen(verdict, ({ matches, outdated, warning, diffPicture, blank, ...findings }) => {
    let status: Status = matches ? 'passed' : 'failed';
    if (!stored) status = 'missing';
    else if (update === 'all' && outdated) status = 'failed';
    else if (update === 'always' && !sameContent(kind, stored.bytes, content)) status = 'failed';
    if (warning && status === 'passed') target.warn?.(`${golden}: ${warning}`);

    const outcome = { ...plainOutcome({ kind: kind.name, name, golden }, status), ...findings };
    const replaces = stored?.file === file ? undefined : stored?.file;
    const received = { file, content, before: stored?.bytes ?? null, replaces, diffPicture, blank };
    const result = applyUpdatePolicy(target, outcome, received);
    if (result === 'raced') return checkGolden(kind, actual, target);
    const wrote = result.status === 'written' || result.status === 'updated';
    for (const text of (wrote && kind.warningsFor?.(content, actual)) || []) target.warn?.(`${result.golden}: ${text}`);
    return result;
  });
}
