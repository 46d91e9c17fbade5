import { imageJson } from '../check/kinds/image-text.js';
import { publicChange } from '../diff/match/change.js';
import { publicCause } from '../style/causes.js';
import { groupsOf } from './groups.js';
import { type IllustratedReport, statusWord, totalsOf, withStatus } from './report.js';
import { sitesJson } from './site-findings.js';

/** A report for programs. Its keys are permanent. */
export function jsonReport({ report, wholeOf }: Pick<IllustratedReport, 'report' | 'wholeOf'>): object {
  const { base = null, removed, renamed, masksAdded, obsolete, missingShards } = report;
  const groups = groupsOf(withStatus(report, 'failed', 'missing', 'updated')).map(
    ({ id, place, effect, count, knockOn, varies, change, outcomes }) => ({
      id,
      summary: `${place}  ${effect}`.trim(),
      count,
      knockOn,
      varies,
      change: change ? publicChange(change) : null,
      goldens: outcomes.map(({ name }) => name),
    }),
  );
  const goldens = report.outcomes
    .map(wholeOf)
    .map(({ name, golden, kind, status, reason, changes, changeCount, diff, image, styles, test }) => ({
      name,
      path: golden,
      kind,
      status: statusWord(report, status),
      reason: reason ?? null,
      changes: changes.map(publicChange),
      changeCount,
      diff,
      image: image ? imageJson(image) : null,
      styles: styles?.map(publicCause),
      test: test ?? null,
    }));
  return {
    base,
    totals: totalsOf(report),
    groups,
    goldens,
    removed,
    renamed,
    masksAdded,
    obsolete,
    missingShards,
    ...(report.sites && sitesJson(report.sites)),
  };
}
