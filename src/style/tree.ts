/** A page as a style golden knows it. No walk over it recurses. */
import type { Element } from '../page/tree/tree.js';
import type { Conditions, Defaults, State, Style } from './reading.js';

/** What the first line of a golden says. */
export interface StyleSettings extends Conditions {
  states?: State[];
  /** One element was read, and not the page. */
  element?: boolean;
  root?: string;
  mask?: string[];
  builtInMasks?: boolean;
}

/** An element or a pseudo-element. */
export interface StyleNode {
  /** Such as `p`, `a[href]` or `::before`. */
  kind: string;
  /** What a golden calls its style, such as `.card`. No verdict depends on it. */
  label: string;
  /** What is its own: at rest, and then in each state. */
  styles: Style[];
  parent: StyleNode | null;
  children: StyleNode[];
  /** On a page that was read, its element and the index of that in the reading. */
  source?: { element: Element; index: number };
}

export interface StyleTree {
  settings: StyleSettings;
  /** It stands above the outermost elements, and has no style. */
  top: StyleNode;
  /** By kind. A golden does not hold them. */
  defaults?: Map<string, Defaults>;
}

export const HIDDEN: Style = { display: 'none' };

export function createTop(): StyleNode {
  return { kind: '', label: '', styles: [], parent: null, children: [] };
}

export function appendNode(parent: StyleNode, node: Omit<StyleNode, 'parent' | 'children'>): StyleNode {
  const child = { ...node, parent, children: [] };
  parent.children.push(child);
  return child;
}

export function isHiddenStyle(style: Style | undefined): boolean {
  return style?.display === 'none';
}

/** Displayed in no state. A golden lists it only to tell `display: none` from an element that is gone. */
export function isHidden({ styles }: StyleNode): boolean {
  return styles.length > 0 && styles.every(isHiddenStyle);
}

export function isPseudoElement({ kind }: StyleNode): boolean {
  return kind.startsWith('::');
}

export function tagOf({ kind }: StyleNode): string {
  return kind.replace(/\[.*|:disabled$/, '');
}

/** A node and all below it, parents first. */
export function nodesFrom(top: StyleNode): StyleNode[] {
  const nodes = [top];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes;
}

/** Visits the nodes below `top` in the order of the page. `visit` answers those to go on with. */
export function walkNodes(top: StyleNode, visit: (node: StyleNode, depth: number) => StyleNode[]): void {
  const stack = top.children.map((node): [StyleNode, number] => [node, 0]).reverse();
  while (stack.length > 0) {
    const [node, depth] = stack.pop()!;
    for (const next of visit(node, depth).toReversed()) stack.push([next, depth + 1]);
  }
}

const keys = new WeakMap<Style, string>();

/** Equal for equal styles. */
export function styleKey(style: Style): string {
  if (!keys.has(style)) keys.set(style, JSON.stringify(Object.entries(style).sort(([a], [b]) => (a < b ? -1 : 1))));
  return keys.get(style)!;
}

/** A number for each subtree, equal where `describe` says the same of all its nodes. It answers null to skip one. */
export function subtreeIds(tops: StyleNode[], describe: (node: StyleNode) => string | null): Map<StyleNode, number> {
  const known = new Map<string, number>();
  const ids = new Map<StyleNode, number>();
  for (const node of tops.flatMap(nodesFrom).reverse()) {
    const own = describe(node);
    if (own === null) continue;
    const text = `${node.children.flatMap((child) => ids.get(child) ?? []).join()} ${own}`;
    if (!known.has(text)) known.set(text, known.size);
    ids.set(node, known.get(text)!);
  }
  return ids;
}

export function nodeKey({ kind, styles }: StyleNode): string {
  return `${kind} ${styles.map(styleKey).join()}`;
}

/** What the verdict rests on: no label, and nothing that is not displayed. */
export function canonicalText({ settings, top }: StyleTree): string {
  const { viewport, colorScheme, media, states = [] } = settings;
  const lines = [JSON.stringify([viewport, colorScheme, media, states])];
  walkNodes(top, (node, depth) => {
    if (isHidden(node)) return [];
    lines.push(`${depth} ${nodeKey(node)}`);
    return node.children;
  });
  return lines.join('\n');
}
