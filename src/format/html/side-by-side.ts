import { hunksOf } from '../diff-text.js';
import { clip, count, escapeHtml, plain } from '../../base/safe-text.js';
import { type Span, changedSpans } from '../../diff/describe/words.js';

const MAX_ROWS = 300;
const MAX_LINE = 2000;

/** Page text as HTML. The report may be printed into a CI log, where `##[` starts a command. */
export const text = (value: string): string => escapeHtml(plain(value)).replaceAll('##', '#&#35;');

function marked(spans: Span[]): string {
  return spans
    .map((span) => (span.changed && span.text ? `<mark>${text(span.text)}</mark>` : text(span.text)))
    .join('');
}

function changedRow(old: string | undefined, now: string | undefined): string {
  const cells =
    old !== undefined && now !== undefined ? changedSpans(old, now).map(marked) : [text(old ?? ''), text(now ?? '')];
  return `<tr><td class="${old === undefined ? 'none' : 'old'}">${cells[0]}<td class="${now === undefined ? 'none' : 'new'}">${cells[1]}`;
}

/** A unified diff as a table of old and new lines, with the changed words marked. */
export function sideBySide(diff: string, cutBefore: number): string {
  const rows: (() => string)[] = [];
  for (const { header, lines } of hunksOf(diff)) {
    rows.push(() => `<tr><th colspan="2">${text(header)}`);
    const indent = lines.reduce(
      (least, line) => Math.min(least, /^.( *)\S/.exec(line)?.[1]!.length ?? least),
      Infinity,
    );
    let [olds, news]: [string[], string[]] = [[], []];
    for (const line of [...lines, '']) {
      const content = clip(line.slice(1 + indent), MAX_LINE);
      if (line[0] === '-') olds.push(content);
      else if (line[0] === '+') news.push(content);
      else {
        for (let index = 0; index < Math.max(olds.length, news.length); index++)
          rows.push(changedRow.bind(null, olds[index], news[index]));
        [olds, news] = [[], []];
        if (line !== '') rows.push(() => `<tr><td>${text(content)}<td>${text(content)}`);
      }
    }
  }
  if (rows.length === 0) return '';
  const cut = Math.max(0, rows.length - MAX_ROWS) + cutBefore;
  const body = rows
    .slice(0, MAX_ROWS)
    .map((row) => row())
    .join('');
  return `<table class="diff">${body}</table>${cut > 0 ? `<p class="muted">${count(cut, 'more line')} cut.</p>` : ''}`;
}
