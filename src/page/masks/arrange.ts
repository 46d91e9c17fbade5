/** One arrangement for children that mean the same in several. */
import { flowOf } from '../tree/elements.js';
import { type Element, type Node, append, attributeOf, createElement, isElement } from '../tree/tree.js';
import { compareText } from './attribute-order.js';

const RESOURCE_HINT = /^(?:preload|modulepreload|prefetch|preconnect|dns-prefetch)$/i;
const META_KEYS = ['http-equiv', 'name', 'property', 'itemprop'];

export function needsArranging({ name, namespace }: Element): boolean {
  return namespace === 'html' && (name === 'head' || name === 'table');
}

function isMeta(node: Node): node is Element {
  return isElement(node) && node.name === 'meta';
}

function isResourceHint(node: Node): node is Element {
  return isElement(node) && node.name === 'link' && RESOURCE_HINT.test(attributeOf(node, 'rel')?.trim() ?? '');
}

/** Tags of one name keep their order: of two `og:image` tags, the first is shown. A charset has no name, and leads. */
function metaKey(meta: Element): string {
  const name = META_KEYS.map((key) => attributeOf(meta, key) ?? '').join('');
  // `og:image:width` belongs to the `og:image` before it.
  return /^(?:og|twitter):(?:image|video|audio|player)/.exec(name)?.[0] ?? name;
}

/** Meta tags go first and resource hints last. A hint that is repeated fetches nothing more. */
function arrangeHead(head: Element): void {
  const metas = head.children.filter(isMeta).sort((a, b) => compareText(metaKey(a), metaKey(b)));
  const hints = new Map(head.children.filter(isResourceHint).map((link) => [JSON.stringify(link.attributes), link]));
  const sortedHints = [...hints.keys()].sort(compareText).map((key) => hints.get(key)!);
  const others = head.children.filter((node) => !isMeta(node) && !isResourceHint(node));
  head.children = [...metas, ...others, ...sortedHints];
}

/** A browser's parser puts rows into a `tbody`, and columns into a `colgroup`. A script and XHTML need not. */
function arrangeTable(table: Element): void {
  const wrapperOf = (node: Node): string | undefined => {
    if (!isElement(node)) return undefined;
    if (node.name === 'tr') return 'tbody';
    return node.name === 'col' ? 'colgroup' : undefined;
  };
  const { children } = table;
  // Only a script can put text there, and a wrapper would change which of its spaces show.
  if (!children.some(wrapperOf) || children.some(({ kind }) => kind === 'text')) return;
  table.children = [];
  let open: Element | undefined;
  for (const node of children) {
    const name = wrapperOf(node);
    if (name && open?.name !== name) open = append(table, createElement(name));
    if (!name && isElement(node) && flowOf(node) !== 'hidden') open = undefined;
    append(open ?? table, node);
  }
}

export function arrange(element: Element): void {
  if (element.name === 'head') arrangeHead(element);
  else arrangeTable(element);
}
