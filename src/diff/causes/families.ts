/**
 * Decides which causes of one family are one edit. A part that differs from page to page varies. A part that is the
 * same on most pages belongs to the template, so a cause that has something else there is another edit.
 */
import { groupBy } from '../../base/group-by.js';
import { type Cause, type Part, causeKey, familyOf, joinCauses } from './cause.js';

/** A value on this share of the pages belongs to the template: three of four, and not two of three. */
const USUAL_SHARE = 0.7;
/** More usual values than this are the items of a list, which stay together. */
const MAX_USUAL = 3;
/** Up to this many odd causes are each worth a line. */
const MAX_ALONE = 3;
/** The part that tells where an edit is. */
export const PLACE = 'place';

/** A cause in one golden. `page` is whatever tells that golden from the others. */
export interface Occurrence<Page> {
  cause: Cause;
  page: Page;
}

/** Occurrences that are one edit. */
export interface Cluster<Page> {
  /** All of them as one. Its key depends on nothing but what they share. */
  cause: Cause;
  members: Occurrence<Page>[];
}

/** One part in all members of a family. */
interface Column {
  what: string;
  within: string;
  /** Equal for equal values. */
  values: Map<Cause, string>;
}

/** Why some members were set apart: they differ from what is usual, are the usual items of a list, or crowd a place. */
type Reason = 'odd' | 'listed' | 'crowded';

/** Some members of a family, with the reason for each time that they were set apart. */
interface Subset<Page> {
  members: Occurrence<Page>[];
  reasons?: Reason[];
}

/** Equal for parts with equal values. */
export function partKey([what, within, value, digest]: Part): string {
  return [what, within, digest ?? value].join('\0');
}

export function pageCount<Page>(members: Occurrence<Page>[]): number {
  return new Set(members.map(({ page }) => page)).size;
}

const byKey = <Page>(members: Occurrence<Page>[]): Occurrence<Page>[][] => [
  ...groupBy(members, ({ cause }) => cause.key).values(),
];

function columnsOf(causes: Cause[]): Column[] {
  const columns = new Map<string, Column>();
  for (const cause of causes) {
    for (const [what, within, value, digest] of cause.parts ?? []) {
      const name = `${what} ${within}`;
      if (!columns.has(name)) columns.set(name, { what, within, values: new Map() });
      columns.get(name)!.values.set(cause, digest ?? value);
    }
  }
  // The order must not depend on which page comes first. What came or went tells more than where.
  const ordered = [...columns.keys()].sort().map((name) => columns.get(name)!);
  return [...ordered.filter(({ what }) => what !== PLACE), ...ordered.filter(({ what }) => what === PLACE)];
}

function byValue<Page>(members: Occurrence<Page>[], { values }: Column): Occurrence<Page>[][] {
  return [...groupBy(members, ({ cause }) => values.get(cause)).values()];
}

/** Sets the usual values of one part apart from the others. Undefined if none is usual. */
function splitBy<Page>({ members, reasons }: Subset<Page>, column: Column): Subset<Page>[] | undefined {
  const pages = pageCount(members);
  // Within one page, its changes stand in for pages.
  const weigh = (some: Occurrence<Page>[]): number =>
    pages > 1 ? pageCount(some) : some.reduce((total, { cause }) => total + cause.count, 0);
  const enough = USUAL_SHARE * weigh(members);
  const alike = byValue(members, column);
  const usual = alike.filter((same) => weigh(same) >= enough);
  if (alike.length === 1 || usual.length === 0) return undefined;
  const rest = alike.filter((same) => !usual.includes(same)).flat();
  const odd: Subset<Page>[] = rest.length > 0 ? [{ members: rest, reasons: ['odd'] }] : [];
  if (column.what !== PLACE && usual.length <= MAX_USUAL) return [...usual.map((same) => ({ members: same })), ...odd];
  // One edit reaches many places and items. Only those that few pages have stand out.
  if (reasons?.at(-1) === 'listed' || rest.length === 0 || weigh(rest) >= enough) return undefined;
  if (column.what === PLACE && pages === 1) return undefined;
  return [{ members: usual.flat(), reasons: ['listed'] }, ...odd];
}

/** Where most pages have one such block and this page has several, nothing tells which of them is the shared edit. */
function splitCrowded<Page>(members: Occurrence<Page>[], places: Column | undefined): Subset<Page>[] | undefined {
  const pages = [...groupBy(members, ({ page }) => page).values()];
  const isCrowded = (own: Occurrence<Page>[]): boolean =>
    new Set(own.map(({ cause }) => places?.values.get(cause))).size < own.length;
  const plain = pages.filter((own) => !isCrowded(own));
  if (plain.length === pages.length || plain.length < USUAL_SHARE * pages.length) return undefined;
  return [{ members: plain.flat() }, { members: pages.filter(isCrowded).flat(), reasons: ['crowded'] }];
}

function split<Page>(subset: Subset<Page>, columns: Column[]): Subset<Page>[] | undefined {
  const { members, reasons = [] } = subset;
  const odd = reasons.some((reason) => reason !== 'listed');
  const variants = byKey(members);
  if (variants.length === 1) return undefined;
  const varying = columns.filter((column) => byValue(members, column).length > 1);
  const places = columns.find(({ what }) => what === PLACE);
  const contentVaries = varying.some((column) => column !== places);
  const onePage = pageCount(members) === 1;
  const unrelated = variants.length === 2 && varying.some((column) => column === places);
  if (variants.length <= MAX_ALONE && contentVaries && (odd || unrelated || onePage)) {
    return variants.map((same) => ({ members: same }));
  }
  for (const column of varying) {
    const parts = splitBy(subset, column);
    if (parts) return parts;
  }
  return contentVaries && !onePage ? splitCrowded(members, places) : undefined;
}

function clusterOf<Page>({ members, reasons = [] }: Subset<Page>, columns: Column[]): Cluster<Page> {
  const causes = members.map(({ cause }) => cause);
  if (byKey(members).length === 1) return { cause: joinCauses(causes), members };
  const shared: Part[] = [];
  const parts: Part[] = [];
  const varies = new Set<string>();
  for (const { what, within, values } of columns) {
    const found = [...new Set(causes.map((cause) => values.get(cause)))];
    if (found.length === 1 && found[0] === undefined) continue;
    const part: Part =
      found.length === 1
        ? causes[0]!.parts!.find((own) => own[0] === what && own[1] === within)!
        : [what, within, '…', causeKey(found.map(String).sort())];
    parts.push(part);
    if (found.length === 1) shared.push(part);
    else if (what !== PLACE) varies.add(what);
  }
  const first = { ...causes[0]!, parts, varies: [...varies, ...(causes[0]!.varies ?? [])] };
  // The usual items keep their key, whether or not others were set apart from them.
  const path = reasons.at(-1) === 'listed' ? reasons.slice(0, -1) : reasons;
  const key = causeKey(first.family, shared.map(partKey), 'varies', path);
  return { cause: { ...joinCauses([first, ...causes.slice(1)]), key }, members };
}

function clustersOfFamily<Page>(members: Occurrence<Page>[]): Cluster<Page>[] {
  const columns = columnsOf(members.map(({ cause }) => cause));
  const clusters: Cluster<Page>[] = [];
  const subsets: Subset<Page>[] = [{ members }];
  for (const subset of subsets) {
    const parts = split(subset, columns);
    if (!parts) clusters.push(clusterOf(subset, columns));
    for (const part of parts ?? [])
      subsets.push({ ...part, reasons: [...(subset.reasons ?? []), ...(part.reasons ?? [])] });
  }
  return clusters;
}

/** Sorts occurrences into edits. Those without a family are one edit if their keys are equal. */
export function clustersOf<Page>(occurrences: Occurrence<Page>[]): Cluster<Page>[] {
  return [...groupBy(occurrences, ({ cause }) => familyOf(cause)).values()].flatMap(clustersOfFamily);
}
