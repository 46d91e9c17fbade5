/** Takes the pages of two sites pair by pair, and keeps what differs. */
import { detached } from '../../base/detached.js';
import { type RenderLoopError, attempt, codeOf, isRenderLoopError, ownError } from '../../base/errors.js';
import { type Outcome, plainOutcome } from '../../check/outcome.js';
import { joinedMask } from '../../diff/calibrate/choose-masks.js';
import type { FoundMask } from '../../diff/calibrate/found-mask.js';
import type { SiteFindings } from '../../format/site-findings.js';
import { type PreparedPage, goldenContent, prepare, preparePair } from '../../page/prepare.js';
import { type Rules, mergeRules } from '../../page/tree/rules.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { type OwnReferences, markupOf } from '../../suite/walk/page-links.js';
import { type Answer, type Inspect, type Rendered, isSuccess } from '../../suite/walk/site.js';
import { type AssetComparison, type AssetPair, pairAssets } from './assets.js';
import { COMPARED_TOO, inlineScriptsDiffer } from './compared-code.js';
import type { KeptPages } from './kept-pages.js';
import type { Noted } from './notes.js';
import { type QuietPair, type Sampling, withoutNoise } from './page-noise.js';
import { type RenderedPair, errorOutcome, styleOutcome } from './rendered.js';
import { type Both, type Side, type Sides, both } from './sides.js';
import type { SiteScope } from './site-scope.js';
import { isAbsent, stateOf } from './state.js';

/** Pages wait for their second sample together, up to this many characters, so that one pause serves them all. */
const MAX_WAITING = 8_000_000;

/** One page on both sides. */
export interface PagePair {
  name: string;
  rules: Rules;
  answers: Both<Answer>;
  references: Both<OwnReferences>;
  /** Its status is one that a case expects, so its bodies are compared whatever that is. */
  isExpected?: boolean;
  /** Fetches it once more. Absent where that is not safe. */
  again?(this: void, side: Side, inspect?: Inspect): Promise<Answer>;
}

interface Waiting extends Pick<PagePair, 'name' | 'rules' | 'again'> {
  pages: Both<CapturedPage>;
  rendered?: Both<Rendered>;
  status: number;
  assets: AssetPair[];
  hasContent: boolean;
  hasOtherForeignCode: boolean;
  fetchedAt: number;
}

export interface ComparisonParts {
  sides: Sides;
  assets: AssetComparison;
  kept: KeptPages;
  scope?: SiteScope;
  /** Milliseconds between two samples. */
  interval: number;
}

export class Comparison {
  readonly outcomes: Outcome[] = [];
  readonly removed: Outcome[] = [];
  readonly errors: SiteFindings['errors'] = [];
  /** The outcomes whose changes all lie inside the scope. */
  readonly inScope: Set<Outcome> = new Set();
  readonly hidden: Map<string, FoundMask & { pages: number }> = new Map();
  readonly noted: Noted = { blank: [], failing: [], scripts: [], foreignCode: [] };
  passed = 0;
  private readonly parts: ComparisonParts;
  private waiting: Waiting[] = [];
  private waitingSize = 0;

  constructor(parts: ComparisonParts) {
    this.parts = parts;
  }

  fail(name: string, { message }: RenderLoopError): void {
    this.errors.push({ name, error: message });
  }

  async add(pair: PagePair): Promise<void> {
    const { name, answers, references, again } = pair;
    const { sides, scope, assets } = this.parts;
    const rules = mergeRules(pair.rules, COMPARED_TOO);
    if (!this.hasTwoPages({ ...pair, rules })) return;
    const [before, after] = answers;
    const foreignCode = both((side) => sides.rewrite(side, references[side].foreignCode.join(' ')));
    const page: Waiting = {
      name,
      rules,
      again,
      pages: both((side) => this.pageOf(side, answers[side])),
      rendered: before.rendered && after.rendered && [before.rendered, after.rendered],
      status: after.status,
      assets: pairAssets(both((side) => references[side].assets)),
      hasContent: after.holds !== 'html' || references[1].hasContent || !isSuccess(after),
      hasOtherForeignCode: foreignCode[0] !== foreignCode[1],
      fetchedAt: Math.max(before.at, after.at),
    };
    const mayHoldScope = scope?.isSearching && after.holds !== 'other';
    if (page.pages[0].body === page.pages[1].body && !page.rendered && !mayHoldScope) {
      assets.add(page.assets);
      return this.pass(page);
    }
    this.waiting.push(page);
    this.waitingSize += page.pages[0].body.length + page.pages[1].body.length;
    if (this.waitingSize > MAX_WAITING || page.rendered || sides.sampled === undefined) await this.flush();
  }

  /** Compares the pages that wait, and lets each go. */
  async flush(): Promise<void> {
    this.waitingSize = 0;
    while (this.waiting.length > 0) {
      const page = this.waiting.shift()!;
      const error = await this.compare(page).catch(ownError);
      if (codeOf(error) === 'LOGIN') throw error;
      if (error) this.fail(page.name, error);
    }
  }

  private pageOf(side: Side, answer: Answer): CapturedPage {
    return { ...answer.captured, body: this.parts.sides.rewrite(side, markupOf(answer)) };
  }

  private pass({ name, hasContent, hasOtherForeignCode }: Waiting): void {
    this.passed++;
    if (!hasContent) this.noted.blank.push(name);
    if (hasOtherForeignCode) this.noted.foreignCode.push(name);
  }

  /** Notes a page that came or went, and a status or a redirect that changed. */
  private hasTwoPages({ name, answers, rules, isExpected }: PagePair): boolean {
    const [before, after] = answers;
    const { sides, kept } = this.parts;
    const identity = { kind: 'html', name, golden: null } as const;
    const textOf = (side: Side): string | undefined => {
      const text = attempt(() => goldenContent(prepare(this.pageOf(side, answers[side]), rules)));
      return isRenderLoopError(text) ? undefined : text;
    };
    const [old, now] = both((side) => stateOf(answers[side], (text) => sides.rewrite(side, text)));
    const hasNoBody = answers.every(({ location, captured }) => location !== undefined || captured.body.length === 0);
    if (isAbsent(before) && isSuccess(after)) {
      this.outcomes.push(kept.keep(plainOutcome(identity, 'written'), () => ({ after: textOf(1) })));
    } else if (isSuccess(before) && isAbsent(after)) {
      this.removed.push(kept.keep(plainOutcome(identity, 'updated'), () => ({ before: textOf(0) })));
    } else if (old !== now) {
      this.outcomes.push({ ...plainOutcome(identity, 'updated'), reason: `HTTP status ${old} → ${now}` });
    } else if (isExpected && hasNoBody && before.status !== 200) {
      this.passed++;
    } else if (isExpected || isSuccess(before)) {
      return true;
    } else if (before.status >= 400 && !isAbsent(before)) {
      this.noted.failing.push(name);
    }
    return false;
  }

  private samplingOf({ again, fetchedAt, status }: Waiting): Sampling | undefined {
    const { sides, interval } = this.parts;
    const side = sides.sampled;
    if (!again || side === undefined) return undefined;
    const sample = async (): Promise<CapturedPage | undefined> => {
      const answer = await again(side).catch(ownError);
      if (isRenderLoopError(answer)) return undefined;
      // An error page is no sample. All that it lacks would be taken for noise.
      return answer.status === status && answer.location === undefined ? this.pageOf(side, answer) : undefined;
    };
    return { side, notBefore: fetchedAt + interval, again: sample };
  }

  private async compare(page: Waiting): Promise<undefined> {
    const { name, rules, rendered, again } = page;
    const pages = preparePair(page.pages, rules);
    const quiet = await withoutNoise(pages, this.samplingOf(page));
    const { masks } = quiet;
    for (const found of masks) this.noteHidden(found);
    const outcomesBefore = this.outcomes.length;
    const markupDiffers = this.compareMarkup(name, pages, quiet);
    if (rendered) {
      const masked = mergeRules(rules, { mask: masks.map(({ mask }) => mask) });
      const reopen = again && ((inspect: Inspect): Promise<Answer> => again(1, inspect));
      await this.compareRendered({ name, rendered, rules: masked, markupDiffers, reopen });
    }

    // Then a picture with another name is one that a mask or the root hides.
    const isShown = ({ kind, paths }: AssetPair): boolean => markupDiffers || kind !== 'image' || paths[0] === paths[1];
    const hidesAny = masks.length + (rules.mask?.length ?? 0) > 0 || rules.root !== undefined;
    this.parts.assets.add(hidesAny ? page.assets.filter(isShown) : page.assets);
    if (this.outcomes.length > outcomesBefore) return;
    if (inlineScriptsDiffer(pages, masks)) this.noted.scripts.push(name);
    this.pass(page);
  }

  private noteHidden(found: FoundMask): void {
    const known = this.hidden.get(found.mask);
    const mask = detached(known ? joinedMask([known, found]) : found);
    this.hidden.set(mask.mask, { ...mask, pages: (known?.pages ?? 0) + 1 });
  }

  /** Answers whether it differs. */
  private compareMarkup(name: string, pages: Both<PreparedPage>, { views, explanation, hints }: QuietPair): boolean {
    const { scope, kept } = this.parts;
    const leak = scope?.leakIn(...views);
    if (views[0].text === views[1].text) return false;
    const difference = kept.differenceOf(leak ?? explanation);
    const identity = { kind: leak ? 'scope' : 'html', name, golden: null } as const;
    const found = { ...plainOutcome(identity, 'updated'), ...difference, hints: [...difference.hints, ...hints] };
    const textOf = (side: Side): string => goldenContent({ ...pages[side], view: views[side] });
    const outcome = kept.keep(found, () => ({ before: textOf(0), after: textOf(1) }));
    this.outcomes.push(outcome);
    if (scope && !leak) this.inScope.add(outcome);
    return true;
  }

  private async compareRendered(pair: RenderedPair): Promise<void> {
    const styles = await styleOutcome(pair);
    if (styles?.styles && (await this.parts.scope?.holdsStyles(pair))) this.inScope.add(styles);
    for (const outcome of [styles, errorOutcome(pair)]) if (outcome) this.outcomes.push(outcome);
  }
}
