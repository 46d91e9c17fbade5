/** Goes through a site, and keeps of each page only how it is built. */
import { type RenderLoopError, attempt, isRenderLoopError, ownError } from '../../base/errors.js';
import { looseKey, pathKey } from '../../capture/site/paths.js';
import type { Context } from '../../config/context.js';
import { appShellError, prepare } from '../../page/prepare.js';
import type { Rules } from '../../page/tree/rules.js';
import { Frontier, type Yield } from '../walk/frontier.js';
import type { Lead } from '../walk/leads.js';
import type { Omitted } from '../walk/left-out.js';
import { referencesOf } from '../walk/page-links.js';
import type { PathFilter } from '../walk/path-filter.js';
import { type Answer, type Site, isSuccess, refuseBadStart } from '../walk/site.js';
import { sitemapPages } from '../walk/sitemap-pages.js';
import { type WalkOptions, walk } from '../walk/walk.js';
import { Structures } from './structure.js';

/** What became of one path. It has a `structure` if it could be a case. */
export interface Explored {
  path: string;
  from?: string;
  /** Absent where there was no answer. */
  status?: number;
  location?: string;
  isShutOut?: boolean;
  structure?: number[];
  error?: RenderLoopError;
}

export interface ExploreOptions extends WalkOptions {
  /** The first is where the crawl starts. All are fetched, whatever they look like. */
  starts: string[];
  filter: PathFilter;
  rules: Rules;
}

export interface Exploration {
  explored: Explored[];
  leftOut: Omitted[];
}

export function keyFor(site: Site): (path: string) => string {
  // A file is the same page under any query.
  return site.folder ? (path) => looseKey(path.replace(/\?[^#]*/, '')) : pathKey;
}

export async function explore(context: Context, site: Site, options: ExploreOptions): Promise<Exploration> {
  const { starts, filter, rules } = options;
  const frontier = new Frontier({ filter, keyOf: keyFor(site), mode: site.folder ? 'all' : 'sample' });
  const structures = new Structures();
  const partsOfShapes = new Set<string>();
  const explored: Explored[] = [];

  const structureOf = (answer: Answer): Pick<Explored, 'structure' | 'error'> => {
    if (!isSuccess(answer) || answer.holds !== 'html') return {};
    const page = attempt(() => prepare(answer.captured, rules));
    if (isRenderLoopError(page)) return { error: page };
    const error = appShellError(page);
    return error ? { error } : { structure: structures.of(page.view.document) };
  };
  const visit = async ({ path, from }: Lead): Promise<Explored & Yield> => {
    const answer = await site.page(path).catch(ownError);
    if (isRenderLoopError(answer)) {
      if (answer.code === 'LOGIN' || explored.length === 0) throw answer;
      return { path, from, error: answer, links: [] };
    }
    if (answer.isShutOut) return { path, from, isShutOut: true, links: [] };
    if (explored.length === 0) refuseBadStart(site, path, answer);
    const { links, heading } = referencesOf(site, answer);
    return { path, from, status: answer.status, location: answer.location, ...structureOf(answer), links, heading };
  };
  const settle = (lead: Lead, { links, heading, ...found }: Explored & Yield): Yield => {
    explored.push(found);
    const known = partsOfShapes.size;
    for (const part of found.structure ?? []) partsOfShapes.add(`${lead.shape} ${part}`);
    return { links, heading, isNewKind: partsOfShapes.size > known };
  };
  const addUnlinked = async (): Promise<void> => {
    if (site.folder) return;
    for (const { sitemap, paths } of await sitemapPages(site, { filter, warn: context.warn }))
      frontier.add(paths, { from: sitemap });
  };

  frontier.add([...(site.folder?.pages ?? []), ...starts], { trusted: true });
  await walk(frontier, { visit, settle, addUnlinked }, options);
  return { explored, leftOut: frontier.leftOut() };
}
