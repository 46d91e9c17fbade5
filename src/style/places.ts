/** A short selector for the elements of a cause. */
import { type Element, attributeOf, classesOf } from '../page/tree/tree.js';
import type { Pair } from './align.js';
import { nodeOf } from './changes.js';
import { type StyleNode, isPseudoElement, tagOf } from './tree.js';

const MAX_NAMES = 3;
const PLAIN_NAME = /^[a-z_][\w-]*$/i;

function namesOf(element: Element): string[] {
  const id = attributeOf(element, 'id');
  const classes = classesOf(element).filter((name) => PLAIN_NAME.test(name));
  return [...classes.map((name) => `.${name}`), ...(id && PLAIN_NAME.test(id) ? [`#${id}`] : [])];
}

/** Of a golden's element, only the name of its style is known. */
function namesOfNode(node: StyleNode): string[] {
  if (node.source) return [...namesOf(node.source.element), node.source.element.name];
  const owner = isPseudoElement(node) ? node.parent! : node;
  return [owner.label, tagOf(owner)];
}

function selectorFor(nodes: StyleNode[]): string {
  const pseudoOf = (node: StyleNode): string => (isPseudoElement(node) ? node.kind : '');
  const lists = nodes.map((node) => namesOfNode(node).map((name) => name + pseudoOf(node)));
  const shared = lists[0]!.find((name) => lists.every((names) => names.includes(name)));
  if (shared) return shared;
  const names = [...new Set(lists.map(([first]) => first!))];
  return [...names.slice(0, MAX_NAMES), ...(names.length > MAX_NAMES ? ['…'] : [])].join(', ');
}

export function placeOf(pairs: Pair[]): string {
  const [first] = pairs;
  const isStructural = pairs.every(({ before, after }) => !before || !after);
  if (!isStructural || (first!.after && isPseudoElement(first!.after))) return selectorFor(pairs.map(nodeOf));
  // An element that went can only be found by its parent.
  const parents = pairs.map(({ parent }) => nodeOf(parent!)).filter(({ parent }) => parent !== null);
  const own = first!.after ? selectorFor(pairs.map(nodeOf)) : tagOf(first!.before!);
  if (parents.length === 0) return own;
  return own.startsWith('::') ? selectorFor(parents) + own : `${selectorFor(parents)} > ${own}`;
}
