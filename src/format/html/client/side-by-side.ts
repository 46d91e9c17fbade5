import { count } from '../../../base/safe-text.js';
import { type Span, changedSpans } from '../../../diff/describe/words.js';
import { type Hunk, commonIndent, hunksOf } from '../../diff-text.js';
import { type Child, element } from './dom.js';
import { longList } from './long-list.js';

const FIRST_ROWS = 200;

/** A side is undefined where it has fewer lines than the other. */
type Row = { header: string } | { same: string } | { before?: string; after?: string };

function marked(spans: Span[]): Child[] {
  return spans.map(({ text, changed }) => (changed && text ? element('mark', '', text) : text));
}

function rowElement(row: Row): HTMLElement {
  if ('header' in row) return element('tr', '', Object.assign(element('th', '', row.header), { colSpan: 2 }));
  if ('same' in row) return element('tr', '', element('td', '', row.same), element('td', '', row.same));
  const { before, after } = row;
  const hasBoth = before !== undefined && after !== undefined;
  const [left, right] = hasBoth ? changedSpans(before, after).map(marked) : [[before], [after]];
  return element(
    'tr',
    '',
    element('td', before === undefined ? 'none' : 'old', ...left!),
    element('td', after === undefined ? 'none' : 'new', ...right!),
  );
}

function hunkRows({ header, lines }: Hunk): Row[] {
  const rows: Row[] = [{ header }];
  const indent = commonIndent(lines);
  let removed: string[] = [];
  let added: string[] = [];
  const flushChanges = (): void => {
    for (let index = 0; index < Math.max(removed.length, added.length); index++) {
      rows.push({ before: removed[index], after: added[index] });
    }
    removed = [];
    added = [];
  };
  for (const line of lines) {
    const content = line.slice(1 + indent);
    if (line[0] === '-') removed.push(content);
    else if (line[0] === '+') added.push(content);
    else {
      flushChanges();
      if (line !== '') rows.push({ same: content });
    }
  }
  flushChanges();
  return rows;
}

/** A unified diff as a table of old and new lines, with the changed words marked. */
export function sideBySide(diff: string, cut: number): HTMLElement {
  const items = hunksOf(diff).flatMap(hunkRows);
  const isOneSided = items.every((row) => 'header' in row || ('after' in row && row.before === undefined));
  const table = element('table', isOneSided ? 'diff only-new' : 'diff');
  const note = cut > 0 && element('p', 'muted', `The run kept no more than this: ${count(cut, 'more line')} differ.`);
  return element('div', '', longList(table, { items, first: FIRST_ROWS, render: rowElement }), note);
}

/** The few lines that stand for a cause. */
export function shortDiff(lines: string[]): HTMLElement {
  const looks: Record<string, string> = { '-': 'old', '+': 'new' };
  const render = (line: string): HTMLElement => element('div', looks[line.charAt(0)], line);
  return longList(element('div', 'short-diff'), { items: lines, first: 8, render });
}
