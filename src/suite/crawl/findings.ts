/** From all that a crawl saw to what it adds and what it reports. */
import { RenderLoopError } from '../../base/errors.js';
import { groupBy } from '../../base/group-by.js';
import type { LeftOutUrls, Reason } from '../../format/left-out.js';
import type { Case } from '../manifest.js';
import { type Omitted, byReason } from '../walk/left-out.js';
import type { PathFilter } from '../walk/path-filter.js';
import type { Exploration, Explored } from './explore.js';
import { type FoundPage, type Template, choosePages, inPathOrder, templatesOf } from './page-templates.js';

export interface CrawlFindings {
  /** The paths to add. */
  chosen: string[];
  /** `pages` counts those of its shape that were not fetched, too. */
  templates: { shape: string; pages: number; cases: number }[];
  leftOut: LeftOutUrls[];
  broken: { url: string; status: number | null; error: string | null; from: string | null }[];
  gone: { id: string; url: string; status: number; location: string | null }[];
}

export interface Choice {
  /** The cases of the manifest, with their paths. */
  cases: Map<Case, string>;
  /** The paths that earlier crawls added. */
  earlier: string[];
  filter: PathFilter;
  perTemplate: number;
  keyOf(this: void, path: string): string;
}

function isBroken({ status, isShutOut }: Explored): boolean {
  return !isShutOut && (status === undefined || status >= 400);
}

function nothingFound(explored: Explored[]): RenderLoopError {
  const telling = explored.find(({ error }) => error) ?? explored.find(isBroken);
  let why = 'Check the URL, and --include and --exclude.';
  if (telling && !explored.some(({ structure }) => structure)) {
    why = telling.error
      ? `${telling.path}: ${telling.error.message}`
      : `${telling.path} answered with HTTP status ${telling.status}.`;
  }
  return new RenderLoopError('NO_MATCH', `The crawl found no page, so nothing was written. ${why}`);
}

function goneCases(explored: Explored[], { cases, keyOf }: Choice): CrawlFindings['gone'] {
  const byKey = new Map(explored.map((found) => [keyOf(found.path), found]));
  return [...cases].flatMap(([{ id, url, status: expected, anonymous, headers }, path]) => {
    const { status, location = null } = byKey.get(keyOf(path)) ?? {};
    if (status === undefined || anonymous || headers || expected?.includes(status)) return [];
    return status === 404 || status === 410 || location !== null ? { id, url, status, location } : [];
  });
}

/** `told` are the paths of the cases that are gone, or that expect their status. */
function brokenLinks(explored: Explored[], told: Set<string>): CrawlFindings['broken'] {
  return explored
    .filter((found) => isBroken(found) && !told.has(found.path))
    .map(({ path, status = null, error, from = null }) => ({ url: path, status, error: error?.message ?? null, from }));
}

/** The pages of a shape that were not fetched count for its largest template. */
function countTemplates(
  templates: Template[],
  unfetchedShapes: string[],
  isCase: (page: FoundPage) => boolean,
): CrawlFindings['templates'] {
  const unfetched = groupBy(unfetchedShapes, (shape) => shape);
  const largestFirst = templates.toSorted((a, b) => b.pages.length - a.pages.length);
  const counted = largestFirst.map(({ shape, pages }) => {
    const more = unfetched.get(shape)?.length ?? 0;
    unfetched.delete(shape);
    return { shape, pages: pages.length + more, cases: pages.filter(isCase).length };
  });
  return counted.sort((a, b) => b.pages - a.pages);
}

/** Throws when there is no page at all. */
export function findingsOf({ explored, leftOut }: Exploration, choice: Choice): CrawlFindings {
  const { cases, earlier, filter, perTemplate, keyOf } = choice;
  const listed = new Set([...cases.values()].map(keyOf));
  const taken = new Set([...listed, ...earlier.map(keyOf)]);
  const usable = explored.filter(({ structure }) => structure);
  const pages = usable.flatMap(({ path, structure }): FoundPage[] =>
    filter.includes(path) ? [{ path, structure: structure!, isTaken: taken.has(keyOf(path)) }] : [],
  );
  const gone = goneCases(explored, choice);
  if (pages.length + gone.length === 0) throw nothingFound(explored);

  const unfetched = leftOut.filter(({ why, path }) => why === 'alike' && filter.includes(path)).map(({ path }) => path);
  const { templates, shapes } = templatesOf(pages, [...unfetched, ...usable.map(({ path }) => path)]);
  const chosen = inPathOrder(templates.flatMap((template) => choosePages(template, perTemplate)));
  const caseKeys = new Set([...listed, ...chosen.map(({ path }) => keyOf(path))]);
  const isCase = ({ path }: { path: string }): boolean => caseKeys.has(keyOf(path));

  const reasonAgainst = (found: Explored): Reason | undefined => {
    if (found.isShutOut) return 'login';
    if (!found.structure) return found.error && !isBroken(found) ? 'unusable' : undefined;
    if (isCase(found)) return undefined;
    if (!filter.includes(found.path)) return 'excluded';
    return taken.has(keyOf(found.path)) ? 'removed' : 'alike';
  };
  const unused = explored.flatMap((found): Omitted[] => {
    const why = reasonAgainst(found);
    return why ? [{ path: found.path, why }] : [];
  });
  const told = [...cases].filter(([{ id, status }]) => status ?? gone.some((entry) => entry.id === id));
  return {
    chosen: chosen.map(({ path }) => path),
    templates: countTemplates(
      templates,
      unfetched.map((path) => shapes.of(path)),
      isCase,
    ),
    leftOut: byReason([...unused, ...leftOut]),
    broken: brokenLinks(explored, new Set(told.map(([, path]) => path))),
    gone,
  };
}
