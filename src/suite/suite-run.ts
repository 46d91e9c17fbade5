import { RenderLoopError, isRenderLoopError } from '../base/errors.js';
import type { Visit } from '../capture/visit/visit.js';
import type { GoldenFile } from '../check/golden-kind.js';
import { htmlFile, judgeHtml } from '../check/kinds/html.js';
import { type Outcome, refusedOutcome, withoutDiff } from '../check/outcome.js';
import type { GoldenStore, Target, UpdateMode } from '../check/policy.js';
import { type Context, orWarn } from '../config/context.js';
import { projectPath } from '../config/project.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { type PreparedPage, prepare } from '../page/prepare.js';
import { isCurrentFormat } from '../page/read-golden.js';
import type { Rules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { goldenStore } from '../store/goldens/golden-store.js';
import { changeSuiteLog } from '../store/goldens/suite-log.js';
import { type CaseCheck, needsDrawing } from './browser-keys.js';
import type { CasePage } from './case-fetcher.js';
import { checkCase } from './check-case.js';
import { casesToFetch, chosenCases } from './chosen-cases.js';
import type { Drawing } from './drawing.js';
import { type AddedMask, addManifestMasks } from './manifest-masks.js';
import type { Case, Manifest } from './manifest.js';
import { hasForms } from './samples.js';
import { type FetchedSuite, type Recording, type SuiteOptions, SuitePages } from './suite-pages.js';

export interface CheckedCase {
  outcome: Outcome;
  /** The masks that calibration found the case to need. Some may be the suite's. */
  masks: FoundMask[];
  /** What this check wrote into the manifest. */
  added: AddedMask[];
}

type CaseTarget = Pick<Target, 'update' | 'origin' | 'signal' | 'onDifference'>;

interface Look {
  taken: Promise<Omit<CheckedCase, 'outcome'> & { page: PreparedPage; drawing?: Drawing }>;
  unchecked: Set<CaseCheck>;
}

/**
 * A filtered run should add only the masks of its own cases, but each addition writes the whole manifest.
 * After this many, the masks of all the others go in at once.
 */
const MASKED_ONE_BY_ONE = 20;

/** Checks and records the cases of a manifest, for the command line and the runners alike. */
export class SuiteRun {
  readonly manifest: Manifest;
  /** Those that were asked for. */
  readonly cases: Case[];
  readonly store: GoldenStore;
  private readonly context: Context;
  private readonly pages: SuitePages;
  private readonly taken = new Set<Case>();
  private readonly looks = new Map<Case, Look>();
  /** Those that may explain a case's screenshot. */
  private readonly outcomes = new Map<Case, Outcome[]>();
  private readonly sendsForms: boolean;
  private readonly timeout: number | undefined;
  private maskWrites = 0;
  private all: Promise<FetchedSuite> | undefined;

  constructor(context: Context, manifest: Manifest, options: SuiteOptions = {}) {
    this.context = context;
    this.manifest = manifest;
    this.cases = chosenCases(context, manifest, options.ids);
    this.sendsForms = hasForms(this.cases);
    this.pages = new SuitePages(context, manifest, options, (entry, visit, rules) => this.draw(entry, visit, rules));
    this.timeout = options.request?.timeout;
    this.store = goldenStore(context.files, { root: context.project.root, goldenDir: manifest.goldenDir });
  }

  /** The manifest's path from the project root. */
  get path(): string {
    return projectPath(this.context.project, this.manifest.path);
  }

  get isWhole(): boolean {
    return this.cases.length === this.manifest.cases.length;
  }

  /** Fetches the cases once, and calibrates together those that are about to be recorded. A failed login throws. */
  fetchAll(update: UpdateMode): Promise<FetchedSuite> {
    this.all ??= this.fetchChosen(update);
    return this.all;
  }

  /** Compares a case with one of its goldens, and records that where the update mode allows. Throws if it cannot be checked. */
  async check(entry: Case, given: CaseTarget, check: CaseCheck = entry.checks[0]!): Promise<CheckedCase> {
    const { page, drawing, masks, added } = await this.lookFor(entry, check, given).taken;
    const origin = { ...given.origin, suite: this.path };
    const target = { ...given, origin, store: this.store, name: entry.name, warn: this.context.warn };
    const earlier = this.outcomes.get(entry) ?? [];
    const outcome = await checkCase(check, { page, drawing, earlier }, target);
    if (entry.checks.includes('screenshot')) this.outcomes.set(entry, [...earlier, withoutDiff(outcome)]);
    // Only the first check of a look tells of the masks that it added.
    return { outcome, masks, added: added.splice(0) };
  }

  /** Writes the masks that calibration found for some cases into the manifest, and answers those that were new. */
  addMasks({ pages, shared }: FetchedSuite, cases: Case[]): AddedMask[] {
    const own = cases.flatMap((entry) => {
      const fetched = pages.get(entry)!;
      const known = new Set([...shared.map(({ mask }) => mask), ...(entry.rules.mask ?? [])]);
      const masks = isRenderLoopError(fetched) ? [] : fetched.masks.filter(({ mask }) => !known.has(mask));
      return masks.map((found) => ({ ...found, case: entry.id }));
    });
    return addManifestMasks(this.context, this.manifest, [...shared, ...own]);
  }

  /** The outcome of a check that could not be made. */
  refused({ name }: Case, kind: CaseCheck, { message }: RenderLoopError): Outcome {
    return { ...refusedOutcome({ kind, name }, message), suite: this.path };
  }

  /** The checks of a case share one look at its page. A check that comes again is a retry, and gets a new one. */
  private lookFor(entry: Case, check: CaseCheck, target: CaseTarget): Look {
    const open = this.looks.get(entry);
    const look = open?.unchecked.has(check)
      ? open
      : { taken: this.take(entry, target), unchecked: new Set(entry.checks) };
    look.unchecked.delete(check);
    if (look.unchecked.size > 0) this.looks.set(entry, look);
    else this.looks.delete(entry);
    return look;
  }

  /** Prepares the page of a case, under the masks that calibration found for it. */
  private async take(entry: Case, { update, signal }: CaseTarget): Look['taken'] {
    const { pages, shared } = await this.fetchFor(entry, update);
    const fetched = pages.get(entry)!;
    if (isRenderLoopError(fetched)) throw fetched;
    if (signal?.aborted) throw signal.reason;

    const { masks } = fetched;
    const due = this.maskWrites === MASKED_ONE_BY_ONE ? this.cases.filter((other) => pages.has(other)) : [entry];
    const added = this.addMasks({ pages, shared }, due);
    if (added.length > 0 || due.length > 1) this.maskWrites++;
    if (!this.sendsForms) pages.delete(entry);
    const first = { page: this.prepare(entry, fetched.captured), drawing: fetched.captured.drawing, masks, added };
    if (fetched.isWarm || !this.manifest.login || !this.differs(entry, first)) return first;
    const warm = await this.pages.warmPage(entry);
    return warm ? { ...first, page: this.prepare(entry, warm), drawing: warm.drawing } : first;
  }

  private async draw(entry: Case, visit: Visit, rules: Rules): Promise<Drawing | undefined> {
    if (!needsDrawing(entry.checks) || !this.cases.includes(entry)) return undefined;
    const { draw } = await import('./drawing.js');
    const { store, timeout, context } = this;
    const settings = context.project.screenshot;
    return draw(visit, { checks: entry.checks, rules, settings, target: { store, name: entry.name }, timeout });
  }

  private async fetchChosen(update: UpdateMode): Promise<FetchedSuite> {
    const { context, manifest, cases } = this;
    const chosen = new Set(cases);
    const fetched = await this.pages.fetch(
      casesToFetch(context, manifest, cases),
      this.recording(update, (entry) => chosen.has(entry)),
    );
    const goldens = cases.filter((entry) => !isRenderLoopError(fetched.pages.get(entry))).map(({ name }) => name);
    orWarn(context, () => changeSuiteLog(context, manifest.path, 'golden', (known) => [...known, ...goldens]));
    // A mask for the whole suite would change what the other cases compare.
    return this.isWhole ? fetched : { ...fetched, shared: [] };
  }

  /** Each page is handed out once: a retry wants a new look at it, unless a form would be sent again. */
  private fetchFor(entry: Case, update: UpdateMode): Promise<FetchedSuite> {
    const isRetry = this.taken.has(entry);
    this.taken.add(entry);
    if (!isRetry || this.sendsForms) return this.fetchAll(update);
    this.pages.forgetWarmPages();
    return this.pages.fetch(
      this.pages.leadingTo(entry),
      this.recording(update, (other) => other === entry),
    );
  }

  private prepare(entry: Case, captured: CapturedPage): PreparedPage {
    const page = prepare(captured, this.pages.rules(entry));
    // A mask of the whole suite is not meant to match on every page.
    const unusedMasks = page.view.unusedMasks.filter((mask) => !this.manifest.masks.includes(mask));
    return { ...page, view: { ...page.view, unusedMasks } };
  }

  private goldenOf({ name }: Case): GoldenFile | null {
    const bytes = this.store.read(htmlFile(name));
    return bytes && { path: this.store.locate(htmlFile(name)), bytes };
  }

  private recording(update: UpdateMode, isWanted: (entry: Case) => boolean): Recording {
    return {
      willRecord: (entry, page) => isWanted(entry) && this.willRecord(entry, page, update),
      isCertain: update === 'always',
    };
  }

  private differs(entry: Case, { page, drawing }: { page: PreparedPage; drawing?: Drawing }): boolean {
    if (drawing?.statuses.includes('failed')) return true;
    const golden = entry.checks.includes('html') ? this.goldenOf(entry) : null;
    return golden !== null && !judgeHtml(page, golden).matches;
  }

  private willRecord(entry: Case, captured: CasePage, update: UpdateMode): boolean {
    if (update === 'none' || update === 'always') return update === 'always';
    const statuses = captured.drawing?.statuses ?? [];
    if (statuses.includes('missing') || (update === 'all' && statuses.includes('failed'))) return true;
    if (!entry.checks.includes('html')) return false;
    const golden = this.goldenOf(entry);
    if (!golden || update === 'new') return !golden;
    const { matches, outdated } = judgeHtml(this.prepare(entry, captured), golden);
    // A new format compares more, and so may show noise that the old one hid.
    return !matches || (outdated === true && !isCurrentFormat(golden.bytes));
  }
}
