import { randomUUID } from 'node:crypto';
import { uptime } from 'node:os';
import { RenderLoopError } from '../../base/errors.js';
import type { GoldenKind } from '../../check/golden-kind.js';
import type { Outcome } from '../../check/outcome.js';
import type { Context } from '../../config/context.js';
import type { Claimant } from '../../store/goldens/shared-names.js';
import { impliedProject } from '../../store/goldens/test-roots.js';
import { readManifest } from '../../suite/manifest.js';
import { SuiteRun } from '../../suite/suite-run.js';
import type { Files } from '../../system/files.js';
import type { CallSite, RunningTest, SuiteCaseRequest } from './request.js';

/** What is remembered while one test file runs. */
export class FileRun {
  private readonly id = randomUUID();
  private readonly startedAt = uptime();
  /** For each kind and generated name in lower case, the test that has it. */
  private readonly owners = new Map<string, RunningTest>();
  private readonly suites = new Map<string, SuiteRun>();
  /** The last outcome of each kind in the test that was checked last. */
  private latest: { test: string; outcomes: Outcome[] } | undefined;
  private implied: { name: string | undefined } | undefined;

  /** What Vitest would call the project of this file. */
  impliedProject(files: Files, file: string): string | undefined {
    this.implied ??= { name: impliedProject(files, file) };
    return this.implied.name;
  }

  /** Gives a generated name to a test. Throws when another test has it. */
  reserve(kind: Pick<GoldenKind, 'name'>, name: string, test: RunningTest): void {
    const key = `${kind.name} ${name.toLowerCase()}`;
    const owner = this.owners.get(key) ?? test;
    this.owners.set(key, owner);
    if (owner.id === test.id) return;
    const note = owner.name === test.name ? '' : ' (case does not count)';
    throw new RenderLoopError(
      'NAME_CLASH',
      `Two tests claim the same golden, ${name}: "${owner.name}" and "${test.name}"${note}. ` +
        'Give them different titles, or pass an explicit name.',
    );
  }

  remember(test: CallSite['test'], outcome: Outcome): void {
    if (typeof test === 'string') return;
    const others = this.earlierOutcomes(test).filter(({ kind }) => kind !== outcome.kind);
    this.latest = { test: `${test.attempt} ${test.id}`, outcomes: [...others, outcome] };
  }

  earlierOutcomes(test: CallSite['test']): Outcome[] {
    return typeof test !== 'string' && this.latest?.test === `${test.attempt} ${test.id}` ? this.latest.outcomes : [];
  }

  claimant({ file = '', project = '', runner, runsAlone, test: given }: CallSite): Claimant {
    const test = typeof given === 'string' ? { id: '', name: 'a check outside a test', attempt: 0 } : given;
    return {
      runner,
      testFile: `${project} ${file} ${runsAlone ? test.id : ''}`,
      fileRun: this.id,
      startedAt: this.startedAt,
      test: test.id,
      label: test.name,
      attempt: test.attempt,
    };
  }

  /** The tests of one suite share its login and its pages. */
  suite(context: Context, { manifest, options }: SuiteCaseRequest): SuiteRun {
    const key = JSON.stringify([manifest, options]);
    const { timeout, cookieName, ...sampling } = options;
    const suite =
      this.suites.get(key) ??
      new SuiteRun(context, readManifest(context.files, manifest), { ...sampling, request: { timeout, cookieName } });
    this.suites.set(key, suite);
    return suite;
  }
}
