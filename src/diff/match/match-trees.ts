import { groupBy } from '../../base/group-by.js';
import { startTag } from '../../page/print/tags.js';
import { whiteSpaceOf } from '../../page/tree/elements.js';
import { positionOf } from '../../page/tree/position.js';
import { type Element, type Node, childElements, isElement } from '../../page/tree/tree.js';
import { Alignment } from './alignment.js';
import { longestIncreasingSubsequence } from './anchors.js';
import { AttributesOnly } from './attributes-only.js';
import type { Edit } from './change.js';
import { type Pair, attributeEdits, editsBetween, textEdits } from './own-edits.js';
import { movesSpace } from './own-text.js';
import { markRetagged } from './retagged.js';
import { Similarity } from './similarity.js';
import { keptPlaces, cellsKeptColumns } from './fixed-places.js';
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

export interface MatchOptions {
  /** Texts that trade places count as edits. */
  textStays?: boolean;
  /** No counterpart will be asked for, which spares much memory. */
  editsOnly?: boolean;
}

interface AlignedChildren {
  /** The children of both sides, with wrappers replaced by their content. */
  nodes: [Node[], Node[]];
  alignment: Alignment;
  /** The wrappers that came or went. */
  wrapperEdits: Edit[];
}

/** Flags the most children that kept their order. When two rows swap, they moved, and not the one between them. */
function unmoved(partners: Int32Array): Uint8Array {
  const flags = new Uint8Array(partners.length);
  let inPlace = 0;
  for (let index = 0; index < partners.length; index++) {
    if (partners[index] !== index) continue;
    flags[index] = 1;
    inPlace++;
  }
  const inOrder = inPlace < partners.length ? longestIncreasingSubsequence(partners) : [];
  if (inOrder.length > inPlace) {
    flags.fill(0);
    for (const index of inOrder) flags[index] = 1;
  }
  return flags;
}

/** Replaces each wrapper with its content. */
function unwrap(nodes: Node[], wrappers: Element[]): Node[] {
  const set = new Set<Node>(wrappers);
  if (set.size === 0) return nodes;
  return nodes.flatMap((node) => (set.has(node) ? (node as Element).children : node));
}

const isEdit = (step: Edit | Pair): step is Edit => 'kind' in step;

/** For each child with no partner, how many children with one stand before it. */
function gapsIn(alignment: Alignment): Map<Element, number> {
  const unpaired = alignment.unpaired();
  const sides = ['before', 'after'] as const;
  return new Map(sides.flatMap((side) => unpaired[side].map((index, rank) => [alignment[side][index]!, index - rank])));
}

class TreeMatcher {
  readonly similarity: Similarity = new Similarity();
  readonly alignments: Alignment[] = [];
  readonly attributesOnly: AttributesOnly = new AttributesOnly();
  private readonly textStays: boolean;
  private readonly editsOnly: boolean;

  constructor({ textStays = false, editsOnly = false }: MatchOptions) {
    this.textStays = textStays;
    this.editsOnly = editsOnly;
  }

  /** What differs in one pair: edits, and the pairs of children to look into. */
  expand(pair: Pair): (Edit | Pair)[] {
    const edits = pair.after.parent && this.attributesOnly.editsOf(pair.before, pair.after);
    if (edits) return edits;
    const { nodes, alignment, wrapperEdits } = this.align(pair);
    const { before, after, partners, equal } = alignment;
    const stayed = unmoved(partners);
    const removed = alignment.unpaired().before;
    const childrenChanged = wrapperEdits.length + removed.length > 0 || stayed.includes(0);
    const childrenExplainSpaces =
      childrenChanged || after.some((child, index) => !equal[index] && movesSpace(before[partners[index]!], child));
    const text = textEdits(pair, nodes, childrenExplainSpaces);
    if (text.length === 0 && childrenExplainSpaces && wrapperEdits.length === 0)
      text.push(...editsBetween(pair, nodes, alignment));
    const besideEdit = childrenChanged || text.length > 0;
    const steps: (Edit | Pair)[] = [...attributeEdits(pair), ...wrapperEdits, ...text];

    let nextRemoved = 0;
    const addRemovalsUpTo = (limit: number): void => {
      while (nextRemoved < removed.length && removed[nextRemoved]! < limit) {
        steps.push({ kind: 'removed', before: before[removed[nextRemoved]!]!, after: null });
        nextRemoved++;
      }
    };
    for (let index = 0; index < after.length; index++) {
      const child = after[index]!;
      const partner = before[partners[index]!];
      if (!partner) {
        steps.push({ kind: 'added', before: null, after: child });
        continue;
      }
      if (stayed[index]) addRemovalsUpTo(partners[index]!);
      else steps.push({ kind: 'moved', before: partner, after: child });
      if (equal[index] || this.similarity.equal(partner, child)) continue;
      steps.push({ before: partner, after: child, mode: whiteSpaceOf(child, pair.mode), besideEdit });
    }
    addRemovalsUpTo(Infinity);
    if (childrenChanged) markRetagged(steps.filter(isEdit), gapsIn(alignment), this.similarity);
    return steps;
  }

  private align(pair: Pair): AlignedChildren {
    const { similarity } = this;
    let nodes: [Node[], Node[]] = [pair.before.children, pair.after.children];
    const wrapperEdits: Edit[] = [];
    for (let round = 0; ; round++) {
      const elements: [Element[], Element[]] = [nodes[0].filter(isElement), nodes[1].filter(isElement)];
      const inPlace = (middle: number[]): boolean =>
        keptPlaces(nodes, similarity, this.textStays) || cellsKeptColumns(elements, middle, similarity);
      const alignment = new Alignment(elements, similarity, inPlace);
      const unpaired = alignment.unpaired();
      const beforeSide = { nodes: nodes[0], unpaired: unpaired.before.map((index) => alignment.before[index]!) };
      const afterSide = { nodes: nodes[1], unpaired: unpaired.after.map((index) => alignment.after[index]!) };
      const search = round < MAX_UNWRAPS && !similarity.exhausted;
      const removed = search ? findWrappers(beforeSide, afterSide, similarity) : [];
      const added = search ? findWrappers(afterSide, beforeSide, similarity) : [];
      if (removed.length + added.length === 0) {
        alignment.complete();
        if (!this.editsOnly) this.alignments.push(alignment);
        return { nodes, alignment, wrapperEdits };
      }
      for (const before of removed) {
        wrapperEdits.push({ kind: 'removed', before, after: null, values: [startTag(before), null] });
      }
      for (const after of added) {
        wrapperEdits.push({ kind: 'added', before: null, after, values: [null, startTag(after)] });
      }
      nodes = [unwrap(nodes[0], removed), unwrap(nodes[1], added)];
    }
  }

  /** Turns the removal and the addition of an unchanged element into one move, from one parent to another. */
  joinMoves(edits: Edit[]): Edit[] {
    const fingerprint = (element: Element): number => this.similarity.fingerprints.of(element).exact;
    const removed = edits.filter(({ kind, values, tags }) => kind === 'removed' && !values && !tags).reverse();
    const removals = groupBy(removed, ({ before }) => fingerprint(before!));
    const joined = new Set<Edit>();
    const withMoves = edits.map((edit): Edit => {
      if (edit.kind !== 'added' || edit.values || edit.tags) return edit;
      const removal = removals.get(fingerprint(edit.after!))?.pop();
      if (!removal) return edit;
      joined.add(removal);
      return { kind: 'moved', before: removal.before, after: edit.after };
    });
    return withMoves.filter((edit) => !joined.has(edit));
  }
}

/** For each aligned element of the new page, its old self. One that was added has undefined. */
function partnersIn(alignments: Alignment[]): Map<Element, Element | undefined> {
  const found = new Map<Element, Element | undefined>();
  for (const { before, after, partners } of alignments) {
    after.forEach((element, index) => found.set(element, before[partners[index]!]));
  }
  return found;
}

function counterparts({ alignments, similarity, attributesOnly }: TreeMatcher): TreeMatch['counterpart'] {
  let partners: Map<Element, Element | undefined> | undefined;
  return (element) => {
    partners ??= partnersIn(alignments);
    // Subtrees of one shape were never aligned: the same path leads to the same element in both.
    const path: number[] = [];
    let top = element;
    while (!partners.has(top) && top.parent) {
      path.push(positionOf(top).index);
      top = top.parent;
    }
    const partner = partners.get(top);
    if (!partner) return undefined;
    if (path.length > 0 && !attributesOnly.paired.has(top) && !similarity.equal(partner, top)) return undefined;
    return path.reduceRight((parent, index) => childElements(parent)[index]!, partner);
  };
}

/** Explains how one canonical tree became another. */
export function matchTrees(before: Element, after: Element, options: MatchOptions = {}): TreeMatch {
  const matcher = new TreeMatcher(options);
  const edits: Edit[] = [];
  const stack: (Edit | Pair)[] = [{ before, after, mode: 'collapse', besideEdit: false }];
  while (stack.length > 0) {
    const step = stack.pop()!;
    if (isEdit(step)) {
      edits.push(step);
    } else {
      for (const next of matcher.expand(step).reverse()) stack.push(next);
    }
  }
  return { edits: matcher.joinMoves(edits), coarse: matcher.similarity.exhausted, counterpart: counterparts(matcher) };
}
