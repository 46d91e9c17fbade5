/** React streams a page in pieces, and sends calls that move each into its place. This does what those calls would. */
import { type Element, type Node, attributeOf, closest, findAll, rawText } from '../tree/tree.js';

/** `$RC` and `$RR` fill a Suspense boundary, and `$RS` a placeholder inside one. The ids are their first arguments. */
const CALL = /\$R([CRS])\("([^"\\]+)",\s*"([^"\\]+)"/g;
const OPENS_BOUNDARY = /^(?:\$[?!~]?|&)$/;
const CLOSES_BOUNDARY = /^\/[$&]$/;

interface Move {
  segment: string;
  target: string;
  /** The target opens a boundary, whose fallback goes too. */
  replacesFallback: boolean;
}

export function mayBeStreamed(markup: string): boolean {
  return /<!--\$[?~]-->/.test(markup);
}

/** Under a strict content security policy, the calls come as the attributes of templates. */
function movesOfTemplate(template: Element): Move[] {
  const segment = attributeOf(template, 'data-sid');
  const boundary = attributeOf(template, 'data-bid');
  const target = boundary ?? attributeOf(template, 'data-pid');
  return segment && target ? [{ segment, target, replacesFallback: boundary !== undefined }] : [];
}

function movesOf(element: Element): Move[] {
  if (element.name === 'template') return movesOfTemplate(element);
  if (element.name !== 'script') return [];
  return Array.from(rawText(element).matchAll(CALL), ([, call, first, second]) =>
    call === 'S'
      ? { segment: first!, target: second!, replacesFallback: false }
      : { segment: second!, target: first!, replacesFallback: true },
  );
}

function detach(element: Element): void {
  const parent = element.parent!;
  parent.children = parent.children.filter((node) => node !== element);
  element.parent = null;
}

/** Rows come in a hidden table, of which the segment is only the body or a row. */
function containerOf(segment: Element): Element {
  if (!/^(?:tbody|tr|colgroup)$/.test(segment.name)) return segment;
  const table = closest(segment, ({ name }) => name === 'table');
  return table && attributeOf(table, 'hidden') !== undefined ? table : segment;
}

/** The index of the comment that closes the boundary which is open at `start`. */
function endOfBoundary(siblings: Node[], start: number): number {
  let depth = 0;
  for (let index = start; index < siblings.length; index++) {
    const node = siblings[index]!;
    if (node.kind !== 'comment') continue;
    if (OPENS_BOUNDARY.test(node.value)) depth++;
    if (CLOSES_BOUNDARY.test(node.value)) depth--;
    if (depth < 0) return index;
  }
  return -1;
}

/** False when the page is not as React would have left it, and so stays as it is. */
function move(segment: Element, target: Element, replacesFallback: boolean): boolean {
  if (target.name !== 'template' || !target.parent || !segment.parent) return false;
  if (closest(target, (above) => above === segment)) return false;
  const { parent } = target;
  if (replacesFallback && endOfBoundary(parent.children, parent.children.indexOf(target)) < 0) return false;
  detach(containerOf(segment));

  const start = parent.children.indexOf(target);
  const end = replacesFallback ? endOfBoundary(parent.children, start) : start + 1;
  const opening = parent.children[start - 1];
  if (replacesFallback && opening?.kind === 'comment') opening.value = '$';
  for (const node of parent.children.slice(start, end)) node.parent = null;
  for (const node of segment.children) node.parent = parent;
  parent.children = parent.children.slice(0, start).concat(segment.children, parent.children.slice(end));
  return true;
}

/** Moves the streamed segments of a document into their places. Answers whether there were any. */
export function placeStreamedSegments(document: Element): boolean {
  const elements = findAll(document);
  const byId = new Map(elements.map((element) => [attributeOf(element, 'id'), element]));
  let moved = false;
  for (const element of elements) {
    for (const { segment, target, replacesFallback } of movesOf(element)) {
      const from = byId.get(segment);
      const to = byId.get(target);
      if (!from || !to || !move(from, to, replacesFallback)) continue;
      moved = true;
      byId.delete(segment);
      if (element.name === 'template') detach(element);
    }
  }
  return moved;
}
