/** What stands for each element of a page in the report. Only these tags and attributes are ever written. */
import { clip } from '../../base/safe-text.js';
import { startTag } from '../../page/print/tags.js';
import { words } from '../../page/tree/tag-traits.js';
import { type Attribute, type Element, attributeOf, closest } from '../../page/tree/tree.js';

/** An element that can neither run nor load anything. */
export interface StandIn {
  tag: string;
  attributes?: Attribute[];
  /** The class by which the frame styles it. */
  look?: string;
  /** Text in front of its content, for an element that would show nothing. */
  label?: string;
  /** It takes no room in a browser, so it is drawn only when it holds a change. */
  unseen?: boolean;
}

const KEPT = words(`a abbr address article aside b bdi blockquote br button caption cite code dd del dfn div dl dt em
  fieldset figcaption figure footer h1 h2 h3 h4 h5 h6 header hr i ins kbd label legend li main meter nav ol p pre
  progress q s samp section small span strong sub sup table tbody td tfoot th thead tr u ul var`);
const KEPT_ATTRIBUTES = words('checked colspan dir disabled lang max min placeholder reversed rowspan start value');
const INPUT_TYPES = words('button checkbox color date datetime-local number radio range reset submit time');
const EMBEDDED = words('audio canvas embed iframe img object svg video');
const TABLE_PARTS = words('caption tbody td tfoot th thead tr');
const MAX_LABEL = 120;

function keptAttributes({ attributes }: Element): Attribute[] {
  return attributes.filter(({ name }) => KEPT_ATTRIBUTES.has(name));
}

function asTag(element: Element): StandIn {
  return { tag: 'div', look: 'unseen', label: clip(startTag(element), 4 * MAX_LABEL), unseen: true };
}

function asInput(element: Element): StandIn {
  const type = attributeOf(element, 'type')?.toLowerCase() ?? '';
  if (type === 'hidden') return asTag(element);
  const own = [
    { name: 'type', value: INPUT_TYPES.has(type) ? type : 'text' },
    { name: 'readonly', value: '' },
  ];
  return { tag: 'input', attributes: [...own, ...keptAttributes(element)] };
}

function asEmbedded(element: Element): StandIn {
  const named = ['alt', 'aria-label', 'title', 'src', 'data'].map((name) => attributeOf(element, name)).find(Boolean);
  return { tag: 'span', look: 'embedded', label: clip(`${element.name} ${named ?? ''}`.trim(), MAX_LABEL) };
}

export function standInFor(element: Element): StandIn {
  const { name, namespace, traits } = element;
  if (namespace === 'xml') return { tag: 'div', look: 'xml', label: clip(startTag(element), 4 * MAX_LABEL) };
  if (EMBEDDED.has(name)) return asEmbedded(element);
  if (namespace === 'svg') return asTag(element);
  if (namespace === 'math') return { tag: 'span' };
  if (name === 'title') return { tag: 'div', look: 'title' };
  if (name === 'input') return asInput(element);
  if (name === 'select' || name === 'textarea') return { tag: 'span', look: name };
  if (name === 'option' || name === 'optgroup') {
    return { tag: 'span', look: attributeOf(element, 'selected') === undefined ? 'option' : 'option selected' };
  }
  if (traits.flow === 'hidden' || name === 'col' || name === 'colgroup') return asTag(element);
  const look = attributeOf(element, 'hidden') === undefined ? undefined : 'hidden';
  // The frame's parser would drop a row or a cell that has no table.
  if (TABLE_PARTS.has(name) && !closest(element, (own) => own.name === 'table')) {
    return { tag: 'div', look: name === 'td' || name === 'th' ? 'cell' : look };
  }
  if (KEPT.has(name)) return { tag: name, look, attributes: keptAttributes(element) };
  return { tag: traits.flow === 'block' ? 'div' : 'span', look };
}
