/** Tells the links that lead to pages from those that may have no end. */
import { splitPath } from '../../capture/site/paths.js';
import { isCalendar, isCombination, segmentsOf } from './url-shapes.js';

const MAX_PATH = 2000;
const MAX_SEGMENTS = 16;
const MAX_REPEATS = 2;

/** A URL to fetch. */
export interface Lead {
  path: string;
  /** The page that led to it. */
  from?: string;
  shape: string;
  /** The shapes of the pages on the way to it. */
  trail: string[];
  /**
   * A `view` may be one of an endless row, as the next month or the next page of a list is. A `mix` is a view that
   * only shows known things in another selection. A `must` is fetched in any case.
   */
  kind: 'must' | 'page' | 'view' | 'mix';
  /** A view or a mix lies on the way to it. There is an end to the leads of which that is not so. */
  isBehindView?: boolean;
  /** Its path is that of the page before it with a word added. */
  isNarrowing?: boolean;
}

export function isView({ kind }: Lead): boolean {
  return kind === 'view' || kind === 'mix';
}

/** A relative link that every page repeats makes a path grow for ever. */
export function isRunaway(path: string): boolean {
  if (path.length > MAX_PATH) return true;
  const names = segmentsOf(path);
  const repeats = (name: string): number => names.filter((other) => other === name).length;
  return names.length > MAX_SEGMENTS || names.some((name) => /\D/.test(name) && repeats(name) > MAX_REPEATS);
}

/** As `/shop/red/large` is of `/shop/red`. */
function isNarrowing(path: string, from: string): boolean {
  const [names, above] = [segmentsOf(path), segmentsOf(from)];
  const addsWord = names.length > above.length && !/\d/.test(names.at(-1)!);
  return names.length > 2 && addsWord && above.every((name) => names.includes(name));
}

/** The shapes on the way to what a page links to. */
export function trailThrough({ trail, shape }: Lead): string[] {
  return trail.includes(shape) ? trail : [...trail, shape];
}

/** The lead for a link on the page of `from`. */
export function leadTo(path: string, shape: string, from: Lead): Lead {
  const lead: Lead = {
    path,
    from: from.path,
    shape,
    trail: trailThrough(from),
    kind: 'page',
    isBehindView: from.isBehindView === true || isView(from),
    isNarrowing: isNarrowing(path, from.path),
  };
  const isSamePlace = splitPath(path)[0] === splitPath(from.path)[0];
  if (isSamePlace && isCombination(path)) return { ...lead, kind: 'mix' };
  // Each filter more in the path would be a new shape, with patience of its own.
  if (lead.isNarrowing && from.isNarrowing) return { ...lead, kind: 'mix', shape: isView(from) ? from.shape : shape };
  return isCalendar(path) || lead.trail.includes(shape) ? { ...lead, kind: 'view' } : lead;
}
