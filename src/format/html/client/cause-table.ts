import type { CauseData, ReportData } from '../model.js';
import { button, element } from './dom.js';
import { longList } from './long-list.js';
import type { Offers } from './offers.js';
import { shortDiff } from './side-by-side.js';

const FIRST_CAUSES = 100;

interface CauseTable {
  data: ReportData;
  offers: Offers;
  onlyPagesOf(this: void, id: string): void;
}

function causeRow(cause: CauseData, { data, offers, onlyPagesOf }: CauseTable): HTMLElement {
  const { id, place, effect, lines, entries, extent } = cause;
  const where = entries.length === 1 ? data.entries[entries[0]!]!.name : extent;
  const what = element('td', 'what', element('code', 'place', place), ' ', element('code', '', effect));
  if (lines.length > 0) what.append(shortDiff(lines));
  const pages = element(
    'td',
    'pages',
    button(where, () => onlyPagesOf(id), 'Show only these'),
  );
  const row = element('tr', 'cause', what, pages, element('td', '', offers(cause, { cause: id })));
  row.tabIndex = -1;
  return row;
}

export function causeTable(causes: CauseData[], table: CauseTable): HTMLElement {
  const render = (cause: CauseData): HTMLElement => causeRow(cause, table);
  const rows = longList(element('table', 'causes'), { items: causes, first: FIRST_CAUSES, render });
  return element('section', '', element('h2', '', 'Causes, rarest first'), rows);
}
