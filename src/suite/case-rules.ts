import { join } from 'node:path';
import { type RenderLoopError, isRenderLoopError } from '../base/errors.js';
import { entriesOf, fs } from '../system/files.js';
import type { Project } from '../config/project.js';
import { type Manifest, readManifest } from './manifest.js';
import { orError } from './samples.js';
import type { Rules } from '../page/tree/rules.js';

const manifests = new Map<string, { changedAt?: number; manifest: Manifest | RenderLoopError }>();

function manifestAt(path: string): Manifest | RenderLoopError {
  const changedAt = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  let known = manifests.get(path);
  if (!known || known.changedAt !== changedAt)
    manifests.set(path, (known = { changedAt, manifest: orError(() => readManifest(path)) }));
  return known.manifest;
}

/** The rules of the suite case that owns a golden, so that a matcher and the suite agree about that file. */
export function suiteRules({ goldenDir }: Project, name: string): Rules | undefined {
  if (!name.includes('/')) return undefined;
  // A manifest's "name" may differ from its file's, so all are asked. Only a broken namesake is this golden's concern.
  for (const file of entriesOf(goldenDir).filter((entry) => entry.endsWith('.json'))) {
    const manifest = manifestAt(join(goldenDir, file));
    if (isRenderLoopError(manifest) && file === `${name.split('/')[0]}.json`) throw manifest;
    const owner = isRenderLoopError(manifest) ? undefined : manifest.cases.find((entry) => entry.name === name);
    if (owner) return owner.rules;
  }
  return undefined;
}
