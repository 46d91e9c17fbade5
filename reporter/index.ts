import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RUN_FOLDER_VARIABLE, START_FOLDER_VARIABLE } from '../src/store/runs/run-channel.js';
import type { Shard } from '../src/store/runs/run-record.js';
import { fs, modifiedAt } from '../src/system/files.js';
import { reportRun } from './finish.js';
import { type JestConfig, type JestResults, fromJest } from './from-jest.js';
import { type PlaywrightPlan, fromPlaywright } from './from-playwright.js';
import { type TestModule, fromVitest } from './from-vitest.js';
import type { TestRun } from './test-run.js';

/**
 * Prints each cause of change once at the end of a run. One class serves Vitest, Jest and Playwright Test.
 * @example reporters: ['default', 'render-loop/reporter']
 */
export default class RenderLoopReporter {
  private readonly folder: string = join(tmpdir(), `render-loop-${process.pid}-${Math.random().toString(36).slice(2)}`);
  /** A test that Jest runs in this very process may change the working directory. */
  private readonly startFolder: string = process.cwd();
  private readonly jestConfig: JestConfig;
  private vitestConfig: { shard?: Shard; mergeReports?: string } = {};
  private startedAt: number = Date.now();
  private offered: PlaywrightPlan['offered'];
  private plan: PlaywrightPlan | undefined;

  /** Workers inherit the variables, which also tell them to keep their own messages short. */
  constructor(jestConfig?: unknown) {
    this.jestConfig = jestConfig ?? {};
    process.env[RUN_FOLDER_VARIABLE] = this.folder;
    process.env[START_FOLDER_VARIABLE] = this.startFolder;
  }

  /** Vitest. */
  onInit(vitest: unknown): void {
    this.vitestConfig = (vitest as { config: object }).config;
  }

  /** Vitest, which keeps one reporter for all the runs of watch mode. */
  onTestRunStart(): void {
    this.startedAt = Date.now();
  }

  /** Vitest. */
  onTestRunEnd(modules: readonly unknown[], errors: readonly unknown[], reason: string): void {
    const { shard, mergeReports } = this.vitestConfig;
    // Merged results may come from another commit, so they prove nothing about the test files of this one.
    const sound = errors.length === 0 && reason !== 'interrupted' && !mergeReports;
    this.finish({ ...fromVitest(modules as TestModule[], sound), shard }, this.output());
  }

  /** Jest. */
  onRunStart(): void {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  /** Jest. */
  onRunComplete(_contexts: unknown, results: unknown): void {
    const run = fromJest(results as JestResults, this.folder, this.jestConfig);
    fs.rmSync(this.folder, { recursive: true, force: true });
    this.finish(run, this.output());
  }

  /** Playwright Test, where the reporters after this one may yet exclude tests. */
  preprocess(params: unknown): Promise<void> {
    this.offered = (params as Pick<PlaywrightPlan, 'suite'>).suite.allTests();
    return Promise.resolve();
  }

  /** Playwright Test. */
  onBegin(config: unknown, suite: unknown): void {
    this.plan = { config, suite, offered: this.offered } as PlaywrightPlan;
  }

  /** Playwright Test. */
  onEnd(): void {
    // A listing is no run, and must not replace the last one.
    if (this.plan && !process.argv.includes('--list')) this.finish(fromPlaywright(this.plan), process.stdout);
  }

  /** Playwright Test keeps its own progress output when no other reporter prints any. */
  printsToStdio(): boolean {
    return false;
  }

  /** Under Jest's --json, stdout is the runner's alone. The Vitest plugin says so too, with `useStderr`. */
  private output(): NodeJS.WriteStream {
    return this.jestConfig.json || this.jestConfig.useStderr ? process.stderr : process.stdout;
  }

  /** A test file that was saved during the run may have tests that the run never saw. */
  private finish(run: TestRun, output: NodeJS.WriteStream): void {
    const complete = run.complete.filter(({ path }) => (modifiedAt(path) ?? Infinity) <= this.startedAt);
    reportRun({ ...run, complete }, output, this.startFolder);
  }
}
