import { isCell } from '../../page/tree/elements.js';
import { words } from '../../page/tree/tag-traits.js';
import { positionOf } from '../../page/tree/position.js';
import { visibleText } from '../../page/tree/text.js';
import { type Element, attributeOf, childElements, closest, findAll } from '../../page/tree/tree.js';
import { ownText } from '../match/own-text.js';

const MAX_LENGTH = 60;
const HEADINGS = words('h1 h2 h3 h4 h5 h6 legend caption summary dt');
const CONTROLS = words('input select textarea output meter progress button');
/** How many rows are read to find the column that names them. */
const SAMPLED_ROWS = 6;
const MAX_CLIMB = 40;
const MAX_SPAN = 1000;

const cellsOf = (row: Element): Element[] => childElements(row).filter(isCell);
const spanOf = (cell: Element): number => Math.min(MAX_SPAN, Math.max(1, Number(attributeOf(cell, 'colspan')) || 1));

/** The column of each cell in a group of rows. A cell from a row above may take up a column. */
function columnsOf(rows: Element): Map<Element, number> {
  const columns = new Map<Element, number>();
  const takenUntil = new Map<number, number>();
  childElements(rows).forEach((row, rowIndex) => {
    let column = 0;
    for (const cell of cellsOf(row)) {
      while ((takenUntil.get(column) ?? 0) > rowIndex) column++;
      columns.set(cell, column);
      const height = Number(attributeOf(cell, 'rowspan') ?? 1);
      for (const end = column + spanOf(cell); column < end; column++)
        if (height > 1) takenUntil.set(column, rowIndex + height);
    }
  });
  return columns;
}

interface Table {
  headers: Element | null;
  /** The header cell above each column. */
  byColumn: Element[];
  /** The position of the cell that names each row. */
  nameIndex: number;
}

function cached<Value>(cache: Map<Element, Value>, key: Element, compute: () => Value): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key)!;
}

/** Finds the words by which a reader would say where an element is. */
export class Contexts {
  private readonly labels = new Map<Element, string>();
  private readonly headings = new Map<Element, Element | null>();
  private readonly tables = new Map<Element, Table>();
  private readonly columns = new Map<Element, Map<Element, number>>();
  private readonly document: Element;
  private labelsById: Map<string | undefined, Element> | undefined;

  constructor(document: Element) {
    this.document = document;
  }

  of(element: Element): string | null {
    const own = CONTROLS.has(element.name) ? this.controlLabel(element) : '';
    if (own) return own;
    let current: Element | null = element;
    for (let climbed = 0; current?.parent && climbed < MAX_CLIMB; climbed++, current = current.parent) {
      const previous = positionOf(current).siblings[positionOf(current).index - 1];
      const found = isCell(current)
        ? this.cellLabel(current)
        : this.label(
            previous?.name === 'label' && current.name !== 'label' && climbed < 3
              ? previous
              : this.headingBefore(current),
          );
      if (found) return found;
    }
    return null;
  }

  private label(element: Element | null | undefined): string {
    if (!element) return '';
    return cached(this.labels, element, () => {
      // Sort arrows, permalink signs, edit links and colons are no part of a name.
      const text = visibleText(element, MAX_LENGTH * 2)
        .slice(0, MAX_LENGTH * 3)
        .replace(/(?:[\s:¶↓↑▲▼=]|\[\s?edit[^\]]*\])+$/, '');
      return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH - 1).toWellFormed()}…` : text;
    });
  }

  private controlLabel(control: Element): string {
    this.labelsById ??= new Map(
      findAll(this.document, ({ name }) => name === 'label').map((label) => [attributeOf(label, 'for'), label]),
    );
    const id = attributeOf(control, 'id');
    const wrapping = control.parent?.name === 'label' ? control.parent : undefined;
    // The options of a select are no part of the label around it.
    const around =
      control.children.length === 0 || !wrapping ? this.label(wrapping) : ownText(wrapping.children, 'collapse');
    return this.label(id ? this.labelsById.get(id) : undefined) || around.replace(/:$/, '').slice(0, MAX_LENGTH);
  }

  /** The last heading among the earlier siblings, or inside an earlier header or plain wrapper. */
  private headingBefore(element: Element): Element | null {
    if (!this.headings.has(element)) {
      let last: Element | null = null;
      for (const sibling of positionOf(element).siblings) {
        const own = HEADINGS.has(sibling.name);
        // A heading is not named by the one before it, unless that one ranks higher.
        this.headings.set(sibling, own && last && last.name >= sibling.name ? null : last);
        const header =
          /^(?:header|hgroup)$/.test(sibling.name) ||
          /head|title/.test(attributeOf(sibling, 'class') ?? '') ||
          sibling.children.length === 1;
        last = own ? sibling : (header && childElements(sibling).find(({ name }) => HEADINGS.has(name))) || last;
      }
    }
    return this.headings.get(element)!;
  }

  private cellLabel(cell: Element): string {
    const row = cell.parent!;
    const table = closest(row, ({ name }) => name === 'table');
    const { headers, byColumn, nameIndex } = table
      ? cached(this.tables, table, () => this.readTable(table))
      : { headers: null, byColumn: [], nameIndex: 0 };
    const { siblings, index } = positionOf(cell);
    if (headers === row) return '';
    if (!headers) {
      const earlier =
        siblings[0]!.name === 'th' && siblings[index - 1]?.name === 'td'
          ? [siblings[0]!]
          : siblings.slice(Math.max(0, index - 3), index);
      // A long cell beside this one is a column of the page's layout, not a label.
      const labels = earlier.map((other) => this.label(other)).filter((label) => !label.endsWith('…'));
      return labels.findLast((label) => /\p{L}/u.test(label)) ?? labels.at(-1) ?? '';
    }
    const header = byColumn[cached(this.columns, row.parent!, () => columnsOf(row.parent!)).get(cell) ?? 0];
    return [nameIndex === index ? '' : this.label(siblings[nameIndex]), this.label(header)].filter(Boolean).join(' / ');
  }

  private readTable(table: Element): Table {
    const rows = childElements(table)
      .flatMap((part) => (part.name === 'tr' ? part : childElements(part).slice(0, SAMPLED_ROWS)))
      .filter(({ name }) => name === 'tr')
      .slice(0, SAMPLED_ROWS + 2);
    const first = rows[0] ? cellsOf(rows[0]) : [];
    const allHeads =
      first.some(({ name }) => name === 'th') &&
      first.every((cell, index) => cell.name === 'th' || (index === 0 && this.label(cell) === ''));
    const headers = rows.findLast((row) => row.parent!.name === 'thead') ?? (allHeads ? rows[0]! : null);
    const body = rows.slice(headers ? rows.indexOf(headers) + 1 : 0).map(cellsOf);
    // A check box or an "edit" link is the same in every row, and a bare number says little.
    const names = (index: number): string[] => body.map((cells) => this.label(cells[index]));
    const distinct = (index: number): boolean =>
      names(index)[0] !== '' && (body.length < 2 || new Set(names(index)).size > 1);
    const columns = [...(body[0] ?? []).keys()].slice(0, 4);
    const nameIndex =
      columns.find((index) => body[0]![index]!.name === 'th') ??
      columns.find((index) => distinct(index) && /\p{L}/u.test(names(index)[0]!)) ??
      columns.find(distinct);
    const byColumn: Element[] = [];
    for (const [cell, start] of headers ? columnsOf(headers.parent!) : []) {
      // Of stacked headers the lowest wins, and one that spans rows stays where none is below it.
      const above = cell.parent === headers || headers!.parent!.name === 'thead';
      for (let column = start; above && column < start + spanOf(cell); column++) byColumn[column] = cell;
    }
    return { headers, byColumn, nameIndex: nameIndex ?? 0 };
  }
}
