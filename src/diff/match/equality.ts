import { Cursor, type Element, sameAttributes } from '../../page/tree/tree.js';

function sameTag(a: Element, b: Element): boolean {
  return a.name === b.name && a.children.length === b.children.length && sameAttributes(a.attributes, b.attributes);
}

/** Compares subtrees node by node, which is far cheaper than hashing them when most of a page is unchanged. */
export class Equality {
  /** The pairs on the way down to each difference. Without them, a deep change would be sought from every level. */
  private readonly unequal = new Map<Element, Element>();

  equal(a: Element, b: Element): boolean {
    if (!sameTag(a, b) || this.unequal.get(a) === b) return false;
    const left = new Cursor(a);
    const right = new Cursor(b);
    while (true) {
      const leftNode = left.next();
      const rightNode = right.next();
      if (leftNode === null || rightNode === null) {
        if (!left.leave() || !right.leave()) return true;
      } else if (leftNode.kind === 'element' && rightNode.kind === 'element' && sameTag(leftNode, rightNode)) {
        left.enter(leftNode);
        right.enter(rightNode);
      } else if (
        leftNode.kind === 'element' ||
        leftNode.kind !== rightNode.kind ||
        leftNode.value !== rightNode.value
      ) {
        this.rememberAncestors(left, right);
        return false;
      }
    }
  }

  private rememberAncestors(left: Cursor, right: Cursor): void {
    do {
      this.unequal.set(left.parent, right.parent);
    } while (left.leave() && right.leave());
  }
}
