/** The pseudo-classes that css-select reads otherwise than a browser. */
import { words } from './tag-traits.js';
import { type Element, attributeOf, childElements, closest, findAll } from './tree.js';

export type States = Record<string, (element: Element) => boolean>;

const CONTROLS = words('button input select textarea');
const CAN_BE_DISABLED = words('button input select textarea fieldset optgroup option');
/** Types of input. Any other, also a misspelt one, takes typed text. */
const NEVER_REQUIRED = words('hidden range color submit image reset button');
const NOT_TYPED = new Set([...NEVER_REQUIRED, 'checkbox', 'radio', 'file']);

const has = (element: Element, name: string): boolean => attributeOf(element, name) !== undefined;
const htmlName = ({ name, namespace }: Element): string => (namespace === 'html' ? name : '');
const typeOf = (input: Element): string => attributeOf(input, 'type')?.toLowerCase() ?? '';
const above = (element: Element, name: string): Element | null =>
  closest(element.parent, (ancestor) => htmlName(ancestor) === name);

/** Works an answer out once for each element: asking each of 20,000 options would otherwise be quadratic. */
function remembered<T>(compute: (element: Element) => T): (element: Element) => T {
  const known = new WeakMap<Element, T>();
  return (element) => {
    if (!known.has(element)) known.set(element, compute(element));
    return known.get(element)!;
  };
}

const firstLegend = remembered((fieldset) => childElements(fieldset).find((child) => htmlName(child) === 'legend'));

function inDisabledFieldset(element: Element): boolean {
  const disables = (child: Element): boolean => {
    const { parent } = child;
    return (
      parent !== null && htmlName(parent) === 'fieldset' && has(parent, 'disabled') && child !== firstLegend(parent)
    );
  };
  return closest(element, disables) !== null;
}

function isDisabledOption(option: Element): boolean {
  const group = above(option, 'optgroup');
  return has(option, 'disabled') || (group !== null && has(group, 'disabled'));
}

export function isDisabled(element: Element): boolean {
  const name = htmlName(element);
  if (!CAN_BE_DISABLED.has(name)) return false;
  if (name !== 'option' && name !== 'optgroup') return has(element, 'disabled') || inDisabledFieldset(element);
  const select = above(element, 'select');
  return isDisabledOption(element) || (select !== null && isDisabled(select));
}

/** The one option that a select without `multiple` shows. */
const chosenOption = remembered((select) => {
  const options = findAll(select, (element) => htmlName(element) === 'option');
  const showsFirst = !(Number(attributeOf(select, 'size')) > 1) && !has(select, 'nothing-selected');
  const marked = options.findLast((option) => has(option, 'selected'));
  return marked ?? (showsFirst ? options.find((option) => !isDisabledOption(option)) : undefined);
});

/** Of the checked radio buttons with one name in one form, only the last stays checked. */
const checkedRadios = remembered((document) => {
  const formsById = new Map(
    findAll(document, ({ name }) => name === 'form').map((form) => [attributeOf(form, 'id'), form]),
  );
  const groups = new Map<Element | null | undefined, Map<string | Element, Element>>();
  for (const radio of findAll(document, (input) => typeOf(input) === 'radio' && has(input, 'checked'))) {
    const form = has(radio, 'form') ? formsById.get(attributeOf(radio, 'form')) : above(radio, 'form');
    const owner = form ?? above(radio, 'template');
    const group = groups.get(owner) ?? new Map<string | Element, Element>();
    groups.set(owner, group.set(attributeOf(radio, 'name') || radio, radio));
  }
  return new Set([...groups.values()].flatMap((group) => [...group.values()]));
});

function isChecked(element: Element): boolean {
  if (htmlName(element) === 'option') {
    const select = above(element, 'select');
    return select && !has(select, 'multiple') ? chosenOption(select) === element : has(element, 'selected');
  }
  if (htmlName(element) !== 'input' || !has(element, 'checked')) return false;
  if (typeOf(element) !== 'radio') return typeOf(element) === 'checkbox';
  return checkedRadios(closest(element, ({ parent }) => !parent)!).has(element);
}

function isRequired(element: Element): boolean {
  const name = htmlName(element);
  const canBe = name === 'input' ? !NEVER_REQUIRED.has(typeOf(element)) : name === 'select' || name === 'textarea';
  return canBe && has(element, 'required');
}

function isWritable(element: Element): boolean {
  const name = htmlName(element);
  if (name === 'input' || name === 'textarea') {
    const takesText = name === 'textarea' || !NOT_TYPED.has(typeOf(element));
    return takesText && !has(element, 'readonly') && !isDisabled(element);
  }
  const editable = (host: Element): string => attributeOf(host, 'contenteditable')?.toLowerCase() ?? 'inherit';
  const host = closest(element, (candidate) => /^(?:true|false|plaintext-only|)$/.test(editable(candidate)));
  return name !== '' && host !== null && editable(host) !== 'false';
}

function isLink(element: Element): boolean {
  if (element.namespace === 'svg') return element.name === 'a' && (has(element, 'href') || has(element, 'xlink:href'));
  return /^(?:a|area)$/.test(htmlName(element)) && has(element, 'href');
}

export const BROWSER_STATES: States = {
  empty: ({ children }) => children.every((node) => node.kind === 'comment' || (node.kind === 'text' && !node.value)),
  disabled: isDisabled,
  enabled: (element) => CAN_BE_DISABLED.has(htmlName(element)) && !isDisabled(element),
  checked: isChecked,
  required: isRequired,
  optional: (element) => CONTROLS.has(htmlName(element)) && !isRequired(element),
  'read-write': isWritable,
  'read-only': (element) => htmlName(element) !== '' && !isWritable(element),
  'any-link': isLink,
  link: isLink,
};
