/** Gets the pages of a suite: once to check them, and several times to record them. */
import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import { sleep } from '../base/timers.js';
import { DEFAULT_INTERVAL_MS } from '../capture/sampling.js';
import { Browser } from '../capture/visit/browser.js';
import type { Context } from '../config/context.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import type { Case, Manifest } from './manifest.js';
import { type Sample, type SamplingOptions, fetchCases, hasSession } from './samples.js';
import { type SampledCase, suiteNoise } from './suite-noise.js';

/** Each after its own login, so that each is what a later check will see. */
const SAMPLES = 3;

export interface SuiteOptions extends SamplingOptions {
  /** Milliseconds between calibration samples. */
  interval?: number;
}

/** A case's page, with the masks that calibration found for it. */
export type Fetched = { captured: CapturedPage; masks: FoundMask[]; isWarm: boolean } | RenderLoopError;

export interface FetchedSuite {
  pages: Map<Case, Fetched>;
  /** The masks for the whole suite. */
  shared: FoundMask[];
}

export class SuitePages {
  private readonly context: Context;
  private readonly manifest: Manifest;
  private readonly options: SuiteOptions;
  private secondPass: Promise<Map<Case, Sample>> | undefined;

  constructor(context: Context, manifest: Manifest, options: SuiteOptions) {
    this.context = context;
    this.manifest = manifest;
    this.options = options;
  }

  rules(entry: Case): Rules {
    return mergeRules(this.context.project.rules, entry.rules);
  }

  /** The cases to fetch for one of them. In a session, a page may show traces of those before it. */
  leadingTo(entry: Case): Case[] {
    const { cases } = this.manifest;
    return hasSession(this.context, this.manifest) ? cases.slice(0, cases.indexOf(entry) + 1) : [entry];
  }

  /** Fetches cases once. For those that `willRecord` picks, that was a warm-up, and they are sampled and calibrated. */
  async fetch(cases: Case[], willRecord: (entry: Case, page: CapturedPage) => boolean): Promise<FetchedSuite> {
    const first = await this.pass(cases);
    const pages = new Map<Case, Fetched>();
    const sampled = new Map<Case, SampledCase>();
    const toRecord: Case[] = [];
    for (const entry of cases) {
      const captured = first.get(entry)!;
      pages.set(entry, isRenderLoopError(captured) ? captured : { captured, masks: [], isWarm: false });
      if (isRenderLoopError(captured)) continue;
      sampled.set(entry, { pages: [captured], rules: this.rules(entry) });
      if (attempt(() => willRecord(entry, captured)) === true) toRecord.push(entry);
    }
    if (toRecord.length === 0) return { pages, shared: [] };

    const now = Date.now();
    const rounds = await this.sample(hasSession(this.context, this.manifest) ? cases : toRecord);
    for (const entry of toRecord) {
      const samples = rounds.map((round) => round.get(entry)!);
      const failure = samples.find(isRenderLoopError);
      if (failure) pages.set(entry, failure);
      else sampled.get(entry)!.pages = samples as CapturedPage[];
    }
    const noise = suiteNoise(sampled, now);
    for (const [entry, masks] of noise.cases) {
      pages.set(
        entry,
        isRenderLoopError(masks) ? masks : { captured: sampled.get(entry)!.pages[0]!, masks, isWarm: true },
      );
    }
    return { pages, shared: noise.shared };
  }

  /**
   * A page as it is once every page has been visited, which is how it was recorded. On a new install, the first visit
   * may lack what the site remembers of its user, such as recent projects. Undefined where that cannot matter.
   */
  async warmPage(entry: Case): Promise<CapturedPage | undefined> {
    const isSafeToRepeat = ({ method = this.options.request?.method, data }: Case): boolean =>
      /^(?:get)?$/i.test(method ?? '') && data === undefined && !this.options.request?.body;
    if (!this.manifest.login || !isSafeToRepeat(entry)) return undefined;
    this.secondPass ??= this.pass(this.manifest.cases.filter(isSafeToRepeat));
    const page = (await this.secondPass).get(entry);
    return isRenderLoopError(page) ? undefined : page;
  }

  forgetWarmPages(): void {
    this.secondPass = undefined;
  }

  private async sample(cases: Case[]): Promise<Map<Case, Sample>[]> {
    const rounds = [await this.pass(cases)];
    await sleep(this.options.interval ?? DEFAULT_INTERVAL_MS);
    while (rounds.length < SAMPLES) rounds.push(await this.pass(cases));
    return rounds;
  }

  private pass(cases: Case[]): Promise<Map<Case, Sample>> {
    const browser = new Browser(this.context);
    return browser.hold(() => fetchCases(this.context, this.manifest, { ...this.options, cases, browser }));
  }
}
