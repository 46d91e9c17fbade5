/** Elements that are given where selectors are expected. */
import { isBrowserTarget } from '../../src/capture/browser/target.js';
import { nodesOf } from '../../src/capture/components.js';
import type { SentElement } from '../../src/operations/check/request.js';
import { scopeMark } from '../../src/page/parse/dom-mark.js';

const MAX_LABEL_TEXT = 30;

/** A live element, and the list that it was given in. */
export interface GivenElement {
  role: SentElement['role'];
  value: unknown;
}

/** Takes the elements out of a selector or a list of them. Anything else stays, for the check to refuse. */
export function splitElements(given: unknown, role: GivenElement['role']): [rest: unknown, elements: GivenElement[]] {
  const rest: unknown[] = [];
  const elements: GivenElement[] = [];
  for (const item of Array.isArray(given) ? given.flat() : [given]) {
    const values = nodesOf(item) ?? (isBrowserTarget(item) ? [item] : undefined);
    if (values?.length) elements.push(...values.map((value) => ({ role, value })));
    else rest.push(item);
  }
  return [elements.length > 0 ? rest : given, elements];
}

/** Such as `span.price "$40"`. */
function labelOf(element: Element): string {
  const [firstClass] = Array.from(element.classList);
  const id = element.getAttribute('id');
  const name = element.localName + (id ? `#${id}` : firstClass ? `.${firstClass}` : '');
  const text = element.textContent.replace(/\s+/g, ' ').trim();
  if (text === '') return name;
  return `${name} ${JSON.stringify(text.length > MAX_LABEL_TEXT ? `${text.slice(0, MAX_LABEL_TEXT)}…` : text)}`;
}

export function sendAsHandle({ role, value }: GivenElement, handles: unknown[]): SentElement {
  return { role, handle: handles.push(value) - 1 };
}

/** DOM elements are found again by the `marks` that the page's markup gets. */
export function sendScope(
  given: GivenElement[],
  handles: unknown[],
): { elements: SentElement[]; marks: [Element, string][] } {
  const marks: [Element, string][] = [];
  const isElement = ({ value }: GivenElement): boolean => isBrowserTarget(value) || (value as Node).nodeType === 1;
  const elements = given.filter(isElement).map((one, index): SentElement => {
    if (isBrowserTarget(one.value)) return sendAsHandle(one, handles);
    const element = one.value as Element;
    marks.push([element, scopeMark(index)]);
    const gone = element.isConnected ? undefined : { name: element.localName, text: element.textContent };
    return { role: one.role, label: labelOf(element), gone };
  });
  return { elements, marks };
}
