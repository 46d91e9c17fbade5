import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import { sleep } from '../base/timers.js';
import { DEFAULT_INTERVAL_MS } from '../capture/sampling.js';
import { checkGolden } from '../check/check-golden.js';
import { HTML, compareHtml, htmlFile } from '../check/kinds/html.js';
import { type Outcome, refusedOutcome } from '../check/outcome.js';
import type { GoldenStore, Target, UpdateMode } from '../check/policy.js';
import type { Context } from '../config/context.js';
import { projectPath } from '../config/project.js';
import { type PreparedPage, prepare } from '../page/prepare.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { goldenStore } from '../store/goldens/golden-store.js';
import { type Case, type Manifest, addCaseMasks } from './manifest.js';
import { type SamplingOptions, openSampler } from './samples.js';
import { type CaseSamples, suiteNoise } from './suite-noise.js';

export interface SuiteOptions extends SamplingOptions {
  /** Milliseconds between calibration samples. */
  interval?: number;
}

export interface CheckedCase {
  outcome: Outcome;
  /** The masks that calibration added to the manifest. */
  masks: string[];
  page: PreparedPage;
}

/** A case's page, with the masks that calibration found for it. */
type Fetched = { captured: CapturedPage; masks: string[] } | RenderLoopError;

/** Checks and records the cases of a manifest, for the command line and the runners alike. */
export class SuiteRun {
  readonly manifest: Manifest;
  readonly store: GoldenStore;
  private readonly context: Context;
  private readonly options: SuiteOptions;
  private readonly taken = new Set<Case>();
  private all: Promise<Map<Case, Fetched>> | undefined;

  constructor(context: Context, manifest: Manifest, options: SuiteOptions = {}) {
    this.context = context;
    this.manifest = manifest;
    this.options = options;
    this.store = goldenStore(context.files, { root: context.project.root, goldenDir: manifest.goldenDir });
  }

  /** The manifest's path from the project root. */
  get path(): string {
    return projectPath(this.context.project, this.manifest.path);
  }

  /** Fetches all cases once, and calibrates together those that are about to be recorded. A failed login throws. */
  fetchAll(update: UpdateMode): Promise<Map<Case, Fetched>> {
    this.all ??= this.fetch(this.manifest.cases, update);
    return this.all;
  }

  /** Compares a case with its golden, and records it where the update mode allows. Throws if it cannot be checked. */
  async check(
    entry: Case,
    { update, origin, signal }: Pick<Target, 'update' | 'origin' | 'signal'>,
  ): Promise<CheckedCase> {
    const fetched = await this.take(entry, update);
    if (isRenderLoopError(fetched)) throw fetched;
    if (signal?.aborted) throw signal.reason;
    const { captured, masks } = fetched;
    const page = prepare(captured, mergeRules(this.rules(entry), { mask: masks }));
    addCaseMasks(this.context, { path: this.manifest.path, entry }, masks);
    const target = {
      store: this.store,
      name: entry.name,
      update,
      origin: { ...origin, suite: this.path },
      warn: this.context.warn,
    };
    return { outcome: await checkGolden(HTML, page, target), masks, page };
  }

  /** The outcome of a case that could not be checked. */
  refused({ name }: Case, { message }: RenderLoopError): Outcome {
    return { ...refusedOutcome({ kind: HTML.name, name }, message), suite: this.path };
  }

  private rules(entry: Case): Rules {
    return mergeRules(this.context.project.rules, entry.rules);
  }

  /** Each page is handed out once: a retry wants a new look at it. */
  private async take(entry: Case, update: UpdateMode): Promise<Fetched> {
    const isRetry = this.taken.has(entry);
    this.taken.add(entry);
    const pages = await (isRetry ? this.fetch([entry], update) : this.fetchAll(update));
    const fetched = pages.get(entry)!;
    pages.delete(entry);
    return fetched;
  }

  private async fetch(cases: Case[], update: UpdateMode): Promise<Map<Case, Fetched>> {
    const sample = await openSampler(this.context, this.manifest, this.options);
    const samples = await sample(cases);
    const fetched = new Map<Case, Fetched>();
    const toRecord = new Map<Case, CapturedPage>();
    for (const entry of cases) {
      const captured = samples.get(entry)!;
      fetched.set(entry, isRenderLoopError(captured) ? captured : { captured, masks: [] });
      if (isRenderLoopError(captured)) continue;
      if (attempt(() => this.willRecord(entry, captured, update)) === true) toRecord.set(entry, captured);
    }
    if (toRecord.size === 0) return fetched;
    for (const [entry, masks] of await this.calibrate(toRecord)) {
      fetched.set(entry, isRenderLoopError(masks) ? masks : { captured: toRecord.get(entry)!, masks });
    }
    return fetched;
  }

  private willRecord(entry: Case, captured: CapturedPage, update: UpdateMode): boolean {
    if (update === 'none' || update === 'always') return update === 'always';
    const file = htmlFile(entry.name);
    const bytes = this.store.read(file);
    if (!bytes || update === 'new') return !bytes;
    return !compareHtml(prepare(captured, this.rules(entry)), { path: this.store.locate(file), bytes }).matches;
  }

  /**
   * Takes two more samples of each case after one wait, and finds its noise. The second comes from a new login and in
   * reverse order, the third from that same login, so a trail of visited pages shows as noise too.
   */
  private async calibrate(first: Map<Case, CapturedPage>): Promise<Map<Case, string[] | RenderLoopError>> {
    const cases = [...first.keys()];
    await sleep(this.options.interval ?? DEFAULT_INTERVAL_MS);
    const sample = await openSampler(this.context, this.manifest, this.options);
    const rounds = [first, await sample(cases.toReversed()), await sample(cases)];

    const failures = new Map<Case, RenderLoopError>();
    const sampled = new Map<Case, CaseSamples>();
    for (const entry of cases) {
      const pages = rounds.map((round) => round.get(entry)!);
      const failure = pages.find(isRenderLoopError);
      if (failure) failures.set(entry, failure);
      else sampled.set(entry, { pages: pages as CapturedPage[], rules: this.rules(entry) });
    }
    return new Map<Case, string[] | RenderLoopError>([...failures, ...suiteNoise(sampled)]);
  }
}
