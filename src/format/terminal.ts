import { groupBy } from '../base/group-by.js';
import { count, logLine } from '../base/safe-text.js';
import type { Outcome } from '../check/outcome.js';
import { type Group, groupsOf } from './groups.js';
import { noiseAdvice } from './mask-text.js';
import { type Report, fullReportCommand, isClean, sideLists, totalsText, withStatus } from './report.js';
import picocolors from 'picocolors';

export interface Screen {
  width: number;
  colour: boolean;
}

/** A change on this many pages or fewer names them all. */
const RARE = 3;
/** Of the changes that the very same pages share, the first few say enough. */
const PER_SET = 5;
const MAX_ROWS = 30;
/** Kept for the widest causes, so that many rare ones cannot push them out. */
const ROWS_FOR_COMMON = 8;
const MAX_LISTED = 5;

interface Row {
  what: string;
  where: string;
  id: string;
  diff: string[];
}

function wrap(text: string, width: number, indent: string): string[] {
  const lines: string[] = [];
  for (let rest = text; rest !== '';) {
    const lead = lines.length === 0 ? indent : `${indent}  `;
    const room = Math.max(8, width - lead.length);
    const space = rest.length <= room ? rest.length : rest.lastIndexOf(' ', room);
    const splitsPair = /[\ud800-\udbff]/.test(rest.charAt(room - 1));
    const end = space > room / 3 || rest.length <= room ? space : room - Number(splitsPair);
    lines.push(logLine(lead + rest.slice(0, end).trimEnd()));
    rest = rest.slice(end).trimStart();
  }
  return lines;
}

function rowsOf(groups: Group[], fullReport: string): Row[] {
  const sets = groupBy(groups, ({ outcomes }) => outcomes.map(({ name }) => name).join('\n'));
  const rows = [...sets.values()].flatMap((set) => {
    const { outcomes, extent } = set[0]!;
    const where = logLine(outcomes.length <= RARE ? outcomes.map(({ name }) => name).join(', ') : extent);
    const shown = set
      .slice(0, PER_SET)
      .map(({ place, effect, id, lines }) => ({ what: logLine(`${place}  ${effect}`.trim()), where, id, diff: lines }));
    return set.length > PER_SET
      ? [...shown, { what: `… and ${count(set.length - PER_SET, 'more change')}`, where, id: '', diff: [] }]
      : shown;
  });
  if (rows.length <= MAX_ROWS) return rows;
  const cut = {
    what: `… and ${count(rows.length - MAX_ROWS, 'more line')}: npx ${fullReport}`,
    where: '',
    id: '',
    diff: [],
  };
  const kept = [...rows.slice(0, MAX_ROWS - ROWS_FOR_COMMON), cut, ...rows.slice(-ROWS_FOR_COMMON)];
  // So many causes are for the report to show.
  return kept.map((row) => ({ ...row, diff: [] }));
}

/** One line for each cause where the screen is wide enough, else the pages on a line of their own. */
export function groupLines(
  outcomes: Outcome[],
  { width, colour }: Screen,
  { withDiffs = false, fullReport = fullReportCommand({}) } = {},
): string[] {
  const { bold, dim, cyan, red, green } = picocolors.createColors(colour);
  const rows = rowsOf(groupsOf(outcomes), fullReport);
  const tail = ({ where, id }: Row): string => (id ? `${where}  [${id}]` : where);
  const fitting = rows.filter((row) => row.what.length + tail(row).length + 5 <= width);
  const column = Math.max(0, ...fitting.map(({ what }) => what.length));
  const heading = (row: Row): string[] => {
    if (!fitting.includes(row))
      return [...wrap(row.what, width, '  ').map(bold), ...wrap(tail(row), width, '      ').map(cyan)];
    const padded = row.what.padEnd(Math.min(column, width - tail(row).length - 5));
    return [`  ${bold(padded)}   ${cyan(row.where)}${row.id && dim(`  [${row.id}]`)}`.trimEnd()];
  };
  const diffLines = (line: string): string[] => {
    const paint = { '-': red, '+': green }[line[0]!] ?? dim;
    return wrap(logLine(`${line[0]} ${line.slice(1)}`), width, '    ').map(paint);
  };
  return rows.flatMap((row) => [...heading(row), ...(withDiffs ? row.diff.flatMap(diffLines) : [])]);
}

/** The end of a run: each cause once, the rarest first. One line when all is well. */
export function terminalReport(report: Report, screen: Screen): string {
  const { red, green, yellow } = picocolors.createColors(screen.colour);
  const [failed, updated] = [withStatus(report, 'failed', 'missing'), withStatus(report, 'updated')];
  const lists = sideLists(report).filter(({ title }) => title !== 'Written');
  const totals = logLine(`render-loop: ${totalsText(report)}`);
  // A first run that only writes goldens is all well too.
  if (failed.length + updated.length + lists.length === 0) return green(totals);
  const calm = report.sites && isClean(report) ? green : yellow;
  const lines = wrap(totals, screen.width, '').map(failed.length + report.missingShards.length > 0 ? red : calm);
  if (failed.length > 0) lines.push('', ...groupLines(failed, screen, { withDiffs: true }));
  if (updated.length > 0)
    lines.push(
      '',
      ...(report.base === undefined ? wrap('Accepted by this update:', screen.width, '').map(yellow) : []),
      ...groupLines(updated, screen, { withDiffs: report.sites !== undefined, fullReport: fullReportCommand(report) }),
    );
  for (const { title, items } of lists) {
    lines.push(
      '',
      ...wrap(`${title}:`, screen.width, '').map(yellow),
      ...items.slice(0, MAX_LISTED).flatMap((item) => wrap(logLine(item), screen.width, '  ')),
    );
    if (items.length > MAX_LISTED) lines.push(`  … and ${items.length - MAX_LISTED} more`);
  }
  if (failed.some(({ pending }) => pending)) {
    lines.push('', ...wrap('Next: npx render-loop review, or npx render-loop accept --group ID', screen.width, ''));
    lines.push(...noiseAdvice(failed).flatMap((line) => wrap(line, screen.width, '')));
  }
  return lines.join('\n');
}
