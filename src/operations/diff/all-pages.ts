/** Feeds a comparison with every page that either side has. */
import { type RenderLoopError, isRenderLoopError, ownError } from '../../base/errors.js';
import { looseKey, pathKey } from '../../capture/site/paths.js';
import type { Context } from '../../config/context.js';
import { Frontier, type Yield } from '../../suite/walk/frontier.js';
import { hazardInPath } from '../../suite/walk/hazards.js';
import type { Lead } from '../../suite/walk/leads.js';
import type { Omitted } from '../../suite/walk/left-out.js';
import { decoded, referencesOf } from '../../suite/walk/page-links.js';
import type { PathFilter } from '../../suite/walk/path-filter.js';
import { type Answer, type Inspect, isSuccess, refuseBadStart } from '../../suite/walk/site.js';
import { sitemapPages } from '../../suite/walk/sitemap-pages.js';
import { type WalkOptions, walk } from '../../suite/walk/walk.js';
import type { AssetComparison } from './assets.js';
import type { Comparison } from './comparison.js';
import { type Both, type Side, type Sides, both, onBoth } from './sides.js';

export interface AllPagesOptions extends WalkOptions {
  sides: Sides;
  comparison: Comparison;
  assets: AssetComparison;
  filter: PathFilter;
  start: string;
  inBrowser: boolean;
}

/** Answers what was left out. */
export async function compareAllPages(context: Context, options: AllPagesOptions): Promise<Omitted[]> {
  const { sides, comparison, assets, filter, start, inBrowser } = options;
  const { sites } = sides;
  const folders = sites.flatMap(({ folder }) => folder ?? []);
  const files = folders.flatMap(({ pages }) => pages).sort();
  const isMixed = folders.length === 1;
  const withLinks = folders.length < 2 || inBrowser;
  const frontier = new Frontier({ filter, keyOf: isMixed ? looseKey : pathKey, mode: 'all' });
  const skipped: Omitted[] = [];
  let isFirst = true;

  const pageOf = async (side: Side, path: string, inspect?: Inspect): Promise<Answer> => {
    const answer = await sites[side].page(path, inspect);
    const { location } = answer;
    // A folder does not say whether its host adds a slash or drops an ending.
    return isMixed && location?.startsWith('/') && looseKey(location) === looseKey(path)
      ? sites[side].page(location, inspect)
      : answer;
  };
  const visit = ({ path }: Lead): Promise<Both<Answer> | RenderLoopError> =>
    onBoth((side) => pageOf(side, path)).catch(ownError);
  const settle = async ({ path }: Lead, visited: Both<Answer> | RenderLoopError): Promise<Yield> => {
    const isStart = isFirst;
    isFirst = false;
    if (isRenderLoopError(visited)) {
      if (isStart) throw visited;
      comparison.fail(path, visited);
      return { links: [] };
    }
    const answers = both((side) => decoded(visited[side]));
    if (isStart) both((side) => refuseBadStart(sites[side], path, answers[side]));
    const references = both((side) => referencesOf(sites[side], answers[side], { withLinks }));
    if (!filter.includes(path)) skipped.push({ path, why: 'excluded' });
    else if (answers.every((answer) => isSuccess(answer) && answer.holds === 'other')) {
      assets.add([{ kind: 'file', paths: [path, path] }]);
    } else {
      const again = (side: Side, inspect?: Inspect): Promise<Answer> => pageOf(side, path, inspect);
      await comparison.add({ name: path, rules: context.project.rules, answers, references, again });
    }
    return {
      links: references.flatMap(({ links }) => links),
      heading: references.map(({ heading }) => heading).join(' '),
    };
  };
  const addUnlinked = async (): Promise<void> => {
    for (const site of sites.filter(({ folder }) => !folder)) {
      for (const { sitemap, paths } of await sitemapPages(site, { filter, warn: context.warn }))
        frontier.add(paths, { from: sitemap });
    }
  };
  // Last, so that a server is asked for a page in the spelling of its own links.
  const addLast = (): void => {
    // That a build has `/api/remove/` shows it to be a page, whatever its name suggests.
    const harmless = files.filter((path) => !isMixed || hazardInPath(path) !== 'logout');
    frontier.add(harmless, { trusted: true });
    frontier.add(files);
  };

  if (withLinks) frontier.add([start], { trusted: true });
  else {
    for (const path of new Set(files)) if (!filter.includes(path)) skipped.push({ path, why: 'excluded' });
    const wanted = files.filter((path) => filter.includes(path));
    frontier.add(wanted, { trusted: true });
  }
  await walk(frontier, { visit, settle, addUnlinked, addLast: withLinks ? addLast : undefined }, options);
  return [...skipped, ...frontier.leftOut()];
}
