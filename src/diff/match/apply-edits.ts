/** Builds the page that lies between two others: the old one with some of the edits made. */
import { groupBy } from '../../base/group-by.js';
import { inCanonicalOrder } from '../../page/masks/attribute-order.js';
import { flowOf } from '../../page/tree/elements.js';
import { type Attribute, type Element, type Node, copyElement } from '../../page/tree/tree.js';
import { recollapse } from '../../page/tree/whitespace.js';
import type { Edit } from './change.js';
import type { TreeMatch } from './match-trees.js';
import { type Side, type Token, isSpace, mergeTokens } from './merge-tokens.js';

/** Two versions of one element, and the copy that gets its content from them. */
interface Task {
  before: Element;
  after: Element;
  merged: Element;
  /** The side of a neighbour that came, went or moved, which decides whether a space at the edge shows. */
  edge?: Side;
}

/** The sides that are taken for the children that came, went or moved, and the side of each inline neighbour's edge. */
function placements(sides: Record<Side, Token[]>, edge?: Side): { placed: Set<Side>; edges: Map<Node, Side> } {
  const edges = new Map<Node, Side>();
  const placed = new Set<Side>();
  for (const side of ['before', 'after'] as const) {
    const content = sides[side].filter((token) => !isSpace(token));
    const passOn = (token: Token | undefined, to: Side): void => {
      if (token?.node.kind === 'element' && flowOf(token.node) === 'inline') edges.set(token.node, to);
    };
    if (edge) for (const token of [content[0], content.at(-1)]) passOn(token, edge);
    for (const [index, { stands }] of content.entries()) {
      if (stands === undefined) continue;
      const taken = stands === (side === 'after') ? 'after' : 'before';
      placed.add(taken);
      for (const token of [content[index - 1], content[index + 1]]) passOn(token, taken);
    }
  }
  return { placed, edges };
}

class Merger {
  private readonly match: TreeMatch;
  /** For each element that came, went or moved, whether it is to stand where it stands on its own side. */
  private readonly stands = new Map<Element, boolean>();
  private readonly wrappers = new Set<Element>();
  /** For both versions of an element that got another tag, the one to take. */
  private readonly retagged = new Map<Node, Element>();
  private readonly textSides = new Map<Element, Side>();
  private readonly attributes = new Map<Element, Attribute[]>();
  /** The elements with an edit in or below them that is made, and those with one that is not. */
  private readonly holding: Record<Side, Set<Element>> = { after: new Set(), before: new Set() };
  private readonly tasks: Task[] = [];

  constructor(match: TreeMatch, chosen: Set<Edit>) {
    this.match = match;
    for (const edit of match.edits) this.note(edit, chosen.has(edit) ? 'after' : 'before');
    const halves = match.edits.filter(({ tags, values }) => tags && !values);
    for (const both of groupBy(halves, ({ tags }) => tags).values()) {
      const elements = both.map(({ before, after }) => (before ?? after)!);
      const taken = elements.find((element) => this.stands.get(element))!;
      for (const element of elements) {
        this.retagged.set(element, taken);
        this.stands.delete(element);
      }
    }
  }

  merge(before: Element, after: Element): Element {
    const document = this.version(before, after, 'before');
    for (const task of this.tasks) this.fill(task);
    return document;
  }

  private note({ kind, before, after, attribute, values }: Edit, side: Side): void {
    const isOwn = values !== undefined && before !== null && after !== null;
    for (const element of [before, after]) {
      const holders = this.holding[side];
      for (let at = isOwn ? element : element?.parent; at && !holders.has(at); at = at.parent) holders.add(at);
      if (!element || isOwn) continue;
      this.stands.set(element, (element === after) === (side === 'after'));
      if (values) this.wrappers.add(element);
    }
    if (!isOwn) return;
    if (kind !== 'attribute') this.textSides.set(after, side);
    else if (side === 'before') {
      const others = (this.attributes.get(after) ?? after.attributes).filter(({ name }) => name !== attribute);
      this.attributes.set(after, values[0] === null ? others : [...others, { name: attribute!, value: values[0] }]);
    }
  }

  /** One of the two as it is, or a copy to be filled if it has edits of both sorts. */
  private version(before: Element, after: Element, unedited: Side, edge?: Side): Element {
    const holds = (side: Side): boolean =>
      side === edge || this.holding[side].has(before) || this.holding[side].has(after);
    if (!holds('before') && !holds('after')) return unedited === 'before' ? before : after;
    if (!holds('after')) return before;
    if (!holds('before')) return after;
    const merged = copyElement(after, inCanonicalOrder(this.attributes.get(after) ?? after.attributes));
    this.tasks.push({ before, after, merged, edge });
    return merged;
  }

  /** The content of an element as words, spaces and children. A wrapper that came or went gives its two tags. */
  private tokens(parent: Element): Token[] {
    return parent.children.flatMap((node): Token[] => {
      if (node.kind === 'text')
        return (node.value.match(/ +|[^ ]+/g) ?? []).map((value) => ({ node: { ...node, value } }));
      if (node.kind !== 'element') return [{ node }];
      const stands = this.stands.get(node);
      if (!this.wrappers.has(node)) return [{ node, stands }];
      return [{ node, stands, tag: 'start' }, ...this.tokens(node), { node, stands, tag: 'end' }];
    });
  }

  private fill({ before, after, merged, edge }: Task): void {
    const sides = { before: this.tokens(before), after: this.tokens(after) };
    const pairs = new Map<Node, [Element, Element]>();
    for (const { node, tag } of sides.after) {
      const old = node.kind === 'element' && !tag ? this.match.counterpart(node) : undefined;
      if (old) pairs.set(old, [old, node as Element]).set(node, [old, node as Element]);
    }
    const { edges, placed } = placements(sides, edge);
    // Where the words are the same, spaces follow the children that came or went.
    const textSide =
      this.textSides.get(after) ?? (placed.has('before') ? 'before' : ([...placed][0] ?? edge ?? 'before'));

    const open: { wrapper?: Node; element: Element }[] = [{ element: merged }];
    for (const { node, tag } of mergeTokens(sides, textSide)) {
      const { children } = open.at(-1)!.element;
      if (tag === 'end') {
        const depth = open.findIndex(({ wrapper }) => wrapper === node);
        if (depth > 0) open.length = depth;
      } else if (tag === 'start') {
        const element = copyElement(node as Element);
        children.push(element);
        open.push({ wrapper: node, element });
      } else {
        const pair = pairs.get(node);
        children.push(
          pair
            ? this.version(...pair, textSide, edges.get(pair[1]) ?? edges.get(pair[0]))
            : (this.retagged.get(node) ?? node),
        );
      }
    }
  }
}

/** The old document with the chosen edits made, and no other. `match` is that of the two documents. */
export function applyEdits([before, after]: [Element, Element], match: TreeMatch, chosen: Set<Edit>): Element {
  return recollapse(new Merger(match, chosen).merge(before, after));
}
