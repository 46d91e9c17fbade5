/** The lean tree that every stage shares. Nothing here recurses: pages may nest thousands of levels deep. */
import { type Namespace, type TagTraits, traitsOf } from './tag-traits.js';

export interface Attribute {
  readonly name: string;
  readonly value: string;
}

/** An element, or the document itself under the name `#document`. */
export interface Element {
  readonly kind: 'element';
  readonly name: string;
  readonly namespace: Namespace;
  /** Shared by all elements of its name: replace it, never change it. */
  traits: TagTraits;
  /** Other elements of the page, and copies, may share it: replace the list, never change it. */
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
  return elementOf(traitsOf(name, namespace), attributes, namespace);
}

export function elementOf(traits: TagTraits, attributes: Attribute[], namespace: Namespace = 'html'): Element {
  return {
    kind: 'element',
    name: traits.name,
    namespace,
    traits,
    attributes,
    children: [],
    parent: null,
    origin: null,
  };
}

/** A childless copy that remembers its origin. */
export function copyElement(origin: Element, attributes: Attribute[] = origin.attributes): Element {
  const { name, namespace, traits } = origin;
  return {
    kind: 'element',
    name,
    namespace,
    traits,
    attributes,
    children: [],
    parent: null,
    origin,
  };
}

/** The element as it was parsed, however many copies lie between. */
export function sourceOf(element: Element): Element {
  let source = element;
  while (source.origin) source = source.origin;
  return source;
}

export function append<T extends Node>(parent: Element, node: T): T {
  node.parent = parent;
  // Most elements have few children, and a push on a full list would reserve room for seventeen more.
  const { children } = parent;
  if (children.length === 0) parent.children = [node];
  else if (children.length === 1) parent.children = [children[0]!, node];
  else if (children.length === 2) parent.children = [children[0]!, children[1]!, node];
  else children.push(node);
  return node;
}

/** Appends a leaf. Text joins the text before it. */
export function appendLeaf(parent: Element, kind: Leaf['kind'], value: string): void {
  const { children } = parent;
  const last = children.length > 0 ? children[children.length - 1] : undefined;
  if (kind === 'text' && last?.kind === 'text') last.value += value;
  else append(parent, { kind, value, parent });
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

export function sameAttributes(a: Attribute[], b: Attribute[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) {
    if (a[index]!.name !== b[index]!.name || a[index]!.value !== b[index]!.value) return false;
  }
  return true;
}

/** The attribute with this value: itself, if it has it already. */
export function withValue(attribute: Attribute, value: string): Attribute {
  return value === attribute.value ? attribute : { name: attribute.name, value };
}

/** A list with each attribute changed: the same list, if none is. */
export function mapAttributes(
  attributes: Attribute[],
  change: (attribute: Attribute, element: Element) => Attribute,
  element: Element,
): Attribute[] {
  let changed = attributes;
  for (let index = 0; index < attributes.length; index++) {
    const attribute = change(attributes[index]!, element);
    if (attribute === attributes[index]) continue;
    if (changed === attributes) changed = attributes.slice();
    changed[index] = attribute;
  }
  return changed;
}

/** The names in the value of a `class` attribute. */
export function classNames(value: string): string[] {
  const list = /[\t\n\f\r]/.test(value) ? value.replace(/[\t\n\f\r]/g, ' ') : value;
  const names: string[] = [];
  for (let start = 0; start < list.length;) {
    const space = list.indexOf(' ', start);
    const end = space < 0 ? list.length : space;
    if (end > start) names.push(list.slice(start, end));
    start = end + 1;
  }
  return names;
}

export function classesOf(element: Element): string[] {
  return classNames(attributeOf(element, 'class') ?? '');
}

/** The element itself or its nearest ancestor that passes the test. */
export function closest(element: Element | null, test: (element: Element) => boolean): Element | null {
  let current = element;
  while (current && !test(current)) current = current.parent;
  return current;
}

/** Steps through what is below an element in document order. A hot loop uses it directly, and spares the callbacks. */
export class Cursor {
  /** The element whose children are being stepped through. */
  parent: Element;
  private position = 0;
  private readonly parents: Element[] = [];
  private readonly positions: number[] = [];

  constructor(root: Element) {
    this.parent = root;
  }

  /** The next child, or null when the parent has no more. */
  next(): Node | null {
    const { children } = this.parent;
    return this.position < children.length ? children[this.position++]! : null;
  }

  enter(element: Element): void {
    this.parents.push(this.parent);
    this.positions.push(this.position);
    this.parent = element;
    this.position = 0;
  }

  /** Goes back up, and answers the element that was left. Null at the root. */
  leave(): Element | null {
    const left = this.parent;
    if (this.parents.length === 0) return null;
    this.parent = this.parents.pop()!;
    this.position = this.positions.pop()!;
    return left;
  }
}

/** Visits what is below `root` in document order. `enter` may answer 'skip' (no children, no `leave`) or 'stop'. */
export function walk(
  root: Element,
  enter: (node: Node) => 'skip' | 'stop' | void,
  leave?: (element: Element) => void,
): void {
  const cursor = new Cursor(root);
  while (true) {
    const node = cursor.next();
    if (node) {
      const order = enter(node);
      if (order === 'stop') return;
      if (order !== 'skip' && node.kind === 'element') cursor.enter(node);
      continue;
    }
    const left = cursor.leave();
    if (!left) return;
    leave?.(left);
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
