import { type WhiteSpace, whiteSpaceOf } from '../../page/tree/elements.js';
import { positionOf } from '../../page/tree/position.js';
import { startTag } from '../../page/print/tags.js';
import { DOCUMENT, type Element, type Node, childElements, isElement } from '../../page/tree/tree.js';
import { Alignment } from './alignment.js';
import type { Edit } from './change.js';
import { groupBy } from '../../base/group-by.js';
import { longestIncreasingRun } from './increasing-run.js';
import { movesSpace, outlines, ownText, sameLayout } from './own-text.js';
import { Similarity } from './similarity.js';
import { areSlots, cellsKeptColumns } from './slots.js';
import { findWrappers } from './wrappers.js';

/** How many nested wrappers are seen through. */
const MAX_UNWRAPS = 6;

export interface TreeMatch {
  /** In the order of the page. */
  edits: Edit[];
  /** True when the work budget ran out, and the rest was paired by position. */
  coarse: boolean;
  /** The old self of an element of the new page. */
  counterpart(after: Element): Element | undefined;
}

interface Pair {
  before: Element;
  after: Element;
  mode: WhiteSpace;
  /** The parent's own edits explain a space gained or lost at this element's edge. */
  besideEdit: boolean;
}

function attributeEdits({ before, after }: Pair): Edit[] {
  if (before.attributes.length + after.attributes.length === 0) return [];
  const valuesOf = ({ attributes }: Element): Map<string, string> =>
    new Map(attributes.map(({ name, value }) => [name, value]));
  const [olds, news] = [valuesOf(before), valuesOf(after)];
  return [...new Set([...news.keys(), ...olds.keys()])].flatMap((attribute): Edit[] => {
    const [old = null, now = null] = [olds.get(attribute), news.get(attribute)];
    return old === now ? [] : [{ kind: 'attribute', before, after, attribute, values: [old, now] }];
  });
}

function textEdit(pair: Pair, nodes: [Node[], Node[]], childrenChanged: boolean): Edit[] {
  const { before, after, mode } = pair;
  const values: [string, string] = [ownText(nodes[0], mode), ownText(nodes[1], mode)];
  if (before.name === DOCUMENT && values[0] !== values[1]) {
    const kind = values[0] === '' ? 'added' : values[1] === '' ? 'removed' : 'text';
    return [{ kind, before, after, values: [values[0] || null, values[1] || null] }];
  }
  const spacesOnly = mode === 'collapse' && values[0].replaceAll(' ', '') === values[1].replaceAll(' ', '');
  if (values[0] !== values[1] && !spacesOnly) return [{ kind: 'text', before, after, values }];
  if (childrenChanged || sameLayout(...nodes)) return [];
  const shown = outlines(...nodes);
  return pair.besideEdit && shown[0].trim() === shown[1].trim() ? [] : [{ kind: 'text', before, after, values: shown }];
}

/** Flags the longest run that kept its order. When two rows swap, it is they that moved, not the one between them. */
function unmoved(partners: Int32Array): Uint8Array {
  const flags = new Uint8Array(partners.length);
  let inPlace = 0;
  for (let index = 0; index < partners.length; index++) inPlace += flags[index] = Number(partners[index] === index);
  const run = inPlace < partners.length ? longestIncreasingRun(partners) : [];
  if (run.length > inPlace) {
    flags.fill(0);
    for (const index of run) flags[index] = 1;
  }
  return flags;
}

/** Replaces each wrapper with its content. */
function unwrap(nodes: Node[], wrappers: Element[]): Node[] {
  const set = new Set<Node>(wrappers);
  return set.size === 0 ? nodes : nodes.flatMap((node) => (set.has(node) ? (node as Element).children : node));
}

class TreeMatcher {
  readonly similarity: Similarity = new Similarity();
  readonly alignments: Alignment[] = [];
  private readonly textStays: boolean;

  constructor(textStays: boolean) {
    this.textStays = textStays;
  }

  /** What differs in one pair: edits, and the pairs of children to look into. */
  expand(pair: Pair): (Edit | Pair)[] {
    const { nodes, alignment, shells } = this.align(pair);
    const { before, after, partners, equal } = alignment;
    const stayed = unmoved(partners);
    const [gone] = alignment.unpaired();
    const childrenChanged = shells.length + gone.length > 0 || stayed.includes(0);
    const text = textEdit(
      pair,
      nodes,
      childrenChanged || after.some((now, index) => !equal[index] && movesSpace(before[partners[index]!], now)),
    );
    const steps: (Edit | Pair)[] = [...attributeEdits(pair), ...shells, ...text];

    let nextGone = 0;
    const removeUpTo = (limit: number): void => {
      while (gone[nextGone]! < limit) steps.push({ kind: 'removed', before: before[gone[nextGone++]!]!, after: null });
    };
    after.forEach((now, index) => {
      const old = before[partners[index]!];
      if (!old) return void steps.push({ kind: 'added', before: null, after: now });
      if (stayed[index]) removeUpTo(partners[index]!);
      else steps.push({ kind: 'moved', before: old, after: now });
      if (equal[index] || this.similarity.equal(old, now)) return;
      steps.push({
        before: old,
        after: now,
        mode: whiteSpaceOf(now, pair.mode),
        besideEdit: childrenChanged || text.length > 0,
      });
    });
    removeUpTo(Infinity);
    return steps;
  }

  private align(pair: Pair): { nodes: [Node[], Node[]]; alignment: Alignment; shells: Edit[] } {
    let nodes: [Node[], Node[]] = [pair.before.children, pair.after.children];
    const shells: Edit[] = [];
    for (let round = 0; ; round++) {
      const elements: [Element[], Element[]] = [nodes[0].filter(isElement), nodes[1].filter(isElement)];
      const inPlace = (middle: number[]): boolean =>
        areSlots(nodes, this.similarity, this.textStays) || cellsKeptColumns(elements, middle, this.similarity);
      const alignment = new Alignment(...elements, this.similarity, inPlace);
      const [olds, news] = alignment.unpaired();
      const old = { nodes: nodes[0], unpaired: olds.map((index) => alignment.before[index]!) };
      const now = { nodes: nodes[1], unpaired: news.map((index) => alignment.after[index]!) };
      const search = round < MAX_UNWRAPS && !this.similarity.exhausted;
      const removed = search ? findWrappers(old, now, this.similarity) : [];
      const added = search ? findWrappers(now, old, this.similarity) : [];
      if (removed.length + added.length === 0) {
        alignment.complete();
        this.alignments.push(alignment);
        return { nodes, alignment, shells };
      }
      for (const before of removed)
        shells.push({ kind: 'removed', before, after: null, values: [startTag(before), null] });
      for (const after of added) shells.push({ kind: 'added', before: null, after, values: [null, startTag(after)] });
      nodes = [unwrap(nodes[0], removed), unwrap(nodes[1], added)];
    }
  }

  /** An element that left one parent and came to another, unchanged, moved. */
  joinMoves(edits: Edit[]): Edit[] {
    const print = (element: Element): number => this.similarity.prints.of(element).exact;
    const removed = edits.filter(({ kind, values }) => kind === 'removed' && !values).reverse();
    const removals = groupBy(removed, ({ before }) => print(before!));
    const joined = new Set<Edit>();
    const withMoves = edits.map((edit): Edit => {
      const removal = edit.kind === 'added' && !edit.values ? removals.get(print(edit.after!))?.pop() : undefined;
      if (!removal) return edit;
      joined.add(removal);
      return { kind: 'moved', before: removal.before, after: edit.after };
    });
    return withMoves.filter((edit) => !joined.has(edit));
  }
}

function counterparts({ alignments, similarity }: TreeMatcher): TreeMatch['counterpart'] {
  const olds = new Map<Element, Element | undefined>();
  return (element) => {
    if (olds.size === 0) {
      for (const { before, after, partners } of alignments)
        after.forEach((now, index) => olds.set(now, before[partners[index]!]));
    }
    // Equal subtrees were never opened: the same path leads to the same element in both.
    const path: number[] = [];
    let top = element;
    for (; !olds.has(top) && top.parent; top = top.parent) path.push(positionOf(top).index);
    const old = olds.get(top);
    if (!old || (path.length > 0 && !similarity.equal(old, top))) return undefined;
    return path.reduceRight((parent, index) => childElements(parent)[index]!, old);
  };
}

/** Explains how one canonical tree became another. With `textStays`, texts that trade places count as edits. */
export function matchTrees(before: Element, after: Element, { textStays = false } = {}): TreeMatch {
  const matcher = new TreeMatcher(textStays);
  const edits: Edit[] = [];
  const stack: (Edit | Pair)[] = [{ before, after, mode: 'collapse', besideEdit: false }];
  for (let step = stack.pop(); step; step = stack.pop()) {
    if ('kind' in step) edits.push(step);
    else for (const next of matcher.expand(step).reverse()) stack.push(next);
  }
  return { edits: matcher.joinMoves(edits), coarse: matcher.similarity.exhausted, counterpart: counterparts(matcher) };
}
