import { join } from 'node:path';
import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import { type Files, entriesOf, modifiedAt } from '../system/files.js';
import { type Case, type Manifest, readManifest } from './manifest.js';

interface KnownManifest {
  changedAt: number | undefined;
  manifest: Manifest | RenderLoopError;
}

/** Every check with an explicit name asks, so a manifest is read again only when it has changed. */
const manifests = new Map<string, KnownManifest>();

function manifestAt(files: Files, path: string): Manifest | RenderLoopError {
  const changedAt = modifiedAt(path);
  const known = manifests.get(path);
  if (known && known.changedAt === changedAt) return known.manifest;
  const manifest = attempt(() => readManifest(files, path));
  manifests.set(path, { changedAt, manifest });
  return manifest;
}

export interface CaseOwner {
  manifest: Manifest;
  entry: Case;
}

/** The suite case that owns a golden. A matcher takes its rules, so that the two agree about that file. */
export function suiteCaseOf({ files, project: { goldenDir } }: Context, name: string): CaseOwner | undefined {
  if (!name.includes('/')) return undefined;
  // A manifest's "name" may differ from its file's, so all are asked. Only a broken namesake is this golden's concern.
  for (const file of entriesOf(goldenDir).filter((entry) => entry.endsWith('.json'))) {
    const manifest = manifestAt(files, join(goldenDir, file));
    if (isRenderLoopError(manifest) && file === `${name.split('/')[0]}.json`) throw manifest;
    if (isRenderLoopError(manifest)) continue;
    const entry = manifest.cases.find((candidate) => candidate.name === name);
    if (entry) return { manifest, entry };
  }
  return undefined;
}
