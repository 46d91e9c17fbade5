import type { Outcome } from '../check/outcome.js';
import { RenderLoopError } from '../errors.js';
import { displayPath } from './files.js';
import { badFile } from './json-file.js';

export function checkVersion(found: unknown, known: number, path: string): void {
  if (typeof found !== 'number') throw badFile(path, 'it is damaged. Delete it and run the tests again.');
  if (found <= known) return;
  throw new RenderLoopError(
    'NEWER_FORMAT',
    `${displayPath(path)} has format version ${found}, newer than this release reads. Upgrade render-loop.`,
  );
}

export function checkOutcome(value: unknown, path: string): asserts value is Outcome {
  const outcome = value as Outcome | null;
  const texts = [outcome?.name, outcome?.status, outcome?.diff].every((field) => typeof field === 'string');
  if (!texts || !Array.isArray(outcome!.changes) || !Array.isArray(outcome!.hints)) {
    throw badFile(path, 'it is damaged. Delete it and run the tests again.');
  }
}
