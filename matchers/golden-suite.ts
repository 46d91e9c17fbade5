import { resolve } from 'node:path';
import * as v from 'valibot';
import { processContext, runningTestFile } from '../src/api/process-context.js';
import { usageError } from '../src/base/errors.js';
import { settings } from '../src/base/validate.js';
import type { Context } from '../src/config/context.js';
import { POSITIVE, TEXT, readOptions } from '../src/config/schemas.js';
import { startFoldersOf } from '../src/store/goldens/test-roots.js';
import { checkLabel } from '../src/suite/browser-keys.js';
import { readManifest } from '../src/suite/manifest.js';
import { fs } from '../src/system/files.js';
import { SuiteCase } from './core/arguments.js';
import type { GoldenSuiteOptions } from './types.js';

/** The first test waits for every case of the suite. Each request has its own, much shorter, limit. */
const TEST_TIMEOUT_MS = 30 * 60 * 1000;

const OPTIONS = settings({
  concurrency: v.message(v.pipe(v.number(), v.minValue(1)), 'a number of at least 1'),
  interval: v.message(v.pipe(v.number(), v.minValue(0)), 'a number of milliseconds, 0 or more'),
  cookieName: TEXT,
  timeout: POSITIVE,
});

/** The part of a runner that declares tests. */
export interface TestDeclarer {
  describe(this: void, name: string, body: () => void): unknown;
  test(this: void, name: string, body: () => Promise<void>, timeout: number): unknown;
  expect(this: void, value: unknown): { toMatchGolden(): unknown };
}

/** From the working directory, from the project root, or else from a folder above the test file. */
function manifestPath({ files, root }: Context, file: string): string {
  const testFile = runningTestFile();
  const folders = [files.cwd, root, ...(testFile ? startFoldersOf(files, testFile) : [])];
  return folders.map((folder) => resolve(folder, file)).find((path) => fs.existsSync(path)) ?? resolve(root, file);
}

export function declareSuite({ describe, test, expect }: TestDeclarer, file: string, given?: GoldenSuiteOptions): void {
  const options = readOptions(OPTIONS, given, 'goldenSuite');
  if (typeof file !== 'string')
    throw usageError('goldenSuite needs the path of a manifest, such as "golden/shop.json".');
  const context = processContext();
  const manifest = readManifest(context.files, manifestPath(context, file));
  for (const warning of manifest.warnings) context.warn(warning);
  describe(manifest.name, () => {
    for (const { id, checks } of manifest.cases) {
      for (const check of checks) {
        const body = async (): Promise<void> => {
          await expect(new SuiteCase({ manifest: manifest.path, id, check, options })).toMatchGolden();
        };
        test(checkLabel(id, check), body, TEST_TIMEOUT_MS);
      }
    }
  });
}
