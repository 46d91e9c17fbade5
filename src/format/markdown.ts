import { clip, count, logLine } from '../base/safe-text.js';
import { kindOfOutcome } from '../check/kinds/all.js';
import type { Outcome } from '../check/outcome.js';
import { diffLines } from './diff-text.js';
import { type Group, groupsOf } from './groups.js';
import { noiseAdvice } from './mask-text.js';
import {
  type IllustratedReport,
  type Report,
  fullReportCommand,
  sideLists,
  statusWord,
  totalsText,
  withStatus,
} from './report.js';

/** The most that GitHub takes in one comment. */
const MAX_LENGTH = 65_536;
/** Room for the notes that say what was cut. */
const RESERVED = 2000;
const MAX_ITEM = 400;
const MAX_NAMES = 3;
const ROWS_FOR_COMMON = 5;
const MAX_LISTED = 50;
const MAX_CHANGES = 10;
const MAX_DIFF_LINES = 40;

function codeElement(line: string): string {
  return `<code>${line.replace(/[&<>`|*_[\]\\~!@$]|:(?=\/)|(?<=www)\./g, (character) => `&#${character.charCodeAt(0)};`)}</code>`;
}

/** Page text as code, where no markup, link, mention or table bar in it can act. */
function code(text: string): string {
  const line = clip(logLine(text), MAX_ITEM);
  if (line === '') return '';
  if (!/[`<|]|^ | $/.test(line)) return `\`${line}\``;
  return codeElement(line);
}

function groupRow({ id, place, effect, outcomes, extent }: Group): string {
  const where = outcomes.length <= MAX_NAMES ? outcomes.map(({ name }) => code(name)).join(', ') : extent;
  return `| ${code(place)} | ${code(effect)} | ${where} | \`${id}\` |`;
}

function details(outcome: Outcome, report: Report): string {
  const { name, status, reason, diff, diffCut } = outcome;
  const findings = [...(reason ? [reason] : []), ...kindOfOutcome(outcome).describe(outcome, MAX_CHANGES)];
  const lines = diffLines(diff, MAX_DIFF_LINES, diffCut).map(logLine);
  const fence = '`'.repeat(Math.max(2, ...(lines.join(' ').match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return [
    `<details><summary>${codeElement(logLine(name))} ${statusWord(report, status)}</summary>\n`,
    ...findings.map((line) => `- ${code(line)}`),
    ...(lines.length > 0 ? ['', `${fence}diff`, ...lines, fence] : []),
    '\n</details>\n',
  ].join('\n');
}

/** A report that fits a GitHub comment. The rarest changes get the room first, and it says what was cut. */
export function markdownReport({ report, wholeOf }: Pick<IllustratedReport, 'report' | 'wholeOf'>): string {
  const groups = groupsOf(withStatus(report, 'failed', 'missing', 'updated'));
  const parts = [`### render-loop: ${totalsText({ ...report, base: report.base && code(report.base) })}\n`];
  let room = MAX_LENGTH - RESERVED - parts[0]!.length;
  /** Adds items until `share` of the room is used. Room is counted in bytes, the stricter measure. */
  const add = <T>(
    items: T[],
    render: (item: T) => string,
    { share, noun, most = Infinity, last = [] }: { share: number; noun: string; most?: number; last?: string[] },
  ): void => {
    const floor = room * (1 - share);
    let added = 0;
    for (const item of items.slice(0, most)) {
      const text = render(item);
      const size = Buffer.byteLength(text) + 1;
      if (room - size < floor) break;
      room -= size;
      parts.push(text);
      added++;
    }
    parts.push(...last);
    if (added < items.length)
      parts.push(
        `\n_${count(items.length - added, `more ${noun}`)} cut to fit. \`${fullReportCommand(report)}\` has them all._`,
      );
    parts.push('');
  };

  if (groups.length > 0) {
    parts.push('| Where | Change | Pages | Group |', '|---|---|---|---|');
    // The widest causes keep their rows, however many rare ones there are.
    const common = groups.filter(({ outcomes }) => outcomes.length > MAX_NAMES).slice(-ROWS_FOR_COMMON);
    const last = common.map(groupRow);
    room -= Buffer.byteLength(last.join('\n'));
    add(groups.slice(0, groups.length - common.length), groupRow, { share: 0.6, noun: 'group', last });
  }
  parts.push(...noiseAdvice(report.outcomes).map((line) => `${line}\n`));
  for (const { title, items } of sideLists(report)) {
    parts.push(`**${title}**\n`);
    add(items, (item) => `- ${code(item)}`, { share: 0.3, noun: 'line', most: MAX_LISTED });
  }
  // One page shows a common cause as well as 200 do.
  const examples = new Set(
    groups.flatMap(({ outcomes }) => outcomes.slice(0, outcomes.length <= MAX_NAMES ? MAX_NAMES : 1)),
  );
  add(
    [...examples].filter(({ status }) => status !== 'missing'),
    (outcome) => details(wholeOf(outcome), report),
    { share: 1, noun: 'diff' },
  );
  return `${parts.join('\n').trimEnd()}\n`;
}
