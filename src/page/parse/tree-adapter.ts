import { type Token, type TreeAdapter, type TreeAdapterTypeMap, html } from 'parse5';
import { doctypeText } from './doctype.js';
import { intern } from '../tree/tag-traits.js';
import {
  type Attribute,
  DOCUMENT,
  type Element,
  type Leaf,
  type Node,
  append,
  appendLeaf,
  attributeOf,
  createElement,
  isElement,
} from '../tree/tree.js';

export type LeanTree = TreeAdapterTypeMap<Node, Element, Node, Element, Element, Element, Leaf, Leaf, Element, Leaf>;

const NAMESPACE_URIS = { html: html.NS.HTML, svg: html.NS.SVG, math: html.NS.MATHML, xml: html.NS.XML };
const quirks = new WeakMap<Element, html.DOCUMENT_MODE>();

function withPrefix({ prefix, name, value }: Token.Attribute): Attribute {
  return { name: prefix ? intern(`${prefix}:${name}`) : name, value };
}

function insertBefore(parent: Element, node: Node, reference: Node): void {
  node.parent = parent;
  parent.children.splice(parent.children.lastIndexOf(reference), 0, node);
}

/** Lets parse5 build our tree directly. A template holds its content as children. */
export const treeAdapter: TreeAdapter<LeanTree> = {
  createDocument: () => createElement(DOCUMENT),
  createDocumentFragment: () => createElement(DOCUMENT),
  createElement: (name, uri, attributes) =>
    uri === html.NS.HTML
      ? createElement(name, attributes)
      : createElement(name, attributes.map(withPrefix), uri === html.NS.SVG ? 'svg' : 'math'),
  createCommentNode: (value) => ({ kind: 'comment', value, parent: null }),
  createTextNode: (value) => ({ kind: 'text', value, parent: null }),
  appendChild: append,
  insertBefore,
  insertText: (parent, text) => appendLeaf(parent, 'text', text),
  insertTextBefore(parent, value, reference) {
    const previous = parent.children[parent.children.lastIndexOf(reference) - 1];
    if (previous?.kind === 'text') previous.value += value;
    else insertBefore(parent, { kind: 'text', value, parent }, reference);
  },
  detachNode(node) {
    node.parent?.children.splice(node.parent.children.lastIndexOf(node), 1);
    node.parent = null;
  },
  adoptAttributes(element, attributes) {
    element.attributes = element.attributes.concat(
      attributes.filter(({ name }) => attributeOf(element, name) === undefined),
    );
  },
  setTemplateContent() {},
  getTemplateContent: (template) => template,
  setDocumentType: (document, name, publicId, systemId) =>
    appendLeaf(document, 'doctype', doctypeText(name, publicId, systemId)),
  setDocumentMode: (document, mode) => quirks.set(document, mode),
  getDocumentMode: (document) => quirks.get(document) ?? html.DOCUMENT_MODE.NO_QUIRKS,
  getFirstChild: (parent) => parent.children[0] ?? null,
  getChildNodes: (parent) => parent.children,
  getParentNode: (node) => node.parent,
  getAttrList: (element) => element.attributes,
  getTagName: (element) => element.name,
  getNamespaceURI: (element) => NAMESPACE_URIS[element.namespace],
  getTextNodeContent: (leaf) => leaf.value,
  getCommentNodeContent: (leaf) => leaf.value,
  getDocumentTypeNodeName: (leaf) => leaf.value,
  getDocumentTypeNodePublicId: () => '',
  getDocumentTypeNodeSystemId: () => '',
  isElementNode: isElement,
  isTextNode: (node): node is Leaf => node.kind === 'text',
  isCommentNode: (node): node is Leaf => node.kind === 'comment',
  isDocumentTypeNode: (node): node is Leaf => node.kind === 'doctype',
  getNodeSourceCodeLocation: () => null,
  setNodeSourceCodeLocation() {},
  updateNodeSourceCodeLocation() {},
};
