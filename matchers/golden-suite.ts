import { resolve } from 'node:path';
import { type Outcome, isFailure } from '../src/check/outcome.js';
import type { UpdateMode } from '../src/check/policy.js';
import { type RenderLoopError, isRenderLoopError } from '../src/base/errors.js';
import { logLine } from '../src/base/safe-text.js';
import { fs } from '../src/system/files.js';
import { type Project, loadProject } from '../src/config/project.js';
import { type Case, type Manifest, addCaseMasks, readManifest } from '../src/suite/manifest.js';
import { type Sample, orError } from '../src/suite/samples.js';
import type { Calibrated, Suite } from '../src/suite/suite.js';
import type { Call } from './call.js';
import type { MatcherResult } from './host.js';
import type { GoldenSuiteOptions } from './types.js';

/** The first test waits for every case of the suite. Each request has its own, much shorter, limit. */
const TEST_TIMEOUT_MS = 30 * 60 * 1000;

/** The part of a runner that declares tests. */
export interface TestDeclarer {
  describe(this: void, name: string, body: () => void): unknown;
  test(this: void, name: string, body: () => Promise<void>, timeout: number): unknown;
  expect(this: void, value: unknown): { toMatchGolden(): unknown };
}

type Prepared = Map<Case, Calibrated | RenderLoopError>;

/** Fetches all cases once for the tests of a suite, and calibrates together those that are about to be recorded. */
class SuiteRun {
  readonly manifest: Manifest;
  private readonly options: GoldenSuiteOptions;
  private readonly used = new Set<Case>();
  private all: Promise<Prepared> | undefined;

  constructor(manifest: Manifest, options: GoldenSuiteOptions) {
    this.manifest = manifest;
    this.options = options;
  }

  async suite(project: Project): Promise<Suite> {
    const { Suite } = await import('../src/suite/suite.js');
    const { timeout, cookieName, ...rest } = this.options;
    return new Suite(this.manifest, project, { ...rest, request: { timeout, cookieName } });
  }

  async page(suite: Suite, entry: Case, update: UpdateMode): Promise<Calibrated> {
    // A retry wants a new look at its page.
    const again = this.used.size === this.used.add(entry).size;
    const prepared = await (again
      ? this.prepare(suite, [entry], update)
      : (this.all ??= this.prepare(suite, this.manifest.cases, update)));
    const result = prepared.get(entry)!;
    prepared.delete(entry);
    if (isRenderLoopError(result)) throw result;
    return result;
  }

  private async prepare(suite: Suite, cases: Case[], update: UpdateMode): Promise<Prepared> {
    const samples = await suite.fetch(cases);
    const willRecord = ([entry, page]: [Case, Sample]): boolean => {
      if (update === 'none' || typeof page !== 'string') return false;
      if (update === 'new') return suite.store.read(`${entry.name}.html`) === null;
      const outcome: Outcome | RenderLoopError = orError(() => suite.check(entry, suite.subject(entry, page), 'none'));
      return !isRenderLoopError(outcome) && isFailure(outcome);
    };
    const prepared: Prepared = new Map(
      [...samples].map(([entry, page]) => [entry, typeof page === 'string' ? { page, masks: [] } : page]),
    );
    for (const [entry, result] of await suite.calibrate(new Map([...samples].filter(willRecord))))
      prepared.set(entry, result);
    return prepared;
  }
}

/** What a suite's test hands to `toMatchGolden`, which knows the runner's update mode and its summary. */
export class SuiteCase {
  private readonly run: SuiteRun;
  private readonly entry: Case;

  constructor(run: SuiteRun, entry: Case) {
    this.run = run;
    this.entry = entry;
  }

  check(call: Call): Promise<MatcherResult> {
    const { run, entry } = this;
    const { update } = call.host;
    return call.later(async () => {
      const suite = await run.suite(call.project);
      const { page, masks } = await run.page(suite, entry, update);
      call.proceed();
      const subject = suite.subject(entry, page, masks);
      for (const mask of masks) console.log(logLine(`render-loop: added the mask ${mask} to ${entry.name}`));
      addCaseMasks(run.manifest, entry, masks);
      return call.conclude(suite.check(entry, subject, update));
    });
  }
}

export function declareSuite(
  { describe, test, expect }: TestDeclarer,
  file: string,
  options: GoldenSuiteOptions = {},
): void {
  const manifest = readManifest(fs.existsSync(file) ? file : resolve(loadProject().root, file));
  const run = new SuiteRun(manifest, options);
  for (const warning of manifest.warnings) console.warn(logLine(`render-loop: ${warning}`));
  describe(manifest.name, () => {
    for (const entry of manifest.cases) {
      const body = async (): Promise<void> => {
        await expect(new SuiteCase(run, entry)).toMatchGolden();
      };
      test(entry.id, body, TEST_TIMEOUT_MS);
    }
  });
}
