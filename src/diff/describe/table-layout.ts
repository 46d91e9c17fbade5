// Reads which cells of a table name its columns and its rows.
import { isCell } from '../../page/tree/elements.js';
import { type Element, attributeOf, childElements } from '../../page/tree/tree.js';

/** How many rows are read to find the column that names them, and how many columns are considered. */
const SAMPLED_ROWS = 6;
const SAMPLED_COLUMNS = 4;
const MAX_SPAN = 1000;

export interface TableLayout {
  /** The lowest row of headers. */
  headers: Element | null;
  /** The header cell above each column. */
  byColumn: Element[];
  /** The position of the cell that names each row. */
  nameIndex: number;
}

/** The text by which a reader knows a cell. It is empty for a missing cell. */
type LabelOf = (cell: Element | undefined) => string;

const cellsOf = (row: Element): Element[] => childElements(row).filter(isCell);
const spanOf = (cell: Element): number => Math.min(MAX_SPAN, Math.max(1, Number(attributeOf(cell, 'colspan')) || 1));

/** The column of each cell in a group of rows. A cell from a row above may take up a column. */
export function columnsOf(rows: Element): Map<Element, number> {
  const columns = new Map<Element, number>();
  const takenUntil = new Map<number, number>();
  childElements(rows).forEach((row, rowIndex) => {
    let column = 0;
    for (const cell of cellsOf(row)) {
      while ((takenUntil.get(column) ?? 0) > rowIndex) column++;
      columns.set(cell, column);
      const height = Number(attributeOf(cell, 'rowspan') ?? 1);
      const end = column + spanOf(cell);
      while (column < end) {
        if (height > 1) takenUntil.set(column, rowIndex + height);
        column++;
      }
    }
  });
  return columns;
}

/** The last row of the `thead`, or else a first row of `th` cells, whose corner may be an empty `td`. */
function findHeaderRow(rows: Element[], labelOf: LabelOf): Element | null {
  const inHead = rows.findLast((row) => row.parent!.name === 'thead');
  if (inHead) return inHead;
  const first = rows[0] ? cellsOf(rows[0]) : [];
  const isHeaderRow =
    first.some(({ name }) => name === 'th') &&
    first.every((cell, index) => cell.name === 'th' || (index === 0 && labelOf(cell) === ''));
  return isHeaderRow ? rows[0]! : null;
}

/** A check box or an "edit" link is the same in every row, and a bare number says little. */
function findNameIndex(body: Element[][], labelOf: LabelOf): number {
  const firstRow = body[0] ?? [];
  const names = (index: number): string[] => body.map((cells) => labelOf(cells[index]));
  const distinct = (index: number): boolean =>
    names(index)[0] !== '' && (body.length < 2 || new Set(names(index)).size > 1);
  const columns = [...firstRow.keys()].slice(0, SAMPLED_COLUMNS);
  return (
    columns.find((index) => firstRow[index]!.name === 'th') ??
    columns.find((index) => distinct(index) && /\p{L}/u.test(names(index)[0]!)) ??
    columns.find(distinct) ??
    0
  );
}

/** Of stacked headers the lowest wins, and one that spans rows stays where none is below it. */
function headersByColumn(headers: Element): Element[] {
  const group = headers.parent!;
  const byColumn: Element[] = [];
  for (const [cell, start] of columnsOf(group)) {
    if (cell.parent !== headers && group.name !== 'thead') continue;
    for (let column = start; column < start + spanOf(cell); column++) byColumn[column] = cell;
  }
  return byColumn;
}

export function readTableLayout(table: Element, labelOf: LabelOf): TableLayout {
  const rows = childElements(table)
    .flatMap((part) => (part.name === 'tr' ? part : childElements(part).slice(0, SAMPLED_ROWS)))
    .filter(({ name }) => name === 'tr')
    .slice(0, SAMPLED_ROWS + 2);
  const headers = findHeaderRow(rows, labelOf);
  const body = rows.slice(headers ? rows.indexOf(headers) + 1 : 0).map(cellsOf);
  return { headers, byColumn: headers ? headersByColumn(headers) : [], nameIndex: findNameIndex(body, labelOf) };
}
