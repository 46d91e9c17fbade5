import { join } from 'node:path';
import type { Context } from '../config/context.js';
import { type Manifest, readManifest } from '../suite/manifest.js';
import type { SuiteOptions } from '../suite/suite-pages.js';
import { SuiteRun } from '../suite/suite-run.js';
import { fs } from '../system/files.js';

export interface SuiteInput extends SuiteOptions {
  /** The suite's name, or the path of its manifest. */
  suite: string;
}

export function manifestPath(context: Context, suite: string): string {
  const asPath = context.files.resolve(suite);
  if (suite.endsWith('.json') && fs.existsSync(asPath)) return asPath;
  return join(context.project.goldenDir, `${suite.replace(/\.json$/, '')}.json`);
}

export function manifestOf(context: Context, suite: string): Manifest {
  const manifest = readManifest(context.files, manifestPath(context, suite));
  for (const warning of manifest.warnings) context.warn(warning);
  return manifest;
}

export function openSuite(context: Context, { suite, ...options }: SuiteInput): SuiteRun {
  return new SuiteRun(context, manifestOf(context, suite), options);
}
