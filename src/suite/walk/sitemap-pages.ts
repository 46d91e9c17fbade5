import { isRenderLoopError, ownError } from '../../base/errors.js';
import { hazardInPath } from './hazards.js';
import type { PathFilter } from './path-filter.js';
import type { Site } from './site.js';
import { readSitemap, sitemapsInRobots } from './sitemap.js';

const USUAL_PLACES = ['/sitemap.xml', '/sitemap_index.xml', '/sitemap-index.xml', '/sitemap.xml.gz', '/wp-sitemap.xml'];
const MAX_SITEMAPS = 500;
const MAX_PAGES = 200_000;
const MAX_BYTES = 50 * 1024 * 1024;

/** A sitemap names the origin on which the site is published, which is seldom the one at hand. */
function mapped(site: Site, urls: string[]): string[] {
  return urls.flatMap((url) => {
    if (!URL.canParse(url, site.root.href)) return [];
    const { pathname, search } = new URL(url, site.root);
    return site.pathOf(new URL(site.root.origin + pathname + search)) ?? [];
  });
}

/** The paths in a site's sitemaps, with the sitemap that has them. `warn` hears of those that cannot be read. */
export async function sitemapPages(
  site: Site,
  { filter, warn }: { filter: PathFilter; warn(this: void, message: string): void },
): Promise<{ sitemap: string; paths: string[] }[]> {
  const robots = filter.excludes('/robots.txt') ? undefined : await site.get('/robots.txt').catch(ownError);
  const named = new Set(
    robots && !isRenderLoopError(robots) && robots.status === 200 ? mapped(site, sitemapsInRobots(robots.body)) : [],
  );
  const places = new Set([...named, ...USUAL_PLACES]);
  const found = [];
  let [read, pages] = [0, 0];
  for (const place of places) {
    if (filter.excludes(place) || hazardInPath(place)) continue;
    if (++read > MAX_SITEMAPS || pages >= MAX_PAGES) {
      warn(`${site.label} has more sitemaps than are read, so pages that nothing links to may be missed.`);
      break;
    }
    const response = await site.get(place, { maxBytes: MAX_BYTES }).catch(ownError);
    const isAnswer = !isRenderLoopError(response);
    const target = isAnswer && response.location && URL.canParse(response.location, site.urlOf(place));
    if (target) {
      const [next] = mapped(site, [new URL(response.location!, site.urlOf(place)).href]);
      if (next && /sitemap|\.xml/i.test(next)) places.add(next);
      continue;
    }
    const sitemap = isAnswer && response.status === 200 ? readSitemap(response.body) : undefined;
    if (!sitemap) {
      if (named.has(place)) warn(`The sitemap ${place} of ${site.label} cannot be read, so its pages may be missed.`);
      continue;
    }
    for (const next of mapped(site, sitemap.sitemaps)) {
      named.add(next);
      places.add(next);
    }
    const paths = mapped(site, sitemap.pages.slice(0, MAX_PAGES));
    pages += paths.length;
    found.push({ sitemap: place, paths });
  }
  return found;
}
