/** The differences between two trees as their goldens hold them, and a tree with some of them applied. */
import { digest } from '../base/digest.js';
import { type Pair, alignTrees } from './align.js';
import { PROPERTIES } from './properties.js';
import type { Style } from './reading.js';
import { familyOf } from './shorthands.js';
import {
  HIDDEN,
  type StyleNode,
  type StyleTree,
  appendNode,
  createTop,
  isHidden,
  isHiddenStyle,
  nodeKey,
  nodesFrom,
  styleKey,
} from './tree.js';

export interface StyleEdit {
  /** `shown` is an element that is displayed on one side only, and `kind` one that has other defaults now. */
  type: 'property' | 'shown' | 'kind' | 'added' | 'removed';
  pair: Pair;
  /** 0 for the page at rest. */
  state: number;
  /** The property, or `display` for `shown`. */
  name: string;
  /** Equal for edits that are accepted together. The two goldens alone decide it. */
  signature: string;
}

/** Stands for the change of viewport, colour scheme, media or states. */
export const SETTINGS_SIGNATURE: string = 'settings';

function signatureOf(...parts: unknown[]): string {
  return digest(JSON.stringify(parts), 8);
}

/** The states that both sides have. */
export function sharedStates(before: StyleTree, after: StyleTree): number {
  const [old, now] = [before.settings.states ?? [], after.settings.states ?? []];
  return old.join() === now.join() ? old.length + 1 : 1;
}

function editsInState(pair: Pair, state: number): StyleEdit[] {
  const [old, now] = [pair.before!.styles[state]!, pair.after!.styles[state]!];
  const identity = [pair.after!.kind, state, styleKey(old), styleKey(now)];
  if (identity[2] === identity[3]) return [];
  if (isHiddenStyle(old) || isHiddenStyle(now)) {
    return [{ type: 'shown', pair, state, name: 'display', signature: signatureOf(identity) }];
  }
  const names = PROPERTIES.filter((name) => old[name] !== now[name]);
  return names.map((name) => ({
    type: 'property',
    pair,
    state,
    name,
    signature: signatureOf(identity, familyOf(name)),
  }));
}

function editsOf(pair: Pair, states: number): StyleEdit[] {
  const { before, after, parent, isWrapper } = pair;
  if (!parent) return [];
  if (!before || !after) {
    const node = (before ?? after)!;
    const type = before ? 'removed' : 'added';
    const content = isWrapper ? nodeKey(node) : nodesFrom(node).map(nodeKey);
    const signature = signatureOf(type, nodeKey((parent.after ?? parent.before)!), content);
    return isHidden(node) ? [] : [{ type, pair, state: 0, name: '', signature }];
  }
  const edits = Array.from({ length: states }, (_, state) => editsInState(pair, state)).flat();
  if (before.kind === after.kind || (isHidden(before) && isHidden(after))) return edits;
  return [{ type: 'kind', pair, state: 0, name: '', signature: signatureOf(before.kind, after.kind) }, ...edits];
}

/** Parents' edits come first. */
export function editsBetween(before: StyleTree, after: StyleTree): { pairs: Pair[]; edits: StyleEdit[] } {
  const pairs = alignTrees(before.top, after.top);
  const states = sharedStates(before, after);
  return { pairs, edits: pairs.flatMap((pair) => editsOf(pair, states)) };
}

function editedStyle(old: Style, now: Style, edits: StyleEdit[]): Style {
  if (edits.some(({ type }) => type === 'shown')) return isHiddenStyle(now) ? HIDDEN : now;
  const style = { ...old };
  for (const { name } of edits) {
    if (name in now) style[name] = now[name]!;
    else delete style[name];
  }
  return style;
}

function copyBelow(from: StyleNode, to: StyleNode): void {
  const work = [[from, to] as const];
  for (const [source, copy] of work) for (const child of source.children) work.push([child, appendNode(copy, child)]);
}

/** `before`, with the edits that have these signatures. Both trees must have the same states. */
export function applyEdits(before: StyleTree, after: StyleTree, signatures: Set<string>): StyleTree {
  const { pairs, edits } = editsBetween(before, after);
  const chosen = new Map<Pair, StyleEdit[]>();
  for (const edit of edits) {
    if (signatures.has(edit.signature)) chosen.set(edit.pair, [...(chosen.get(edit.pair) ?? []), edit]);
  }
  const top = createTop();
  const stack = pairs[0]!.children.map((pair) => [pair, top] as const).reverse();
  while (stack.length > 0) {
    const [pair, parent] = stack.pop()!;
    const own = chosen.get(pair) ?? [];
    let node = parent;
    if (pair.before && pair.after) {
      const { kind } = own.some(({ type }) => type === 'kind') ? pair.after : pair.before;
      const styles = pair.before.styles.map((old, state) =>
        editedStyle(
          old,
          pair.after!.styles[state]!,
          own.filter((edit) => edit.state === state && edit.type !== 'kind'),
        ),
      );
      node = appendNode(parent, { kind, label: pair.before.label, styles });
    } else {
      const stays = own.length > 0 ? pair.after : pair.before;
      if (stays) node = appendNode(parent, stays);
      if (stays && !pair.isWrapper) copyBelow(stays, node);
    }
    for (const child of pair.children.toReversed()) stack.push([child, node]);
  }
  const { viewport, colorScheme, media } = signatures.has(SETTINGS_SIGNATURE) ? after.settings : before.settings;
  return { settings: { ...after.settings, viewport, colorScheme, media }, top };
}
