/** The lean tree that every stage shares. Nothing here recurses: pages may nest thousands of levels deep. */

export interface Attribute {
  name: string;
  value: string;
}

export type Namespace = 'html' | 'svg' | 'math';

/** An element, or the document itself under the name `#document`. */
export interface Element {
  readonly kind: 'element';
  name: string;
  namespace: Namespace;
  attributes: Attribute[];
  children: Node[];
  parent: Element | null;
  /** The element this one was copied from, when it belongs to a masked or cut tree. */
  origin: Element | null;
}

export interface Leaf {
  readonly kind: 'text' | 'comment' | 'doctype';
  value: string;
  parent: Element | null;
}

export type Node = Element | Leaf;

export const DOCUMENT = '#document';

export function createElement(name: string, attributes: Attribute[] = [], namespace: Namespace = 'html'): Element {
  return { kind: 'element', name, namespace, attributes, children: [], parent: null, origin: null };
}

/** A childless copy that remembers its origin. */
export function copyElement(origin: Element, attributes: Attribute[] = origin.attributes): Element {
  const { name, namespace } = origin;
  return { kind: 'element', name, namespace, attributes, children: [], parent: null, origin };
}

/** The element as it was parsed, however many copies lie between. */
export function sourceOf(element: Element): Element {
  let source = element;
  while (source.origin) source = source.origin;
  return source;
}

export function append<T extends Node>(parent: Element, node: T): T {
  node.parent = parent;
  parent.children.push(node);
  return node;
}

/** Appends a leaf. Text joins the text before it. */
export function appendLeaf(parent: Element, kind: Leaf['kind'], value: string): void {
  const { children } = parent;
  const last = children.length > 0 ? children[children.length - 1] : undefined;
  if (kind === 'text' && last?.kind === 'text') last.value += value;
  else children.push({ kind, value, parent });
}

export function isElement(node: Node): node is Element {
  return node.kind === 'element';
}

export function childElements(parent: Element): Element[] {
  return parent.children.filter(isElement);
}

export function attributeOf(element: Element, name: string): string | undefined {
  for (const attribute of element.attributes) if (attribute.name === name) return attribute.value;
  return undefined;
}

export function classesOf(element: Element): string[] {
  return attributeOf(element, 'class')?.match(/[^ \t\n\f\r]+/g) ?? [];
}

/** The element itself or its nearest ancestor that passes the test. */
export function closest(element: Element | null, test: (element: Element) => boolean): Element | null {
  let current = element;
  while (current && !test(current)) current = current.parent;
  return current;
}

/** Visits what is below `root` in document order. `enter` may answer 'skip' (no children, no `leave`) or 'stop'. */
export function walk(
  root: Element,
  enter: (node: Node) => 'skip' | 'stop' | void,
  leave?: (element: Element) => void,
): void {
  const parents: Element[] = [];
  const positions: number[] = [];
  let parent = root;
  let position = 0;
  for (;;) {
    if (position < parent.children.length) {
      const node = parent.children[position++]!;
      const order = enter(node);
      if (order === 'stop') return;
      if (order === 'skip' || node.kind !== 'element') continue;
      parents.push(parent);
      positions.push(position);
      parent = node;
      position = 0;
    } else if (parents.length > 0) {
      leave?.(parent);
      parent = parents.pop()!;
      position = positions.pop()!;
    } else return;
  }
}

/** The elements below `root` that pass the test, in document order. */
export function findAll(root: Element, test: (element: Element) => boolean = () => true): Element[] {
  const found: Element[] = [];
  walk(root, (node) => {
    if (node.kind === 'element' && test(node)) found.push(node);
  });
  return found;
}

/** All text below `root`, as it stands. */
export function rawText(root: Element): string {
  let text = '';
  walk(root, (node) => {
    if (node.kind === 'text') text += node.value;
  });
  return text;
}
