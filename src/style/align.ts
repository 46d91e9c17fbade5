/** Pairs the elements of two trees, so that one that came or went does not shift the others. */
import { replacements } from '../diff/match/replacements.js';
import { type StyleNode, isHidden, isPseudoElement, nodeKey, subtreeIds, tagOf } from './tree.js';

/** With one side missing, an element that came or went. It takes its subtree along, unless it is a wrapper. */
export interface Pair {
  before?: StyleNode;
  after?: StyleNode;
  /** Only this element came or went, and `children` are those that it was put around. */
  isWrapper?: boolean;
  parent: Pair | null;
  children: Pair[];
}

type Key = (node: StyleNode) => string;
type Sides = [before: StyleNode[], after: StyleNode[]];
type Found = Pick<Pair, 'before' | 'after' | 'isWrapper'> & { inside?: Sides };

function inOrder([before, after]: Sides): Found[] {
  return before.map((node, index) => ({ before: node, after: after[index] }));
}

class Aligner {
  private readonly whole: Key;
  /** The tags of a subtree, which no edit to a stylesheet changes. */
  private readonly shape: Key;

  constructor(tops: StyleNode[]) {
    const wholes = subtreeIds(tops, nodeKey);
    const shapes = subtreeIds(tops, (node) => (isPseudoElement(node) || isHidden(node) ? null : tagOf(node)));
    this.whole = (node) => String(wholes.get(node));
    this.shape = (node) => String(shapes.get(node) ?? node.kind);
  }

  align(sides: Sides): Found[] {
    const [before, after] = sides;
    const [oldShapes, newShapes] = [before.map(this.shape), after.map(this.shape)];
    const isReordered =
      before.map(isHidden).join() === after.map(isHidden).join() &&
      oldShapes.join() !== newShapes.join() &&
      oldShapes.sort().join() === newShapes.sort().join();
    if (before.map(tagOf).join() !== after.map(tagOf).join() || isReordered) {
      return this.anchor(sides, [this.whole, this.shape, nodeKey, (node) => tagOf(node) + isHidden(node), tagOf]);
    }
    return before.flatMap(
      (node, index) => this.wrapper([[node], [after[index]!]]) ?? { before: node, after: after[index] },
    );
  }

  /** `p, p` to `div > (p, p)`, or back. */
  private wrapper([before, after]: Sides): Found[] | undefined {
    const wraps = (outer: StyleNode[], inner: StyleNode[]): boolean =>
      outer.length === 1 &&
      inner.length > 0 &&
      outer[0]!.children.map(this.shape).join() === inner.map(this.shape).join();
    // An element that gains a first child of its own name is no wrapper.
    const isLeafPair = before.length === 1 && after.length === 1 && nodeKey(before[0]!) === nodeKey(after[0]!);
    if (isLeafPair) return undefined;
    if (wraps(after, before)) return [{ after: after[0], isWrapper: true, inside: [before, after[0]!.children] }];
    if (wraps(before, after)) return [{ before: before[0], isWrapper: true, inside: [before[0]!.children, after] }];
    return undefined;
  }

  /** Pairs what is equal by the first key, and what lies between by the next ones. */
  private anchor(sides: Sides, [key, ...looser]: Key[]): Found[] {
    const [before, after] = sides;
    if (!key || before.length === 0 || after.length === 0) {
      return [...before.map((node) => ({ before: node })), ...after.map((node) => ({ after: node }))];
    }
    const runs: Found[][] = [];
    let [old, now] = [0, 0];
    for (const { oldStart, oldEnd, newStart, newEnd } of replacements(before.map(key), after.map(key))) {
      const gap: Sides = [before.slice(oldStart, oldEnd), after.slice(newStart, newEnd)];
      runs.push(inOrder([before.slice(old, oldStart), after.slice(now, newStart)]));
      runs.push(this.wrapper(gap) ?? this.anchor(gap, looser));
      [old, now] = [oldEnd, newEnd];
    }
    return [...runs.flat(), ...inOrder([before.slice(old), after.slice(now)])];
  }
}

/** All pairs, parents first. The first is that of the two tops. */
export function alignTrees(before: StyleNode, after: StyleNode): Pair[] {
  const aligner = new Aligner([before, after]);
  const work: [Pair, Sides | undefined][] = [[{ before, after, parent: null, children: [] }, undefined]];
  for (const [pair, wrapped] of work) {
    const sides = pair.before && pair.after && ([pair.before.children, pair.after.children] satisfies Sides);
    for (const { inside, ...found } of wrapped ? inOrder(wrapped) : sides ? aligner.align(sides) : []) {
      const child = { ...found, parent: pair, children: [] };
      pair.children.push(child);
      work.push([child, inside]);
    }
  }
  return work.map(([pair]) => pair);
}
