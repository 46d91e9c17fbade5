import { join } from 'node:path';
import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import type { Rules } from '../page/tree/rules.js';
import { type Files, entriesOf, modifiedAt } from '../system/files.js';
import { type Manifest, readManifest } from './manifest.js';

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

/** The rules of the suite case that owns a golden, so that a matcher and the suite agree about that file. */
export function suiteRules({ files, project: { goldenDir } }: Context, name: string): Rules | undefined {
  if (!name.includes('/')) return undefined;
  // A manifest's "name" may differ from its file's, so all are asked. Only a broken namesake is this golden's concern.
  for (const file of entriesOf(goldenDir).filter((entry) => entry.endsWith('.json'))) {
    const manifest = manifestAt(files, join(goldenDir, file));
    if (isRenderLoopError(manifest) && file === `${name.split('/')[0]}.json`) throw manifest;
    const owner = isRenderLoopError(manifest) ? undefined : manifest.cases.find((entry) => entry.name === name);
    if (owner) return owner.rules;
  }
  return undefined;
}
