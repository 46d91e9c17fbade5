import { isCell } from '../../page/tree/elements.js';
import { words } from '../../page/tree/tag-traits.js';
import { positionOf } from '../../page/tree/position.js';
import { visibleText } from '../../page/tree/text.js';
import { type Element, attributeOf, childElements, closest, findAll } from '../../page/tree/tree.js';
import { ownText } from '../match/own-text.js';
import { type TableLayout, columnsOf, readTableLayout } from './table-layout.js';

const MAX_LENGTH = 60;
const HEADINGS = words('h1 h2 h3 h4 h5 h6 legend caption summary dt');
const CONTROLS = words('input select textarea output meter progress button');
const MAX_CLIMB = 40;
/** A `label` names the element after it, and what lies fewer than this many levels inside that. */
const MAX_LABEL_CLIMB = 3;
/** In a table without headers, how many cells to the left are read for a label. */
const MAX_CELLS_BACK = 3;

/** The heading inside a header, or inside a wrapper that holds nothing else. */
function headingInside(element: Element): Element | undefined {
  const isHeader =
    /^(?:header|hgroup)$/.test(element.name) ||
    /head|title/.test(attributeOf(element, 'class') ?? '') ||
    element.children.length === 1;
  return isHeader ? childElements(element).find(({ name }) => HEADINGS.has(name)) : undefined;
}

/** The earlier siblings that may name an element. */
interface EarlierNames {
  /** The `label` just before it. */
  label?: Element;
  /** The last heading, which may lie inside a header or a plain wrapper. */
  heading?: Element;
}

const NO_NAMES: EarlierNames = {};

/** Those of each child that has any. Undefined for the many parents in which none has. */
function earlierNamesIn(parent: Element): Map<Element, EarlierNames> | undefined {
  let found: Map<Element, EarlierNames> | undefined;
  let label: Element | undefined;
  let last: Element | undefined;
  for (const child of childElements(parent)) {
    const isHeading = HEADINGS.has(child.name);
    // A heading is not named by the one before it, unless that one ranks higher.
    const heading = isHeading && last && last.name >= child.name ? undefined : last;
    if (label || heading) (found ??= new Map()).set(child, { label, heading });
    label = child.name === 'label' ? child : undefined;
    last = isHeading ? child : (headingInside(child) ?? last);
  }
  return found;
}

function cached<Value>(cache: Map<Element, Value>, key: Element, compute: () => Value): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key)!;
}

/** Finds the words by which a reader would say where an element is. */
export class Contexts {
  private readonly labels = new Map<Element, string>();
  private readonly earlierNames = new Map<Element, Map<Element, EarlierNames> | undefined>();
  private readonly tables = new Map<Element, TableLayout>();
  private readonly columns = new Map<Element, Map<Element, number>>();
  private readonly document: Element;
  private labelsById: Map<string | undefined, Element> | undefined;

  constructor(document: Element) {
    this.document = document;
  }

  of(element: Element): string | null {
    const own = CONTROLS.has(element.name) ? this.controlLabel(element) : '';
    if (own) return own;
    let current = element;
    for (let climbed = 0; current.parent && climbed < MAX_CLIMB; climbed++) {
      const found = this.labelAmongSiblings(current, climbed);
      if (found) return found;
      current = current.parent;
    }
    return null;
  }

  private labelAmongSiblings(element: Element, climbed: number): string {
    if (isCell(element)) return this.cellLabel(element);
    const { label, heading } = this.namesBefore(element);
    return this.label(label && element.name !== 'label' && climbed < MAX_LABEL_CLIMB ? label : heading);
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

  private namesBefore(element: Element): EarlierNames {
    const parent = element.parent!;
    return cached(this.earlierNames, parent, () => earlierNamesIn(parent))?.get(element) ?? NO_NAMES;
  }

  private cellLabel(cell: Element): string {
    const row = cell.parent!;
    const table = closest(row, ({ name }) => name === 'table');
    if (!table) return this.labelToTheLeft(cell);
    const layout = cached(this.tables, table, () => readTableLayout(table, (other) => this.label(other)));
    if (!layout.headers) return this.labelToTheLeft(cell);
    if (layout.headers === row) return '';
    const { siblings, index } = positionOf(cell);
    const columns = cached(this.columns, row.parent!, () => columnsOf(row.parent!));
    const rowLabel = layout.nameIndex === index ? '' : this.label(siblings[layout.nameIndex]);
    const columnLabel = this.label(layout.byColumn[columns.get(cell) ?? 0]);
    return [rowLabel, columnLabel].filter(Boolean).join(' / ');
  }

  /** The label of a cell in a table that has no row of headers. */
  private labelToTheLeft(cell: Element): string {
    const { siblings, index } = positionOf(cell);
    const underRowHeader = siblings[0]!.name === 'th' && siblings[index - 1]?.name === 'td';
    const earlier = underRowHeader ? [siblings[0]!] : siblings.slice(Math.max(0, index - MAX_CELLS_BACK), index);
    // A long cell beside this one is a column of the page's layout, not a label.
    const labels = earlier.map((other) => this.label(other)).filter((label) => !label.endsWith('…'));
    return labels.findLast((label) => /\p{L}/u.test(label)) ?? labels.at(-1) ?? '';
  }
}
