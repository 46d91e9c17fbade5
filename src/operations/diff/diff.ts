/** Compares two sites with no goldens. Nothing is written. */
import { RenderLoopError } from '../../base/errors.js';
import type { HttpOptions } from '../../capture/http/client.js';
import { DEFAULT_INTERVAL_MS } from '../../capture/sampling.js';
import { rootOf } from '../../capture/site/paths.js';
import { Browser } from '../../capture/visit/browser.js';
import type { WindowSettings } from '../../capture/visit/window.js';
import type { Context } from '../../config/context.js';
import type { Scope } from '../../diff/scope/scope.js';
import { type IllustratedReport, emptyReport, inNameOrder } from '../../format/report.js';
import type { ChangedAsset, SiteFindings } from '../../format/site-findings.js';
import { validateRules } from '../../page/view/view.js';
import { concurrencyFor } from '../../suite/samples.js';
import { type Address, addressOf } from '../../suite/walk/address.js';
import { byReason } from '../../suite/walk/left-out.js';
import { PathFilter, type PathPatterns } from '../../suite/walk/path-filter.js';
import { Site } from '../../suite/walk/site.js';
import { manifestOf } from '../open-suite.js';
import { compareAllPages } from './all-pages.js';
import { AssetComparison } from './assets.js';
import { Comparison } from './comparison.js';
import { type Detail, KeptPages } from './kept-pages.js';
import { notesOf } from './notes.js';
import { type Both, Sides, both } from './sides.js';
import { SiteScope } from './site-scope.js';
import { compareSuiteCases } from './suite-cases.js';

/** For servers. A folder has an end. */
const DEFAULT_MAX_PAGES = 20_000;

export interface DiffInput extends PathPatterns {
  /** Each is a URL or a built folder. */
  sides: Both<string>;
  /** Compare the cases of this suite, and not every page. */
  suite?: string;
  scope?: Scope;
  maxPages?: number;
  concurrency?: number;
  /** Milliseconds between the two fetches of a page. */
  interval?: number;
  request: HttpOptions;
  window?: WindowSettings;
  /** What the report will show. No more is found and kept. */
  detail: Detail;
  onProgress?: (done: number, total: number) => void;
}

/** The same path on both sides is only where the walk starts. Different paths are where the two sites lie. */
function rootsOf(addresses: Both<Address>): Both<string> {
  const paths = both((side) => addresses[side].url?.pathname ?? addresses[side].folder!.mount);
  const roots = both((side) => rootOf(paths[side]));
  return roots[0] === roots[1] && addresses.every(({ url }) => url) ? ['/', '/'] : roots;
}

function refuseNothingSeen({ outcomes, removed, errors, passed, noted }: Comparison, { assets }: SiteFindings): void {
  if (outcomes.length + removed.length + assets.length > 0 || passed > noted.blank.length) return;
  let why = 'Check the two addresses, and --include and --exclude.';
  if (noted.failing[0]) why = `${noted.failing[0]} has an error status on both sides.`;
  if (errors[0]) why = `${errors[0].name}: ${errors[0].error}`;
  if (passed > 0) why = 'Every page is empty, as the shell of an app is. If scripts draw the content, add --browser.';
  throw new RenderLoopError(passed > 0 ? 'EMPTY_PAGE' : 'NO_MATCH', `Nothing was compared. ${why}`);
}

/** The names of what changed in a way that no element of the scope holds. */
function outsideScope(
  { outcomes, removed, inScope }: Comparison,
  assets: ChangedAsset[],
  { allDrawn }: { allDrawn: boolean },
): string[] {
  const isPlaced = ({ kind, before, after, statuses }: ChangedAsset): boolean => {
    if (statuses[0] !== statuses[1]) return false;
    // The markup tells where a picture with another name stands, and a browser what code has done.
    return kind === 'image' ? before !== after : kind !== 'file' && allDrawn;
  };
  const pages = inNameOrder([...outcomes, ...removed]).filter((outcome) => !inScope.has(outcome));
  const files = assets.filter((asset) => !isPlaced(asset));
  return [...new Set([...pages.map(({ name }) => name), ...files.map(({ after }) => after)])];
}

async function compareSites(
  context: Context,
  sites: Both<Site>,
  input: DiffInput & { browser: Browser; start: string },
): Promise<IllustratedReport> {
  const { interval = DEFAULT_INTERVAL_MS, window } = input;
  const { manifest } = sites[0];
  const inBrowser = window !== undefined || manifest?.cases.some(({ browser }) => browser) === true;
  const sides = new Sides(sites, { inBrowser });
  const filter = new PathFilter(input);
  const assets = new AssetComparison(sides, filter);
  const kept = new KeptPages(input.detail);
  const scope = input.scope && new SiteScope(input.scope);
  const comparison = new Comparison({ sides, assets, kept, scope, interval });
  const concurrency = concurrencyFor(context, manifest, input.concurrency);
  const maxPages = input.maxPages ?? (sides.sampled === undefined ? Infinity : DEFAULT_MAX_PAGES);

  const options = { ...input, sides, comparison, assets, filter, inBrowser, concurrency, maxPages };
  const leftOut = await (manifest ? compareSuiteCases(context, options) : compareAllPages(context, options));
  await comparison.flush();
  const { passed, errors } = comparison;
  const [outcomes, removed] = [inNameOrder(comparison.outcomes), inNameOrder(comparison.removed)];
  const pages = passed + new Set(outcomes.map(({ name }) => name)).size;
  const ofAssets = await assets.finish({ concurrency, interval, pages: Math.max(1, pages) });
  const unreached = input.maxPages === undefined ? leftOut.find(({ why }) => why === 'limit') : undefined;
  if (unreached)
    errors.push({
      name: unreached.path,
      error: `The limit of ${maxPages} pages came first. Use --max-pages or --exclude.`,
    });

  const findings: SiteFindings = {
    other: sites[1].label,
    ...ofAssets,
    hidden: [...comparison.hidden.values()],
    leftOut: byReason(leftOut),
    errors: [...errors, ...ofAssets.errors],
    notes: notesOf(comparison.noted, kept),
    assertion: scope?.assertion(outsideScope(comparison, ofAssets.assets, { allDrawn: window !== undefined })),
  };
  refuseNothingSeen(comparison, findings);
  return {
    report: {
      ...emptyReport(),
      base: sites[0].label,
      outcomes,
      passed,
      removed: removed.map(({ name }) => name),
      sites: findings,
    },
    time: Date.now(),
    limits: context.project.rules.limits,
    removed,
    wholeOf: (outcome) => kept.details.wholeOf(outcome),
    contentsOf: (outcome) => kept.contentsOf(outcome),
  };
}

export async function diff(context: Context, input: DiffInput): Promise<IllustratedReport> {
  validateRules(context.project.rules);
  const addresses = both((side) => addressOf(context, input.sides[side]));
  const manifest = input.suite === undefined ? undefined : manifestOf(context, input.suite);
  const roots = rootsOf(addresses);
  const browser = new Browser(context);
  const options = both((side) => ({
    request: input.request,
    window: input.window,
    root: roots[side],
    manifest,
    browser,
    withStyles: true,
  }));
  return browser.hold(() =>
    Site.open(context, addresses[0], options[0], (before) =>
      Site.open(context, addresses[1], options[1], (after) => {
        const [start = '/'] = [before, after].flatMap(
          (site, side) => (addresses[side]!.url && site.pathOf(addresses[side]!.url)) ?? [],
        );
        return compareSites(context, [before, after], { ...input, browser, start });
      }),
    ),
  );
}
