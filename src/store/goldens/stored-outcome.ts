/** Checks what was read from a local folder, which may be cut short, edited, or from another release. */
import type { Outcome } from '../../check/outcome.js';
import { RenderLoopError } from '../../base/errors.js';
import { displayPath } from '../../system/files.js';
import { badFile } from '../../system/json-file.js';
import { isRecord } from '../../config/shape.js';

type Test = (value: unknown) => boolean;

export const isText: Test = (value) => typeof value === 'string';
export const isNumber: Test = (value) => typeof value === 'number';
export const orNull =
  (test: Test): Test =>
  (value) =>
    value === null || test(value);
export const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
export const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const oneOf =
  (...words: string[]): Test =>
  (value) =>
    words.includes(value as string);

export function having(fields: Record<string, Test>): Test {
  const tests = Object.entries(fields);
  return (value) => isRecord(value) && tests.every(([key, test]) => test(value[key]));
}

const isChange = having({
  kind: oneOf('text', 'attribute', 'added', 'removed', 'moved'),
  selector: isText,
  place: isText,
  context: orNull(isText),
  attribute: optional(isText),
  before: orNull(isText),
  after: orNull(isText),
  shape: optional(isText),
  marked: optional(listOf(isText)),
});

const isImage = having({
  rmse: isNumber,
  localRmse: isNumber,
  exceeded: listOf(having({ limit: isText, score: isNumber, allowed: isNumber })),
  regions: listOf(having({ x: isNumber, y: isNumber, width: isNumber, height: isNumber })),
  elements: listOf(orNull(isText)),
  sizes: listOf(isText),
});

export const isOutcome: Test = having({
  kind: oneOf('html', 'scope', 'screenshot'),
  status: oneOf('passed', 'written', 'updated', 'failed', 'missing'),
  name: isText,
  golden: orNull(isText),
  reason: optional(isText),
  changes: listOf(isChange),
  changeCount: isNumber,
  diff: isText,
  diffCut: isNumber,
  hints: listOf(isText),
  image: optional(isImage),
  pending: optional(having({ received: isText, before: optional(isText), diff: optional(isText) })),
  test: optional(having({ file: isText, name: isText, line: optional(isNumber) })),
} satisfies Record<keyof Outcome, Test>);

export function damaged(path: string): RenderLoopError {
  return badFile(path, 'it is damaged. Delete it and run the tests again.');
}

export function parseStored(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged(path);
  }
}

export function checkVersion(found: unknown, known: number, path: string): void {
  if (typeof found !== 'number') throw damaged(path);
  if (found <= known) return;
  throw new RenderLoopError(
    'NEWER_FORMAT',
    `${displayPath(path)} has format version ${found}, newer than this release reads. Upgrade render-loop.`,
  );
}

/** The version is looked at first: a newer format may have another shape. */
export function checkStored(value: unknown, path: string, format: { version: number; test: Test }): void {
  checkVersion(isRecord(value) ? value.version : undefined, format.version, path);
  if (!format.test(value)) throw damaged(path);
}
