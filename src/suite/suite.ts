import { calibrate } from '../api/engine.js';
import { type RenderLoopError, isRenderLoopError } from '../base/errors.js';
import { DEFAULT_INTERVAL_MS, sleep } from '../base/timers.js';
import { Session, type SuiteRequest } from '../capture/http/session.js';
import { capturePageAtHand } from '../capture/page-at-hand.js';
import { checkGolden } from '../check/golden.js';
import type { Outcome } from '../check/outcome.js';
import type { GoldenStore, UpdateMode } from '../check/policy.js';
import type { Project } from '../config/project.js';
import { type Explanation, explain } from '../diff/describe/explain.js';
import { type PreparedPage, prepare } from '../page/prepare.js';
import { readGolden } from '../page/read-golden.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import { goldenStore } from '../store/goldens/golden-store.js';
import type { Case, Manifest } from './manifest.js';
import { type Sample, type Sampling, orError, sampleCases } from './samples.js';

export interface SuiteOptions extends Omit<Sampling, 'rules'> {
  request?: SuiteRequest;
  interval?: number;
}

/** A case's page with the masks that calibration found for it. */
export interface Calibrated {
  page: string;
  masks: string[];
}

/** Fetches and calibrates the cases of a manifest, for the command line and the runners alike. */
export class Suite {
  readonly manifest: Manifest;
  readonly store: GoldenStore;
  private readonly project: Project;
  private readonly options: SuiteOptions;

  constructor(manifest: Manifest, project: Project, options: SuiteOptions = {}) {
    this.manifest = manifest;
    this.project = project;
    this.options = options;
    this.store = goldenStore({ root: project.root, goldenDir: manifest.goldenDir });
  }

  /** Logs in and fetches. A failed login throws. */
  async fetch(cases: Case[] = this.manifest.cases): Promise<Map<Case, Sample>> {
    return this.sample(await this.open(), cases);
  }

  subject(entry: Case, page: string, masks: string[] = []): PreparedPage {
    return prepare(capturePageAtHand(page), this.rules(entry, masks));
  }

  check(entry: Case, subject: PreparedPage, update: UpdateMode): Outcome {
    return checkGolden(subject, { store: this.store, name: entry.name, update });
  }

  /** The whole difference behind a failed outcome, which itself carries only the start of a huge one. */
  explain(entry: Case, page: string, outcome: Outcome): Pick<Explanation, 'changes' | 'diff'> {
    const whole = outcome.diffCut === 0 && outcome.changes.length === outcome.changeCount;
    const bytes = whole ? null : this.store.read(`${entry.name}.html`);
    const stored = bytes && readGolden(bytes, this.subject(entry, page), outcome.golden!);
    return stored?.state === 'read' ? explain(...stored.views) : outcome;
  }

  /**
   * Takes two more samples of the fetched cases after one wait, and finds each case's noise. The second comes from a
   * new login and in reverse order, the third from that same login, so a trail of visited pages shows as noise too.
   */
  async calibrate(first: Map<Case, Sample>): Promise<Map<Case, Calibrated | RenderLoopError>> {
    const cases = this.manifest.cases.filter((entry) => typeof first.get(entry) === 'string');
    const rounds = [first];
    if (cases.length > 0) {
      await sleep(this.options.interval ?? DEFAULT_INTERVAL_MS);
      const session = await this.open();
      rounds.push(await this.sample(session, cases.toReversed()), await this.sample(session, cases));
    }
    const results = new Map<Case, Calibrated | RenderLoopError>();
    const samplesOf = (entry: Case): string[] =>
      rounds.flatMap((round) => (round.get(entry) as string | undefined) ?? []);
    for (const entry of first.keys()) {
      const pages = samplesOf(entry);
      const failure = pages.find(isRenderLoopError) as RenderLoopError | undefined;
      results.set(entry, failure ?? orError(() => ({ page: pages[0]!, masks: calibrate(pages, this.rules(entry)) })));
    }
    // An element whose content comes and goes on one page is the better mask wherever it accounts for several others.
    const calibrated = [...results].filter((pair): pair is [Case, Calibrated] => !isRenderLoopError(pair[1]));
    for (const mask of new Set(calibrated.flatMap(([, { masks }]) => masks.filter((found) => !found.includes('::'))))) {
      for (const [entry, result] of calibrated) {
        if (result.masks.length === 0 || result.masks.includes(mask)) continue;
        const rest = orError(() => calibrate(samplesOf(entry), this.rules(entry, [mask])));
        if (Array.isArray(rest) && rest.length < result.masks.length) result.masks = [mask, ...rest];
      }
    }
    return results;
  }

  private rules(entry: Case, masks: string[] = []): Rules {
    return mergeRules(this.project.rules, entry.rules, { mask: masks });
  }

  private open(): Promise<Session> {
    const { allowHosts, rules } = this.project;
    return Session.open(this.manifest, { allowHosts, maxBytes: rules.limits?.maxBytes, ...this.options.request });
  }

  private sample(session: Session, cases: Case[]): Promise<Map<Case, Sample>> {
    return sampleCases(session, cases, {
      ...this.options,
      rules: this.project.rules,
      firstAlone: this.manifest.login !== undefined,
    });
  }
}
