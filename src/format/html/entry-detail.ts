/** What the report shows of one golden. */
import { attempt, isRenderLoopError } from '../../base/errors.js';
import type { Contents, GoldenKind } from '../../check/golden-kind.js';
import { kindOfOutcome } from '../../check/kinds/all.js';
import type { Outcome } from '../../check/outcome.js';
import { unifiedDiff } from '../../diff/match/unified-diff.js';
import { spotsIn, spotsInPlace } from '../../image/spots.js';
import type { IllustratedReport } from '../report.js';
import type { Detail } from './model.js';

const NO_GOLDEN = 'The golden is not the one that this check read, so the Page view has only the new side.';

/** What the outcome itself tells. No page is parsed. */
export function briefDetail(found: IllustratedReport, outcome: Outcome): Detail {
  const whole = found.wholeOf(outcome);
  const { reason, hints, diff, diffCut } = whole;
  const findings = kindOfOutcome(whole).describe(whole, Infinity);
  return { notes: [...(reason ? [reason] : []), ...hints], findings, diff, diffCut };
}

function picturesOf(kind: GoldenKind, { image }: Outcome, { before, after, diffPicture }: Contents): Partial<Detail> {
  if (!before && !after) return {};
  const url = (bytes?: Uint8Array): string | undefined => bytes && kind.picture!(bytes);
  const spots = (diffPicture && spotsIn(diffPicture)) ?? (image && spotsInPlace(image.regions, image.sizes));
  return { pictures: { before: url(before), after: url(after), changes: url(diffPicture) }, spots };
}

function wholeDiff({ diff, diffCut, status }: Outcome, { before, after }: Contents): Partial<Detail> {
  const isWhole = before && after ? diffCut === 0 : diff !== '' || status === 'failed';
  const lines = (bytes?: Buffer): string => bytes?.toString().replaceAll('\r\n', '\n') ?? '';
  return isWhole ? {} : { diff: unifiedDiff(lines(before), lines(after)), diffCut: 0 };
}

/** With both sides drawn and nothing cut, as far as their files are at hand. */
export function fullDetail(found: IllustratedReport, outcome: Outcome, contents: Contents): Detail {
  const { report, limits } = found;
  const kind = kindOfOutcome(outcome);
  const brief = briefDetail(found, outcome);
  if (kind.picture) return { ...brief, ...picturesOf(kind, outcome, contents) };
  if (!kind.pageView)
    return kind.isText ? { ...brief, ...wholeDiff({ ...outcome, diff: brief.diff }, contents) } : brief;

  const view = attempt(() => kind.pageView!(contents, { limits, asStored: report.base !== undefined }));
  if (isRenderLoopError(view)) return { ...brief, notes: [...brief.notes, `It cannot be drawn. ${view.message}`] };
  if (!view) return brief;
  const { diff, ...page } = view;
  if (page.before === undefined && outcome.changeCount > 0)
    return { ...brief, notes: [...brief.notes, NO_GOLDEN], page };
  // The findings of a scope are the changes outside it. Accepting takes all, so the Page view has all.
  const isScope = outcome.kind === 'scope';
  const notes =
    isScope && page.changes.length > outcome.changeCount ? ['The changes inside the scope are drawn too.'] : [];
  return { notes: [...brief.notes, ...notes], findings: isScope ? brief.findings : [], diff, diffCut: 0, page };
}
