import { resolve } from 'node:path';
import { usageError } from '../base/errors.js';
import type { HttpOptions } from '../capture/http/client.js';
import { withoutCredentials } from '../capture/http/url-guard.js';
import { Browser } from '../capture/visit/browser.js';
import { type WindowSettings, viewportText } from '../capture/visit/window.js';
import { type Context, orWarn } from '../config/context.js';
import { mergeRules } from '../page/tree/rules.js';
import { changeSuiteLog, readSuiteLog } from '../store/goldens/suite-log.js';
import { newCases, pathsOfCases } from '../suite/crawl/case-paths.js';
import { explore, keyFor } from '../suite/crawl/explore.js';
import { type CrawlFindings, findingsOf } from '../suite/crawl/findings.js';
import { type Additions, type NewCase, addToManifest } from '../suite/crawl/write-manifest.js';
import { type Manifest, draftManifest } from '../suite/manifest.js';
import { isFolderBase } from '../suite/other-site.js';
import { concurrencyFor } from '../suite/samples.js';
import { Templates } from '../suite/templates.js';
import { type Address, addressOf } from '../suite/walk/address.js';
import { hazardInPath } from '../suite/walk/hazards.js';
import { PathFilter, type PathPatterns } from '../suite/walk/path-filter.js';
import { Site } from '../suite/walk/site.js';
import { relativePath } from '../system/files.js';
import { manifestPath } from './open-suite.js';

const DEFAULT_PER_TEMPLATE = 3;
/** For a server. A folder has an end. */
const DEFAULT_MAX_PAGES = 2000;

export interface CrawlInput extends PathPatterns {
  suite: string;
  /** A URL or a built folder. Default: the manifest's `baseUrl`. */
  site?: string;
  perTemplate?: number;
  maxPages?: number;
  concurrency?: number;
  request: HttpOptions;
  /** Default: the manifest's. */
  window?: WindowSettings;
  onProgress?: (done: number, total: number) => void;
}

export interface CrawlResult extends Omit<CrawlFindings, 'chosen'> {
  /** Its path, as messages show it. */
  manifest: string;
  fetched: number;
  /** How many the manifest has now. */
  cases: number;
  added: NewCase[];
}

function siteOf(context: Context, manifest: Manifest, given: string | undefined): string {
  const { baseUrl, goldenDir } = manifest;
  if (given !== undefined) return given;
  if (isFolderBase(baseUrl)) return context.files.display(resolve(goldenDir, baseUrl));
  if (baseUrl) return new Templates(context, manifest).fill(baseUrl);
  throw usageError('crawl needs a URL or a built folder: render-loop crawl http://localhost:8000 --suite NAME');
}

/** The manifest's own, or else the one to write. */
function baseUrlFor(context: Context, { baseUrl, goldenDir }: Manifest, { url, label }: Address): string {
  if (baseUrl) {
    const shown = withoutCredentials(baseUrl);
    const isThisSite = url ? `${shown}/`.startsWith(`${url.origin}/`) : isFolderBase(baseUrl);
    if (!isThisSite && !baseUrl.includes('${'))
      context.warn(`The suite keeps its "baseUrl", ${shown}, so it will not check ${label}.`);
    return baseUrl;
  }
  if (url?.password) context.warn('The password in the URL is not written. Put it into "baseUrl" as ${NAME}.');
  if (url) return url.origin;
  const path = relativePath(goldenDir, context.files.resolve(label));
  return path.split('/')[0] === '..' ? path : `./${path}`;
}

/** The keys that open a page as the crawl did, where the manifest does not say so yet. */
function browserKeys(manifest: Manifest, window: WindowSettings | undefined): Additions['settings'] {
  if (!window || manifest.browser) return {};
  return { browser: true, viewport: window.viewport && viewportText(window.viewport), waitFor: window.waitFor };
}

/** The paths that earlier crawls added. A suite with no cases starts afresh. */
function earlierPaths(context: Context, { cases, path }: Manifest): string[] {
  return cases.length > 0 ? (orWarn(context, () => readSuiteLog(context, path).page) ?? []) : [];
}

async function crawlSite(
  context: Context,
  site: Site,
  input: CrawlInput & { start?: URL; earlier: string[] },
): Promise<CrawlFindings & Pick<CrawlResult, 'fetched' | 'added'>> {
  const { start, earlier, perTemplate = DEFAULT_PER_TEMPLATE } = input;
  const manifest = site.manifest!;
  const filter = new PathFilter(input);
  const cases = pathsOfCases(context, site);
  const { landing } = await site.session();
  const pathsOf = (url?: string | URL): string[] => (url ? [site.pathOf(new URL(url)) ?? []].flat() : []);
  const revisits = [...cases].flatMap(([{ anonymous, headers }, path]) => (anonymous || headers ? [] : path));
  const exploration = await explore(context, site, {
    starts: [...pathsOf(start), ...[...pathsOf(landing), ...revisits].filter((path) => !hazardInPath(path))],
    filter,
    rules: mergeRules(context.project.rules, manifest.rules),
    maxPages: input.maxPages ?? (site.folder ? Infinity : DEFAULT_MAX_PAGES),
    concurrency: concurrencyFor(context, manifest, input.concurrency),
    onProgress: input.onProgress,
  });
  const findings = findingsOf(exploration, { cases, earlier, filter, perTemplate, keyOf: keyFor(site) });
  return { fetched: exploration.explored.length, added: newCases(context, site, findings.chosen), ...findings };
}

/** Finds the pages of a site, and adds a few of each template to a suite. */
export async function crawl(context: Context, input: CrawlInput): Promise<CrawlResult> {
  const manifest = draftManifest(context.files, manifestPath(context, input.suite));
  for (const warning of manifest.warnings) context.warn(warning);
  const address = addressOf(context, siteOf(context, manifest, input.site));
  const { viewport = manifest.browser?.viewport, waitFor = manifest.browser?.waitFor } = input.window ?? {};
  const window = (input.window ?? manifest.browser) && { viewport, waitFor };
  const earlier = earlierPaths(context, manifest);
  const browser = new Browser(context);
  const { chosen, ...found } = await browser.hold(() =>
    Site.open(context, address, { request: input.request, manifest, window, browser }, (site) =>
      crawlSite(context, site, { ...input, start: address.url, earlier }),
    ),
  );

  const baseUrl = baseUrlFor(context, manifest, address);
  const keys = browserKeys(manifest, window);
  // Cases that were recorded without a browser must stay so.
  const additions: Additions =
    manifest.cases.length === 0
      ? { settings: { baseUrl, ...keys }, cases: found.added }
      : { settings: { baseUrl }, cases: found.added.map((entry) => ({ ...entry, ...keys })) };
  if (chosen.length > 0) addToManifest(context, manifest.path, additions);
  orWarn(context, () => changeSuiteLog(context, manifest.path, 'page', () => [...earlier, ...chosen]));
  return { manifest: context.files.display(manifest.path), cases: manifest.cases.length + chosen.length, ...found };
}
