import { join } from 'node:path';
import { fs } from '../src/io/files.js';
import type { Project } from '../src/io/project.js';
import { type Manifest, readManifest } from '../src/io/suite/manifest.js';
import type { Rules } from '../src/page/rules.js';

const manifests = new Map<string, { changedAt: number; manifest: Manifest }>();

/** The rules of the suite case that owns a golden, so that a matcher and the suite agree about that file. */
export function suiteRules({ goldenDir }: Project, name: string): Rules | undefined {
  const path = join(goldenDir, `${name.split('/')[0]}.json`);
  if (!fs.existsSync(path)) return undefined;
  const changedAt = fs.statSync(path).mtimeMs;
  if (manifests.get(path)?.changedAt !== changedAt) manifests.set(path, { changedAt, manifest: readManifest(path) });
  return manifests.get(path)!.manifest.cases.find((entry) => entry.name === name)?.rules;
}
