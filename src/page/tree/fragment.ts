import { DOCUMENT, type Element, type Node, append, childElements, createElement, isElement } from './tree.js';

function isBlank(node: Node): boolean {
  return node.kind === 'comment' || (node.kind === 'text' && !/[^ \t\n\f]/.test(node.value));
}

function belongsInHead(node: Node): boolean {
  return isElement(node) && node.traits.belongsInHead;
}

/** Whether `asDocument` puts this node, and so all that follow it, into a new body. */
function startsBody(node: Node): boolean {
  const isFrame = isElement(node) && /^(?:html|head|body)$/.test(node.name);
  return !isFrame && !isBlank(node) && !belongsInHead(node);
}

/** Puts loose nodes into html, head and body as a browser would, so that every tree has one shape. */
export function asDocument(nodes: Node[]): Element {
  const document = createElement(DOCUMENT);
  const content = nodes.filter((node) => !isBlank(node) && node.kind !== 'doctype');
  const consistsOf = (...names: string[]): boolean =>
    content.length > 0 && content.every((node) => isElement(node) && names.includes(node.name));
  const whole = consistsOf('html');
  for (const node of nodes) if (whole || node.kind === 'doctype') append(document, node);
  if (whole) return document;

  const html = append(document, createElement('html'));
  if (consistsOf('head', 'body')) {
    if (consistsOf('body')) append(html, createElement('head'));
    for (const node of content) append(html, node);
    if (consistsOf('head')) append(html, createElement('body'));
    return document;
  }
  let parent = append(html, createElement('head'));
  const body = append(html, createElement('body'));
  for (const node of nodes) {
    if (node.kind === 'doctype') continue;
    if (!isBlank(node) && !belongsInHead(node)) parent = body;
    append(parent, node);
  }
  return document;
}

/** The content of a document whose html, head and body say nothing that `asDocument` would not put back; else null. */
export function fragmentOf(document: Element): Node[] | null {
  if (document.namespace === 'xml') return null;
  const [html] = document.children;
  if (document.children.length !== 1 || !html || !isElement(html) || html.children.length !== 2) return null;
  const [head, body] = childElements(html);
  if (head?.name !== 'head' || body?.name !== 'body') return null;
  if (html.attributes.length + head.attributes.length + body.attributes.length > 0) return null;
  const [first] = body.children;
  if (first && !startsBody(first)) return null;
  const plainHead = head.children.every((node) => belongsInHead(node) && (node as Element).name !== 'title');
  return plainHead ? head.children.concat(body.children) : null;
}
