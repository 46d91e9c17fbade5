import { dirname, resolve } from 'node:path';
import { TEST_FOLDER, baseName, chosenName } from '../src/check/names.js';
import { type Outcome, isFailure, plainOutcome } from '../src/check/outcome.js';
import type { Target } from '../src/check/policy.js';
import { RenderLoopError, isRenderLoopError, messageOf } from '../src/base/errors.js';
import { failureMessage } from '../src/format/failure.js';
import { logLine, shellWord } from '../src/base/safe-text.js';
import { displayPath } from '../src/system/files.js';
import { goldenStore } from '../src/store/goldens/golden-store.js';
import { type Project, loadProject, projectPath } from '../src/config/project.js';
import { RUN_FOLDER_VARIABLE } from '../src/store/runs/run-channel.js';
import { type Shape, isRecord, unknownKeys, wrongValue } from '../src/config/shape.js';
import { claimContent } from '../src/store/goldens/shared-names.js';
import { sleep } from '../src/base/timers.js';
import { claimantOf, nextGeneratedName, noteFailure } from './golden-names.js';
import type { Host, MatcherResult } from './host.js';

const PASSED: MatcherResult = { pass: true, message: () => '' };
const KINDS: Record<string, Outcome['kind']> = { toChangeOnlyWithin: 'scope', toMatchGoldenScreenshot: 'screenshot' };
const MISUSE = {
  not: 'cannot be used with .not: that a page differs from its golden in some way proves nothing. Assert what it should be.',
  poll: 'cannot be used with expect.poll, which would record the first value, such as "Loading". Wait for the page, then check it once.',
};

export function misuse(matcher: string, modifier: keyof typeof MISUSE): RenderLoopError {
  return new RenderLoopError('USAGE', `${matcher} ${MISUSE[modifier]}`);
}

const projects = new WeakMap<object, Project>();

/** Read once for each run of a test file, so that watch mode sees an edited config. */
function projectOf({ fileRun, file }: Host): Project {
  let project = projects.get(fileRun);
  if (!project) {
    projects.set(fileRun, (project = loadProject(file && dirname(file))));
    for (const warning of project.warnings) console.warn(logLine(`render-loop: ${warning}`));
  }
  return project;
}

/** One use of a matcher. */
export class Call {
  readonly host: Host;
  readonly project: Project;
  private readonly matcher: string;
  private abandoned = false;
  private onFailure: (() => void) | undefined;
  private named: string | undefined;

  constructor(host: Host, matcher: string) {
    this.host = host;
    this.matcher = matcher;
    this.project = projectOf(host);
  }

  /** A misspelt option would silently check something else, so it is an error. */
  options<T>(given: unknown, shape: Shape): T {
    const options = given ?? {};
    const problem = isRecord(options)
      ? (unknownKeys(options, shape)[0] ?? wrongValue(options, shape))
      : 'they must be an object.';
    if (problem) throw new RenderLoopError('USAGE', `Bad options for ${this.matcher}: ${problem}`);
    return options as T;
  }

  /** Call it before the first await: later, another test may be the running one. */
  target(name: unknown, kind: 'html' | 'image', { readOnly = false } = {}): Target {
    const { host, project } = this;
    const store = goldenStore(project);
    if (name === undefined) {
      const exists = (next: string): boolean =>
        store
          .siblings(`${next}.`)
          .some((file) => next.endsWith(`/${baseName(file)}`) && file.endsWith('.html') === (kind === 'html'));
      const generated = nextGeneratedName(host, project, kind, exists);
      this.onFailure = () => noteFailure(host, kind, generated);
      return { store, name: generated, update: host.update };
    }
    const claimant = claimantOf(host);
    this.named = chosenName(name);
    if (!readOnly && TEST_FOLDER.test(this.named)) {
      throw new RenderLoopError(
        'USAGE',
        `The name "${this.named}" lies in the folder of a test file, where prune would take it for obsolete. Choose another.`,
      );
    }
    return {
      store,
      name: this.named,
      update: host.update,
      claim: (file, content) => claimContent(project.root, store.locate(file), content, claimant),
    };
  }

  /** Throws once the test has ended without awaiting this call, so that nothing is written for it. */
  proceed(): void {
    if (this.abandoned) throw new RenderLoopError('USAGE', `${this.matcher} was not awaited.`);
  }

  conclude(outcome: Outcome): MatcherResult {
    const { host, project } = this;
    this.report(outcome);
    if (!isFailure(outcome)) return PASSED;
    const message = failureMessage(outcome, {
      updateCommand: host.updateCommand(host.file ? shellWord(displayPath(host.file)) : ''),
      brief: process.env[RUN_FOLDER_VARIABLE] !== undefined,
      locate: (path) => displayPath(resolve(project.root, path)),
    });
    return { pass: false, message: () => message };
  }

  /** No runner notices a promise that nobody awaits, and it may settle after the last test with no trace. */
  async later(work: () => Promise<MatcherResult>): Promise<MatcherResult> {
    let settled = false;
    this.host.atTestEnd(() => {
      if (settled || this.abandoned) return;
      this.abandoned = true;
      throw new RenderLoopError(
        'USAGE',
        `${this.matcher} was not awaited, or the test timed out, so the page was not checked. Write: await expect(…).${this.matcher}(…)`,
      );
    });
    // The timer makes sure that a test which does not wait ends first, however quick the work is.
    const [result] = await Promise.allSettled([
      sleep(1)
        .then(() => this.proceed())
        .then(work),
    ]);
    settled = true;
    if (this.abandoned) return PASSED;
    return result.status === 'fulfilled' ? result.value : this.refuse(result.reason);
  }

  /** A check that could not be made is a failure for the reporter too. */
  refuse(error: unknown): MatcherResult {
    const result = failure(error, this.host.modifier === 'not');
    const { test } = this.host;
    const name = this.named ?? (typeof test === 'string' ? this.matcher : test.name);
    this.report({
      ...plainOutcome({ kind: KINDS[this.matcher] ?? 'html', name, golden: null }, 'failed'),
      reason: messageOf(error),
    });
    return result;
  }

  private report(outcome: Outcome): void {
    if (isFailure(outcome)) this.onFailure?.();
    const { host, project } = this;
    const test = typeof host.test === 'string' ? undefined : host.test;
    const file = host.file && projectPath(project, host.file);
    host.report(
      file ? { ...outcome, test: { file, name: test?.name ?? '', line: test?.line } } : outcome,
      project.root,
    );
  }
}

/** Bad input fails the test at the user's own line, with our message and none of our stack. */
function failure(error: unknown, pass: boolean): MatcherResult {
  if (!isRenderLoopError(error)) throw error;
  return { pass, message: () => logLine(error.message) };
}

/** Runs the body of a matcher. */
export function runMatcher(
  host: Host,
  matcher: string,
  body: (call: Call) => MatcherResult | Promise<MatcherResult>,
): MatcherResult | Promise<MatcherResult> {
  let call: Call | undefined;
  try {
    call = new Call(host, matcher);
    if (host.modifier) throw misuse(matcher, host.modifier);
    return body(call);
  } catch (error) {
    return call ? call.refuse(error) : failure(error, host.modifier === 'not');
  }
}

/** Sorts out `(name, options)`, `(name)` and `(options)`. */
export function nameAndOptions(first: unknown, second: unknown): [name: unknown, options: unknown] {
  return isRecord(first) && second === undefined ? [undefined, first] : [first, second];
}
