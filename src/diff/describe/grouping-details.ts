/** What a change's two values leave out. Changes that differ in it are not one cause, however alike they print. */
import { type Element, childElements, findAll } from '../../page/tree/tree.js';
import type { Edit, PlacedChange } from '../match/change.js';

const MAX_SHAPE = 500;
const ELEMENT_MARK = '\ufffc';

/** An element's tag and the attribute names. A URL often goes on to name the page, so only its first segment counts. */
function tagShape({ name, attributes }: Element): string {
  const parts = attributes.map(({ name: key, value }) => {
    const segment = /^(?:href|src|action)$/.test(key) ? /^(?:\w+:)?[./]*([^/?#]*)/.exec(value)![1]! : '';
    return segment === '' ? key : `${key}=${segment.replace(/\d+/g, '0')}`;
  });
  return [name, ...parts].join(' ');
}

function shapeOf(element: Element): string {
  const shapes = new Set([element, ...findAll(element)].map(tagShape));
  return [...shapes].join().slice(0, MAX_SHAPE);
}

const marked = ({ children }: Element): string =>
  children.map((node) => (node.kind === 'element' ? ELEMENT_MARK : node.value)).join('');

export function groupingDetails({
  kind,
  before,
  after,
  values,
}: Edit): Pick<PlacedChange, 'shape' | 'marked'> | undefined {
  if ((kind === 'added' || kind === 'removed') && !values) return { shape: shapeOf((after ?? before)!) };
  if (kind !== 'text') return undefined;
  const count = childElements(before!).length;
  if (count === 0 || count !== childElements(after!).length) return undefined;
  return { marked: [marked(before!), marked(after!)] };
}
