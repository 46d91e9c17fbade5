/** The short way for the commonest large edit, such as a renamed class: nothing but attributes changed. */
import { Cursor, type Element, sameAttributes } from '../../page/tree/tree.js';
import type { Edit } from './change.js';
import { sameShape } from './equality.js';
import { attributeEdits } from './own-edits.js';

/** The values that attributes lost and gained. */
class Values {
  private readonly sides = new Map<string | undefined, [lost: Set<string | null>, gained: Set<string | null>]>();

  /** False when a value went from one element to another, which may mean that the elements moved. */
  add({ attribute, values }: Edit): boolean {
    if (!this.sides.has(attribute)) this.sides.set(attribute, [new Set(), new Set()]);
    const [lost, gained] = this.sides.get(attribute)!;
    const [old, now] = values!;
    lost.add(old);
    gained.add(now);
    return !lost.has(now) && !gained.has(old);
  }
}

/** Goes through two subtrees in step. Where tags and texts are equal, each element is the one that stood in its place. */
export class AttributesOnly {
  /** The new elements whose subtrees were paired in this way. */
  readonly paired: Set<Element> = new Set();
  /** Those on the way down to what ended a try. Without them, it would be sought again from every level. */
  private readonly failed = new Set<Element>();

  /** The edits in the order of the page. Undefined when the subtrees must be matched by likeness. */
  editsOf(before: Element, after: Element): Edit[] | undefined {
    if (this.failed.has(after) || !sameShape(before, after)) return undefined;
    const edits: Edit[] = [];
    const values = new Values();
    const addEdits = (old: Element, now: Element): boolean => {
      if (sameAttributes(old.attributes, now.attributes)) return true;
      const own = attributeEdits({ before: old, after: now });
      for (const edit of own) edits.push(edit);
      return own.every((edit) => values.add(edit));
    };
    const [left, right] = [new Cursor(before), new Cursor(after)];
    let fits = addEdits(before, after);
    while (fits) {
      const old = left.next();
      const now = right.next();
      if (old === null || now === null) {
        if (left.leave() && right.leave()) continue;
        this.paired.add(after);
        return edits;
      }
      fits = sameShape(old, now);
      if (!fits || old.kind !== 'element') continue;
      fits = addEdits(old, now as Element);
      left.enter(old);
      right.enter(now as Element);
    }
    do this.failed.add(right.parent);
    while (right.leave());
    return undefined;
  }
}
