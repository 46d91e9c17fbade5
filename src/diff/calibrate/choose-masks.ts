/** Chooses few masks for the noise of one page, or of several. */
import { groupBy } from '../../base/group-by.js';
import { parseMasks } from '../../page/masks/masks.js';
import type { View } from '../../page/view/view.js';
import { hidesMore } from '../noise/coverage.js';
import type { FoundMask } from './found-mask.js';
import { type MaskOption, type MaskOptions, mostCovering } from './mask-options.js';

const MAX_VALUES_SHOWN = 6;

/** The masks of several pages. Each page lists all that it needs, the shared ones too. */
export interface ChosenMasks {
  /** Those that several pages need, and that hide nothing more on any. */
  shared: FoundMask[];
  pages: FoundMask[][];
}

function foundMask({ mask, whole }: Pick<FoundMask, 'mask' | 'whole'>, values: string[]): FoundMask {
  return { mask, whole, hides: [...new Set(values)].slice(0, MAX_VALUES_SHOWN) };
}

/** One mask that was found on several pages, with the values of all. */
export function joinedMask(same: FoundMask[]): FoundMask {
  return foundMask(
    same[0]!,
    same.flatMap(({ hides }) => hides),
  );
}

function valuesOf({ noise }: MaskOptions, { covers }: MaskOption): string[] {
  return covers.flatMap((index) => noise[index]!);
}

/** The masks for one page, starting from those that it gets in any case. */
export function chooseMasks(page: MaskOptions, given: string[] = []): FoundMask[] {
  const chosen = page.options.filter(({ mask }) => given.includes(mask));
  const covered = new Set(chosen.flatMap(({ covers }) => covers));
  while (true) {
    const best = mostCovering(page.options, (index) => !covered.has(index));
    if (!best) break;
    chosen.push(best);
    for (const index of best.covers) covered.add(index);
  }
  return page.options
    .filter((option) => chosen.includes(option))
    .map((option) => foundMask(option, valuesOf(page, option)));
}

/** For each of these masks that hides something in the views, in how many. */
export function masksThatHideMore(masks: string[], views: Iterable<View>): Map<string, number> {
  const reach = new Map<string, number>();
  if (masks.length === 0) return reach;
  for (const view of views) {
    for (const mask of masks) {
      if (parseMasks([mask]).some((part) => hidesMore(part, view))) reach.set(mask, (reach.get(mask) ?? 0) + 1);
    }
  }
  return reach;
}

interface Use {
  page: number;
  option: MaskOption;
}

/**
 * `quietViews` gives every page that a shared mask would reach, each with its own noise hidden already. The masks that
 * it is called with are those of each page alone.
 */
export function shareMasks(pages: MaskOptions[], quietViews: (own: FoundMask[][]) => Iterable<View>): ChosenMasks {
  const allUses = pages.flatMap(({ options }, page) => options.map((option): Use => ({ page, option })));
  const common = [...groupBy(allUses, ({ option }) => option.mask).values()].filter(
    (uses) => uses.length > 1 || uses[0]!.option.isDuration,
  );
  const maskOf = (uses: Use[]): string => uses[0]!.option.mask;
  const reach = masksThatHideMore(common.map(maskOf), quietViews(pages.map((page) => chooseMasks(page))));
  const candidates = common.filter((uses) => !reach.has(maskOf(uses)) || uses[0]!.option.isDuration);

  const covered = pages.map(() => new Set<number>());
  const gain = ({ page, option }: Use): number => option.covers.filter((index) => !covered[page]!.has(index)).length;
  const totalGain = (uses: Use[]): number => {
    const gains = uses.map(gain).filter(Boolean);
    const otherPages = reach.get(maskOf(uses)) ?? 0;
    if (gains.length === 0 || gains.length + otherPages === 1) return 0;
    return gains.reduce((sum, amount) => sum + amount, otherPages);
  };
  const shared: FoundMask[] = [];
  while (true) {
    const gains = candidates.map(totalGain);
    const most = gains.reduce((a, b) => Math.max(a, b), 0);
    if (most === 0) break;
    const uses = candidates[gains.indexOf(most)]!;
    for (const { page, option } of uses) option.covers.forEach((index) => covered[page]!.add(index));
    shared.push(
      foundMask(
        uses[0]!.option,
        uses.flatMap(({ page, option }) => valuesOf(pages[page]!, option)),
      ),
    );
  }
  const given = shared.map(({ mask }) => mask);
  return { shared, pages: pages.map((page) => chooseMasks(page, given)) };
}
