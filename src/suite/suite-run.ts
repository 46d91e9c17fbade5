import { RenderLoopError, isRenderLoopError } from '../base/errors.js';
import { checkGolden } from '../check/check-golden.js';
import type { GoldenFile } from '../check/golden-kind.js';
import { HTML, compareHtml, htmlFile } from '../check/kinds/html.js';
import { type Outcome, refusedOutcome } from '../check/outcome.js';
import type { GoldenStore, Target, UpdateMode } from '../check/policy.js';
import { type Context, orWarn } from '../config/context.js';
import { projectPath } from '../config/project.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { type PreparedPage, prepare } from '../page/prepare.js';
import { isCurrentFormat } from '../page/read-golden.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import { goldenStore } from '../store/goldens/golden-store.js';
import { changeSuiteLog } from '../store/goldens/suite-log.js';
import { casesToFetch, chosenCases } from './chosen-cases.js';
import { type AddedMask, addManifestMasks } from './manifest-masks.js';
import type { Case, Manifest } from './manifest.js';
import { hasForms } from './samples.js';
import { type FetchedSuite, type SuiteOptions, SuitePages } from './suite-pages.js';

export interface CheckedCase {
  outcome: Outcome;
  /** The masks that calibration found the case to need. Some may be the suite's. */
  masks: FoundMask[];
  /** What this check wrote into the manifest. */
  added: AddedMask[];
  page: PreparedPage;
}

/** Checks and records the cases of a manifest, for the command line and the runners alike. */
export class SuiteRun {
  readonly manifest: Manifest;
  /** Those that were asked for. */
  readonly cases: Case[];
  readonly store: GoldenStore;
  private readonly context: Context;
  private readonly pages: SuitePages;
  private readonly taken = new Set<Case>();
  private readonly sendsForms: boolean;
  private all: Promise<FetchedSuite> | undefined;

  constructor(context: Context, manifest: Manifest, options: SuiteOptions = {}) {
    this.context = context;
    this.manifest = manifest;
    this.cases = chosenCases(context, manifest, options.ids);
    this.sendsForms = hasForms(this.cases);
    this.pages = new SuitePages(context, manifest, options);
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

  /** Compares a case with its golden, and records it where the update mode allows. Throws if it cannot be checked. */
  async check(
    entry: Case,
    { update, origin, signal }: Pick<Target, 'update' | 'origin' | 'signal'>,
  ): Promise<CheckedCase> {
    const { pages, shared } = await this.fetchFor(entry, update);
    const fetched = pages.get(entry)!;
    if (!this.sendsForms) pages.delete(entry);
    if (isRenderLoopError(fetched)) throw fetched;
    if (signal?.aborted) throw signal.reason;

    const { masks } = fetched;
    const own = masks.filter(({ mask }) => !shared.some((other) => other.mask === mask));
    const added = addManifestMasks(this.context, this.manifest, [
      ...shared,
      ...own.map((found) => ({ ...found, case: entry.id })),
    ]);
    let page = this.prepare(entry, fetched.captured);
    if (!fetched.isWarm && this.manifest.login && this.differs(entry, page)) {
      page = this.prepare(entry, (await this.pages.warmPage(entry)) ?? fetched.captured);
    }
    const target = {
      store: this.store,
      name: entry.name,
      update,
      origin: { ...origin, suite: this.path },
      warn: this.context.warn,
      signal,
    };
    return { outcome: await checkGolden(HTML, page, target), masks, added, page };
  }

  /** The outcome of a case that could not be checked. */
  refused({ name }: Case, { message }: RenderLoopError): Outcome {
    return { ...refusedOutcome({ kind: HTML.name, name }, message), suite: this.path };
  }

  private async fetchChosen(update: UpdateMode): Promise<FetchedSuite> {
    const { context, manifest, cases } = this;
    const chosen = new Set(cases);
    const fetched = await this.pages.fetch(
      casesToFetch(context, manifest, cases),
      (entry, page) => chosen.has(entry) && this.willRecord(entry, page, update),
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
      (other, page) => other === entry && this.willRecord(entry, page, update),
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

  private differs(entry: Case, page: PreparedPage): boolean {
    const golden = this.goldenOf(entry);
    return golden !== null && !compareHtml(page, golden).matches;
  }

  private willRecord(entry: Case, captured: CapturedPage, update: UpdateMode): boolean {
    if (update === 'none' || update === 'always') return update === 'always';
    const golden = this.goldenOf(entry);
    if (!golden || update === 'new') return !golden;
    const { matches, outdated } = compareHtml(this.prepare(entry, captured), golden);
    // A new format compares more, and so may show noise that the old one hid.
    return !matches || (outdated === true && !isCurrentFormat(golden.bytes));
  }
}
