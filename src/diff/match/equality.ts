import { Cursor, type Element, type Node, sameAttributes } from '../../page/tree/tree.js';

/** Whether two nodes are equal, apart from their attributes and what their children hold. */
export function sameShape(a: Node, b: Node): boolean {
  if (a.kind !== 'element') return a.kind === b.kind && a.value === b.value;
  return b.kind === 'element' && a.name === b.name && a.children.length === b.children.length;
}

function sameNode(a: Node, b: Node): boolean {
  return sameShape(a, b) && (a.kind !== 'element' || sameAttributes(a.attributes, (b as Element).attributes));
}

/** Compares subtrees node by node, which is far cheaper than hashing them when most of a page is unchanged. */
export class Equality {
  /** The pairs on the way down to each difference. Without them, a deep change would be sought from every level. */
  private readonly unequal = new Map<Element, Element>();

  equal(a: Element, b: Element): boolean {
    if (!sameNode(a, b) || this.unequal.get(a) === b) return false;
    const left = new Cursor(a);
    const right = new Cursor(b);
    while (true) {
      const leftNode = left.next();
      const rightNode = right.next();
      if (leftNode === null || rightNode === null) {
        if (!left.leave() || !right.leave()) return true;
      } else if (!sameNode(leftNode, rightNode)) {
        this.rememberAncestors(left, right);
        return false;
      } else if (leftNode.kind === 'element') {
        left.enter(leftNode);
        right.enter(rightNode as Element);
      }
    }
  }

  private rememberAncestors(left: Cursor, right: Cursor): void {
    do {
      this.unequal.set(left.parent, right.parent);
    } while (left.leave() && right.leave());
  }
}
