/** What a comparison of two sites reports beside its pages. */
import { count } from '../base/safe-text.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { type LeftOutUrls, type Reason, leftOutLine } from './left-out.js';
import { hiddenText } from './mask-text.js';

/** A URL that is left out for any other reason may be a page that has changed. */
const NO_LOSS: Reason[] = ['excluded', 'variant', 'logout', 'method'];

/** A file that the pages load, and whose content differs. */
export interface ChangedAsset {
  kind: string;
  /** Its path on each side. */
  before: string;
  after: string;
  /** The HTTP status on each side. */
  statuses: [before: number, after: number];
  /** How many pages load it. */
  pages: number;
}

export interface SiteAssertion {
  selectors: string[];
  satisfied: boolean;
  changedInside: boolean;
  reason: string;
  /** The pages and assets with a change outside the scope. */
  outside: string[];
}

export interface SiteFindings {
  /** The second side. The first is the report's `base`. */
  other: string;
  assets: ChangedAsset[];
  /** What varied between two fetches of one side, with the number of pages on which it was hidden. */
  hidden: (FoundMask & { pages: number })[];
  /** The assets that did so. */
  noisyAssets: string[];
  leftOut: LeftOutUrls[];
  /** What could not be compared, so that the result is not whole. */
  errors: { name: string; error: string }[];
  /** What else a reader must know to trust the result. */
  notes: string[];
  assertion?: SiteAssertion;
}

/** Such as `2 pages changed, 198 equal`. It says "no change" only when nothing is in doubt. */
export function sitesText(totals: Record<string, number>, sites: SiteFindings, isClean: boolean): string {
  const { changed = 0, added = 0, removed = 0, passed: equal = 0 } = totals;
  const { assets, errors, leftOut, notes } = sites;
  const parts = Object.entries({ changed, added, removed, equal })
    .filter(([, amount]) => amount > 0)
    .map(([word, amount], index) => (index === 0 ? `${count(amount, 'page')} ${word}` : count(amount, word, word)));
  const unseen = leftOut.filter(({ reason }) => !NO_LOSS.includes(reason)).reduce((sum, urls) => sum + urls.count, 0);
  if (assets.length > 0) parts.push(`${count(assets.length, 'asset')} changed`);
  if (errors.length > 0) parts.push(`${errors.length} could not be compared`);
  if (unseen > 0) parts.push(`${count(unseen, 'URL')} left out`);
  return (isClean && unseen + notes.length === 0 ? 'no change: ' : '') + parts.join(', ');
}

function assetLine({ before, after, statuses, pages }: ChangedAsset): string {
  const status = statuses[0] === statuses[1] ? '' : `HTTP status ${statuses.join(' → ')}, `;
  return `${before === after ? before : `${before} → ${after}`} (${status}${count(pages, 'page')})`;
}

export function siteLists(sites: SiteFindings): { title: string; items: string[] }[] {
  const { assets, hidden, noisyAssets, leftOut, errors, notes, assertion } = sites;
  const wholeFirst = hidden.toSorted((a, b) => Number(b.whole) - Number(a.whole));
  return [
    { title: 'Assets that differ', items: assets.map(assetLine) },
    { title: 'Could not be compared', items: errors.map(({ name, error }) => `${name}: ${error}`) },
    {
      title: 'Hidden, since it varies between two fetches of one side',
      items: [
        ...wholeFirst.map((found) => `${found.mask} ${hiddenText(found)} (${count(found.pages, 'page')})`),
        ...noisyAssets,
      ],
    },
    { title: 'Left out', items: leftOut.map(leftOutLine) },
    { title: 'Notes', items: notes },
    {
      title: assertion?.satisfied ? 'Assertion OK' : 'Assertion FAILED',
      items: assertion ? [`${assertion.reason} (${assertion.selectors.join(', ')})`, ...assertion.outside] : [],
    },
  ];
}

/** The keys that the JSON of `diff` has beyond those of `report --base`. */
export function sitesJson({ assertion, ...findings }: SiteFindings): object {
  if (!assertion) return findings;
  const { selectors, satisfied, changedInside, reason, outside } = assertion;
  return {
    ...findings,
    assertion: { expected_selectors: selectors, satisfied, inside_scope_changed: changedInside, reason, outside },
  };
}
