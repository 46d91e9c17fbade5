/** Reads the files of a local folder, which may be cut short, edited, or from another release. */
import * as v from 'valibot';
import { RenderLoopError } from '../base/errors.js';
import { type Schema, parseJson, validate } from '../base/validate.js';
import type { Files } from '../system/files.js';

export interface StoredFormat<T> {
  version: number;
  schema: Schema<T>;
}

const VERSIONED = v.looseObject({ version: v.number() });

export function damagedError(files: Files, path: string): RenderLoopError {
  return files.contentError(path, 'it is damaged. Delete it and run the tests again.');
}

export function refuseNewerVersion(
  files: Files,
  path: string,
  { found, known }: { found: number; known: number },
): void {
  if (found <= known) return;
  throw new RenderLoopError(
    'NEWER_FORMAT',
    `${files.display(path)} has format version ${found}, newer than this release reads. Upgrade render-loop.`,
  );
}

/** The version is looked at first: a newer format may have another shape. */
export function parseStored<T>(
  files: Files,
  { path, text }: { path: string; text: string },
  format: StoredFormat<T>,
): T {
  const json = parseJson(VERSIONED, text);
  if (!json) throw damagedError(files, path);
  refuseNewerVersion(files, path, { found: json.version, known: format.version });
  return validate(format.schema, json, () => damagedError(files, path));
}
