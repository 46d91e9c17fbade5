/** The causes, lists and goldens of one state of the report. */
import { causeTable } from './cause-table.js';
import { element } from './dom.js';
import { type EntryRows, entryRow } from './entry-row.js';
import { Filter } from './filter.js';
import { codeList } from './long-list.js';
import { FILTERED } from './page-frames.js';

const OPEN_AT_START = 3;
const FIRST_ITEMS = 20;

export interface ViewInput extends Omit<EntryRows, 'filter'> {
  onlyPagesOf(this: void, id: string): void;
}

export class ReportView {
  readonly main: HTMLElement;
  private readonly input: ViewInput;
  private readonly filter: Filter;
  private readonly rows: HTMLDetailsElement[];
  private readonly overview = element('div');
  private readonly goldens = element('section', '', element('h2', '', 'Goldens'));
  private readonly noMatch = element('p', 'muted', 'Nothing matches the filter.');

  constructor(input: ViewInput) {
    const { entries, causes, isClean, leftOut, totals } = input.data;
    this.input = input;
    this.filter = new Filter(input.data);
    this.rows = entries.map((_, entry) => entryRow(entry, { ...input, filter: this.filter }));
    for (const row of this.rows) this.goldens.append(row);
    const allWell = isClean && causes.length === 0 && element('p', 'all-well', `Nothing to review: ${totals}.`);
    this.main = element(
      'main',
      '',
      allWell,
      leftOut && element('p', 'left-out', leftOut),
      this.overview,
      this.goldens,
      this.noMatch,
    );
  }

  /** Shows what matches, opens the first goldens, and answers whether anything does. */
  applyFilter(text: string): boolean {
    const { filter, input } = this;
    filter.set(text);
    const shown = filter.entries();
    const causes = filter.causes(shown);
    const lists = input.data.lists
      .map(({ title, items }) => ({ title, items: items.filter((item) => filter.matches(`${title} ${item}`)) }))
      .filter(({ items }) => items.length > 0);
    this.overview.replaceChildren(
      ...(causes.length > 0 ? [causeTable(causes, input)] : []),
      ...lists.map(({ title, items }) =>
        element('section', '', element('h2', '', title), codeList(items, FIRST_ITEMS)),
      ),
    );
    this.rows.forEach((row, entry) => row.toggleAttribute('hidden', !shown.has(entry)));
    for (const entry of [...shown].slice(0, filter.isEmpty ? OPEN_AT_START : 1)) this.rows[entry]!.open = true;
    for (const frames of this.goldens.querySelectorAll('details[open]:not([hidden]) .frames'))
      frames.dispatchEvent(new Event(FILTERED));
    const hasMatch = shown.size + causes.length + lists.length > 0;
    this.goldens.hidden = shown.size === 0;
    this.noMatch.hidden = hasMatch || filter.isEmpty;
    return hasMatch;
  }
}
