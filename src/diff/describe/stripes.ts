import { positionOf } from '../../page/tree/position.js';
import { type Element, childElements, classesOf } from '../../page/tree/tree.js';
import type { Edit } from '../match/change.js';
import { POSITIONAL_CLASS } from './selector-steps.js';

/** A cell may carry the stripe of its row. */
const MAX_CLIMB = 2;

/** The last row that came, went or moved before some row, or else the first after it. */
interface Nearest {
  edit: Edit | undefined;
  distance: number;
}

const hasClass = (element: Element | undefined, name: string): boolean =>
  element !== undefined && classesOf(element).includes(name);

/** The element that stands in `row` where `element` stands in `ownRow`. */
function sameSpot(element: Element, ownRow: Element, row: Element | undefined): Element | undefined {
  const path: number[] = [];
  for (let current = element; current !== ownRow; current = current.parent!) path.push(positionOf(current).index);
  return path.reduceRight((parent, index) => parent && childElements(parent)[index], row);
}

/** The row among `others` that has the position of this one. Beyond their end, stripes go on in turns. */
function rowAtPosition(row: Element, others: Element[], name: string): Element | undefined {
  const { kin, kinIndex } = positionOf(row);
  if (/last/i.test(name)) return others[Math.max(0, others.length - kin.length + kinIndex)];
  const beyond = Math.max(0, kinIndex - others.length + 1);
  return others[kinIndex - 2 * Math.ceil(beyond / 2)];
}

/** Explains classes that stayed with their positions while the rows went on: `odd even` is `odd even odd` after one more. */
export class Stripes {
  private readonly blocks: Map<Element, Edit>;
  private readonly causes = new Map<Element[], Nearest[]>();

  /** `blocks` has the edit of each element that came, went or moved. */
  constructor(blocks: Map<Element, Edit>) {
    this.blocks = blocks;
  }

  explain({ before, after }: Edit): Edit | undefined {
    const [old, now] = [classesOf(before!), classesOf(after!)];
    const went = old.filter((name) => !now.includes(name));
    const came = now.filter((name) => !old.includes(name));
    if (![...went, ...came].every((name) => POSITIONAL_CLASS.test(name))) return undefined;
    let [oldRow, newRow] = [before!, after!];
    for (let climbed = 0; climbed <= MAX_CLIMB && oldRow.parent && newRow.parent; climbed++) {
      const explanation = this.nearestCause(oldRow, newRow);
      if (explanation) {
        const [oldRows, newRows] = [positionOf(oldRow).kin, positionOf(newRow).kin];
        const formerly = (name: string): Element | undefined =>
          sameSpot(after!, newRow, rowAtPosition(newRow, oldRows, name));
        const successor = (name: string): Element | undefined =>
          sameSpot(before!, oldRow, rowAtPosition(oldRow, newRows, name));
        // A list of one row does not show how its stripes go on, so the other side must.
        const fits = (element: Element | undefined, name: string): boolean => !element || hasClass(element, name);
        const isShift =
          came.every((name) => fits(formerly(name), name)) &&
          went.every((name) => !hasClass(formerly(name), name) && fits(successor(name), name));
        return isShift ? explanation : undefined;
      }
      [oldRow, newRow] = [oldRow.parent, newRow.parent];
    }
    return undefined;
  }

  private nearestCause(...rows: Element[]): Edit | undefined {
    const sides = rows.map(positionOf).map(({ kin, kinIndex }) => this.causesAmong(kin)[kinIndex]!);
    return sides.filter(({ edit }) => edit).sort((a, b) => a.distance - b.distance)[0]?.edit;
  }

  private causesAmong(rows: Element[]): Nearest[] {
    if (!this.causes.has(rows)) {
      const edits = rows.map((row) => this.blocks.get(row));
      let nearest: Nearest = { edit: edits.find(Boolean), distance: Number.MAX_SAFE_INTEGER / 2 };
      const found = edits.map((edit) => {
        nearest = edit ? { edit, distance: 0 } : { ...nearest, distance: nearest.distance + 1 };
        return nearest;
      });
      this.causes.set(rows, found);
    }
    return this.causes.get(rows)!;
  }
}
