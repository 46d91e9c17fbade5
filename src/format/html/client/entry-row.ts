import { messageOf } from '../../../base/errors.js';
import type { Detail, ReportData } from '../model.js';
import { type Child, element } from './dom.js';
import { entryBody } from './entry-body.js';
import type { Filter } from './filter.js';
import { codeList } from './long-list.js';
import type { Offers } from './offers.js';

const FIRST_CAUSES = 8;

export interface EntryRows {
  data: ReportData;
  filter: Filter;
  offers: Offers;
  detailOf(this: void, entry: number): Promise<Detail | undefined>;
}

async function bodyOf(entry: number, { data, filter, detailOf }: EntryRows): Promise<Child[]> {
  const detail = await detailOf(entry);
  const leftOut = (!detail || detail.isBrief) && element('p', 'left-out', data.leftOut);
  if (detail) return [...entryBody(detail, (changes) => filter.wantedChange(entry, changes)), leftOut];
  const causes = data.causes.filter(({ entries }) => entries.includes(entry));
  const lines = causes.map(({ place, effect }) => `${place}  ${effect}`);
  return [codeList(lines, FIRST_CAUSES), leftOut];
}

/** Its body is made when it is first opened, which keeps a report of thousands quick. */
export function entryRow(entry: number, rows: EntryRows): HTMLDetailsElement {
  const data = rows.data.entries[entry]!;
  const summary = element(
    'summary',
    '',
    element('code', '', data.name),
    element('span', `status ${data.status}`, data.status),
    element('span', 'muted', data.note),
  );
  const row = element('details', '', summary);
  row.addEventListener('toggle', () => {
    if (!row.open || row.children.length > 1) return;
    const head = element('p', 'entry-head', element('code', 'muted', data.path ?? ''), rows.offers(data, { entry }));
    const body = element('div', 'body', head);
    row.append(body);
    bodyOf(entry, rows).then(
      (children) => body.append(element('div', '', ...children)),
      (error: unknown) => body.append(element('p', 'problem', messageOf(error))),
    );
  });
  return row;
}
