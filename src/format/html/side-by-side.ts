import { clip, count, escapeHtml, plain } from '../../base/safe-text.js';
import { type Span, changedSpans } from '../../diff/describe/words.js';
import { type Hunk, commonIndent, hunksOf } from '../diff-text.js';

const MAX_ROWS = 300;
const MAX_LINE = 2000;

/** Page text as HTML. The report may be printed into a CI log, where `##[` starts a command. */
export const text = (value: string): string => escapeHtml(plain(value)).replaceAll('##', '#&#35;');

function marked(spans: Span[]): string {
  return spans
    .map((span) => (span.changed && span.text ? `<mark>${text(span.text)}</mark>` : text(span.text)))
    .join('');
}

/** A side is undefined where it has fewer lines than the other. */
function changedRow(before: string | undefined, after: string | undefined): string {
  const hasBoth = before !== undefined && after !== undefined;
  const [left, right] = hasBoth ? changedSpans(before, after).map(marked) : [text(before ?? ''), text(after ?? '')];
  const leftClass = before === undefined ? 'none' : 'old';
  const rightClass = after === undefined ? 'none' : 'new';
  return `<tr><td class="${leftClass}">${left}<td class="${rightClass}">${right}`;
}

/** A row is rendered only if it is shown, since marking its words is costly. */
type LazyRow = () => string;

function hunkRows({ header, lines }: Hunk): LazyRow[] {
  const rows: LazyRow[] = [() => `<tr><th colspan="2">${text(header)}`];
  const indent = commonIndent(lines);
  let removed: string[] = [];
  let added: string[] = [];
  const flushChanges = (): void => {
    for (let index = 0; index < Math.max(removed.length, added.length); index++) {
      const before = removed[index];
      const after = added[index];
      rows.push(() => changedRow(before, after));
    }
    removed = [];
    added = [];
  };
  for (const line of lines) {
    const content = clip(line.slice(1 + indent), MAX_LINE);
    if (line[0] === '-') removed.push(content);
    else if (line[0] === '+') added.push(content);
    else {
      flushChanges();
      if (line !== '') rows.push(() => `<tr><td>${text(content)}<td>${text(content)}`);
    }
  }
  flushChanges();
  return rows;
}

/** A unified diff as a table of old and new lines, with the changed words marked. */
export function sideBySide(diff: string, cutBefore: number): string {
  const rows = hunksOf(diff).flatMap(hunkRows);
  if (rows.length === 0) return '';
  const shown = rows.slice(0, MAX_ROWS).map((render) => render());
  const cut = rows.length - shown.length + cutBefore;
  const note = cut > 0 ? `<p class="muted">${count(cut, 'more line')} cut.</p>` : '';
  return `<table class="diff">${shown.join('')}</table>${note}`;
}
