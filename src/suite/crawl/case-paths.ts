/** Between the URLs of a manifest and the paths of the site that is crawled. */
import { attempt, isRenderLoopError } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import type { Case } from '../manifest.js';
import { isPlainGet } from '../requests.js';
import { Templates } from '../templates.js';
import type { Site } from '../walk/site.js';
import { caseIds } from './case-ids.js';
import type { NewCase } from './write-manifest.js';

/** The path of each case that a GET of this site stands for. */
export function pathsOfCases(context: Context, site: Site): Map<Case, string> {
  const templates = new Templates(context, site.manifest!);
  const paths = new Map<Case, string>();
  for (const entry of site.manifest!.cases.filter((one) => isPlainGet(one))) {
    const url = attempt(() => templates.locate(entry.url).url);
    const path = !isRenderLoopError(url) && URL.canParse(url) ? site.pathOf(new URL(url)) : undefined;
    if (path !== undefined) paths.set(entry, path);
  }
  return paths;
}

/** A path as a case spells it, which is from `base`. A link must not be able to ask for `${A_SECRET}`. */
function caseUrl(path: string, base: string): string {
  const literal = path.replaceAll('${', '$%7B');
  if (literal.startsWith(`${base}/`)) return literal.slice(base.length);
  return base.slice(1).replace(/[^/]+/g, '..') + literal;
}

export function newCases(context: Context, site: Site, paths: string[]): NewCase[] {
  const baseUrl = new Templates(context, site.manifest!).locate('/').url;
  const base = site.pathOf(new URL(baseUrl))!.replace(/\/$/, '');
  const taken = site.manifest!.cases.map(({ id }) => id);
  return caseIds(paths, taken).map((id, index) => ({ id, url: caseUrl(paths[index]!, base) }));
}
