import { count } from '../base/safe-text.js';
import type { Contents } from '../check/golden-kind.js';
import { type Outcome, type Status, isFailure } from '../check/outcome.js';
import type { Limits } from '../page/tree/rules.js';
import { type SiteFindings, siteLists, sitesText } from './site-findings.js';

/** What a run, several shards, or a comparison with git found. Every format is made from this. */
export interface Report {
  /** The git revision that the goldens were compared with, or the old one of two sites. Absent for a run. */
  base?: string;
  /** Those that did not simply pass. Against git, `written` means added and `updated` means changed. */
  outcomes: Outcome[];
  passed: number;
  obsolete: string[];
  removed: string[];
  renamed: { from: string; to: string }[];
  /** Rules that now hide more than before, each with the goldens or files that gained it. */
  masksAdded: { mask: string; in: string[] }[];
  /** The shards that a merge lacks, such as `2/3`. */
  missingShards: string[];
  /** The local folders that the user named, as a command must name them again. */
  folders?: string[];
  /** Present when two sites were compared. */
  sites?: SiteFindings;
}

/** A report with the way to its details. */
export interface IllustratedReport {
  report: Report;
  /** When the run ended, or the comparison was made, in Unix milliseconds. */
  time: number;
  commit?: string;
  limits?: Limits;
  /** An outcome for each name in `report.removed`. */
  removed: Outcome[];
  /** An outcome with its changes and its diff. The report itself may hold only the causes. */
  wholeOf(this: void, outcome: Outcome): Outcome;
  /** Reads the files of one outcome. Those of all may not fit in memory. */
  contentsOf(outcome: Outcome): Contents;
}

const WORDS_AGAINST_GIT: Partial<Record<Status, string>> = { written: 'added', updated: 'changed' };

export function emptyReport(): Report {
  return { outcomes: [], passed: 0, obsolete: [], removed: [], renamed: [], masksAdded: [], missingShards: [] };
}

/** By code unit, so that every machine has the same order. */
export function inNameOrder(outcomes: Outcome[]): Outcome[] {
  const key = ({ name, golden }: Outcome): string => `${name}\0${golden}`;
  return outcomes.toSorted((a, b) => {
    if (key(a) === key(b)) return 0;
    return key(a) < key(b) ? -1 : 1;
  });
}

export function withStatus({ outcomes }: Report, ...statuses: Status[]): Outcome[] {
  return outcomes.filter(({ status }) => statuses.includes(status));
}

/** A run that checked nothing, or lacks a shard, proves nothing. */
export function isClean({
  base,
  outcomes,
  passed,
  removed,
  renamed,
  masksAdded,
  missingShards,
  sites,
}: Report): boolean {
  if (sites) return outcomes.length + removed.length + sites.assets.length + sites.errors.length === 0;
  if (base !== undefined) return outcomes.length + removed.length + renamed.length + masksAdded.length === 0;
  return !outcomes.some(isFailure) && outcomes.length + passed > 0 && missingShards.length === 0;
}

/** A status as a reader of this report would say it. */
export function statusWord({ base }: Report, status: Status): string {
  return base === undefined ? status : (WORDS_AGAINST_GIT[status] ?? status);
}

export function totalsOf(report: Report): Record<string, number> {
  const statuses: Status[] =
    report.base === undefined ? ['failed', 'missing', 'updated', 'written'] : ['updated', 'written'];
  const totals = Object.fromEntries(
    statuses.map((status) => [statusWord(report, status), withStatus(report, status).length]),
  );
  if (report.base === undefined) return { ...totals, passed: report.passed, obsolete: report.obsolete.length };
  const sinceBase = { ...totals, removed: report.removed.length, renamed: report.renamed.length };
  if (!report.sites) return sinceBase;
  // One page may have an outcome for its markup, its styles and its errors.
  const changed = new Set(withStatus(report, 'updated').map(({ name }) => name)).size;
  return { ...sinceBase, changed, passed: report.passed };
}

/** The command that shows all that a short form of this report cuts. */
export function fullReportCommand({ sites }: Pick<Report, 'sites'>): string {
  return sites ? 'render-loop diff A B -f html' : 'render-loop report -f html';
}

/** Such as `2 failed, 198 passed`. */
export function totalsText(report: Report): string {
  if (report.sites) return sitesText(totalsOf(report), report.sites, isClean(report));
  const parts = Object.entries(totalsOf(report))
    .filter(([, amount]) => amount > 0)
    .map(([word, amount]) => count(amount, word, word));
  if (report.masksAdded.length > 0) parts.push(`${count(report.masksAdded.length, 'mask')} added`);
  if (report.missingShards.length > 0) parts.push(`${count(report.missingShards.length, 'shard')} missing`);
  if (report.base !== undefined) return `${parts.join(', ') || 'no golden changed'} since ${report.base}`;
  return parts.join(', ') || 'no checks ran';
}

/** The first few names, and how many more there are. */
export function namesText(names: string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** The lists that stand beside the groups, as a title and its lines. Empty ones are left out. */
export function sideLists(report: Report, mostNames = 3): { title: string; items: string[] }[] {
  return [
    { title: 'Shards missing from this report', items: report.missingShards },
    {
      title: 'Masks added',
      items: report.masksAdded.map((entry) => `${entry.mask} in ${namesText(entry.in, mostNames)}`),
    },
    {
      title: report.base === undefined ? 'Written' : 'Added',
      items: withStatus(report, 'written').map(({ name }) => name),
    },
    { title: 'Removed', items: report.removed },
    { title: 'Renamed', items: report.renamed.map(({ from, to }) => `${from} → ${to}`) },
    { title: 'Obsolete (npx render-loop prune)', items: report.obsolete },
    ...(report.sites ? siteLists(report.sites) : []),
  ].filter(({ items }) => items.length > 0);
}
