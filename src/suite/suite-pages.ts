/** Gets the pages of a suite: once to check them, and several times to record them. */
import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import { sleep } from '../base/timers.js';
import { DEFAULT_INTERVAL_MS } from '../capture/sampling.js';
import type { Visit } from '../capture/visit/visit.js';
import type { Context } from '../config/context.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { needsDrawing } from './browser-keys.js';
import type { CaseFetcher, CasePage, Draw } from './case-fetcher.js';
import type { Drawing } from './drawing.js';
import type { Case, Manifest } from './manifest.js';
import { isPlainGet } from './requests.js';
import {
  type Sample,
  type SamplingOptions,
  caseError,
  concurrencyFor,
  fetchCases,
  hasForms,
  hasSession,
  visitingSite,
} from './samples.js';
import { type SampledCase, suiteNoise, withClocks } from './suite-noise.js';

/** Each after its own login, so that each is what a later check will see. */
const SAMPLES = 3;

export interface SuiteOptions extends SamplingOptions {
  /** Milliseconds between calibration samples. */
  interval?: number;
  /** The ids of the cases to take. Default: all. */
  ids?: string[];
}

/** A case's page, with the masks that calibration found for it. */
export type Fetched = { captured: CasePage; masks: FoundMask[]; isWarm: boolean } | RenderLoopError;

export interface FetchedSuite {
  pages: Map<Case, Fetched>;
  /** The masks for the whole suite. */
  shared: FoundMask[];
}

type Round = Map<Case, Sample>;

export interface Recording {
  willRecord(this: void, entry: Case, page: CasePage): boolean;
  /** It does not depend on the pages, so the first pass need not draw them. */
  isCertain: boolean;
}

type Drawer = (entry: Case, visit: Visit, rules: Rules) => Promise<Drawing | undefined>;

export class SuitePages {
  private readonly context: Context;
  private readonly manifest: Manifest;
  private readonly options: SuiteOptions;
  private readonly drawer: Drawer;
  private secondPass: Promise<Map<Case, Sample>> | undefined;

  constructor(context: Context, manifest: Manifest, options: SuiteOptions, drawer: Drawer) {
    this.context = context;
    this.manifest = manifest;
    this.options = options;
    this.drawer = drawer;
  }

  rules(entry: Case): Rules {
    return mergeRules(this.context.project.rules, entry.rules);
  }

  /** The cases to fetch for one of them. In a session, a page may show traces of those before it. */
  leadingTo(entry: Case): Case[] {
    const { cases } = this.manifest;
    return hasSession(this.context, this.manifest) ? cases.slice(0, cases.indexOf(entry) + 1) : [entry];
  }

  /** Fetches cases once. Those that `willRecord` picks are then sampled and calibrated. */
  fetch(cases: Case[], recording: Recording): Promise<FetchedSuite> {
    return visitingSite(this.context, this.manifest, this.options, (newVisit) =>
      this.fetchOn(newVisit, cases, recording),
    );
  }

  /**
   * A page as it is once every page has been visited, which is how it was recorded. On a new install, the first visit
   * may lack what the site remembers of its user, such as recent projects. Undefined where that cannot matter.
   */
  async warmPage(entry: Case): Promise<CasePage | undefined> {
    const { context, manifest, options } = this;
    if (!manifest.login || !isPlainGet(entry, options.request)) return undefined;
    this.secondPass ??= visitingSite(context, manifest, options, (newVisit) =>
      this.pass(newVisit(), this.repeatable(manifest.cases), this.draw),
    );
    const page = (await this.secondPass).get(entry);
    return isRenderLoopError(page) ? undefined : page;
  }

  forgetWarmPages(): void {
    this.secondPass = undefined;
  }

  /** The first pass warms the site up. One with forms cannot be repeated, so its pages count, after a warm-up. */
  private async fetchOn(
    newVisit: () => CaseFetcher,
    cases: Case[],
    { willRecord, isCertain }: Recording,
  ): Promise<FetchedSuite> {
    const sendsForms = hasForms(cases);
    if (sendsForms) await this.pass(newVisit(), this.repeatable(cases));
    const visit = newVisit();
    const first = await this.pass(visit, cases, isCertain && !sendsForms ? undefined : this.draw);
    const pages = new Map<Case, Fetched>();
    const sampled = new Map<Case, SampledCase>();
    const toRecord: Case[] = [];
    for (const entry of cases) {
      const captured = first.get(entry)!;
      pages.set(entry, isRenderLoopError(captured) ? captured : { captured, masks: [], isWarm: sendsForms });
      if (isRenderLoopError(captured)) continue;
      sampled.set(entry, { pages: [captured], rules: this.rules(entry) });
      if (attempt(() => willRecord(entry, captured)) === true) toRecord.push(entry);
    }
    if (toRecord.length === 0) return { pages, shared: [] };

    const now = Date.now();
    const repeated = hasSession(this.context, this.manifest) ? cases : toRecord;
    const takeRound = (draw?: Draw): Promise<Round> =>
      sendsForms ? this.passWithoutForms([visit, newVisit], cases, draw) : this.pass(newVisit(), repeated, draw);
    const rounds = await this.sample(takeRound);
    for (const entry of toRecord) {
      const samples = rounds.map((round) => round.get(entry));
      const failure = samples.find(isRenderLoopError);
      const one = sampled.get(entry)!;
      if (!failure && !samples.includes(undefined)) one.pages = samples as CapturedPage[];
      // A page that cannot be had again counts as two equal samples, in which only clocks are noise.
      else if (sendsForms) one.pages = [one.pages[0]!, one.pages[0]!];
      else pages.set(entry, failure!);
    }
    const noise = suiteNoise(sampled, now);
    for (const [entry, found] of noise.cases) {
      const { pages: samples, rules } = sampled.get(entry)!;
      const captured = sendsForms ? (first.get(entry) as CapturedPage) : samples[0]!;
      const masks = sendsForms && !isRenderLoopError(found) ? withClocks(found, { captured, rules, now }) : found;
      pages.set(entry, isRenderLoopError(masks) ? masks : { captured, masks, isWarm: true });
    }
    const fetched = { pages, shared: noise.shared };
    // With forms, the first pass has the page as a check will see it. Only a new mask is worth a later one.
    const isStale = (entry: Case): boolean => !sendsForms || this.newMasks(fetched, entry).length > 0;
    await this.drawAgain(fetched, toRecord.filter(isStale), takeRound);
    return fetched;
  }

  private readonly draw: Draw = (entry, visit) => this.drawer(entry, visit, this.rules(entry));

  private newMasks({ pages, shared }: FetchedSuite, entry: Case): string[] {
    const page = pages.get(entry)!;
    return isRenderLoopError(page)
      ? []
      : [...(this.options.ids?.length ? [] : shared), ...page.masks].map(({ mask }) => mask);
  }

  /** A screenshot covers what is masked, so it is taken once the masks are known. */
  private async drawAgain(
    fetched: FetchedSuite,
    cases: Case[],
    takeRound: (draw: Draw) => Promise<Round>,
  ): Promise<void> {
    const wanted = cases.filter((entry) => needsDrawing(entry.checks) && !isRenderLoopError(fetched.pages.get(entry)));
    if (wanted.length === 0) return;
    const round = await takeRound(async (entry, visit) => {
      if (!wanted.includes(entry)) return undefined;
      return this.drawer(entry, visit, mergeRules(this.rules(entry), { mask: this.newMasks(fetched, entry) }));
    });
    for (const entry of wanted) {
      const page = fetched.pages.get(entry) as Exclude<Fetched, RenderLoopError>;
      const sample = round.get(entry)!;
      const captured = { ...page.captured, drawing: (sample as CasePage).drawing };
      fetched.pages.set(entry, isRenderLoopError(sample) ? sample : { ...page, captured });
    }
  }

  private repeatable(cases: Case[]): Case[] {
    return cases.filter((entry) => isPlainGet(entry, this.options.request));
  }

  private async sample(takeRound: () => Promise<Round>): Promise<Round[]> {
    const rounds = [await takeRound()];
    await sleep(this.options.interval ?? DEFAULT_INTERVAL_MS);
    while (rounds.length < SAMPLES) rounds.push(await takeRound());
    return rounds;
  }

  private pass(visit: CaseFetcher, cases: Case[], draw?: Draw): Promise<Round> {
    const concurrency = concurrencyFor(this.context, this.manifest, this.options.concurrency);
    return fetchCases(visit, cases, { ...this.options, concurrency, draw });
  }

  /** The pages from the first form on exist only for the visitor who sent it. Those before it get a new one. */
  private async passWithoutForms(
    [sender, newVisit]: [CaseFetcher, () => CaseFetcher],
    cases: Case[],
    draw?: Draw,
  ): Promise<Round> {
    const firstForm = cases.findIndex(({ submit }) => submit);
    const round = await this.pass(newVisit(), this.repeatable(cases.slice(0, firstForm)), draw);
    for (const entry of cases.slice(firstForm)) {
      const page = await sender.fetchAgain(entry, draw).catch(caseError);
      if (page) round.set(entry, page);
    }
    return round;
  }
}
