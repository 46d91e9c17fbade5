// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { ReadElement } from '../../../style/reading.js';
import type { PageView } from '../page-view.js';

/** The elements of a document as they are drawn, with its open shadow roots and same-origin frames. */
export interface ElementList {
  elements: Element[];
  /** For each of them, all but its styles. */
  described: ReadElement[];
}

export type ListElements = (document: Document) => ElementList;

export function createElementLister(view: PageView): ListElements {
  /** Selectors have no use for the whole of a data URL or a path. */
  const MAX_VALUE_LENGTH = 500;
  /** The attributes by which a browser gives an element other defaults. */
  const FLAGS: Record<string, string[]> = {
    a: ['href'],
    abbr: ['title'],
    select: ['multiple', 'size'],
    dialog: ['open'],
    audio: ['controls'],
  };

  // A field named "attributes" hides that property of its form.
  const attributesOf = (element: Element): Attr[] => Array.from(Reflect.get(Element.prototype, 'attributes', element));

  const kindOf = (element: Element): string => {
    const name = element.localName.replace(/[^\w:-]/g, '-').replace(/^[^a-z]/i, 'x');
    if (name === 'a' && element.namespaceURI?.endsWith('svg')) return 'a[svg]';
    const type = name === 'input' ? [`type=${(element as HTMLInputElement).type}`] : [];
    const own = Object.hasOwn(FLAGS, name) ? FLAGS[name]! : [];
    const flags = [...own, 'popover'].filter((flag) => element.hasAttribute(flag));
    const isDisabled = /^(?:button|input|select|textarea|option)$/.test(name) && element.matches(':disabled');
    return name + [...type, ...flags].map((flag) => `[${flag}]`).join('') + (isDisabled ? ':disabled' : '');
  };

  const describe = (element: Element, parent: number, hasText: boolean): ReadElement => {
    const attributes = attributesOf(element).map(({ name, value }): [string, string] => {
      const isPassword = name === 'value' && element.getAttribute('type') === 'password';
      return [name, isPassword ? '' : value.slice(0, name === 'class' ? undefined : MAX_VALUE_LENGTH)];
    });
    const inline = element.hasAttribute('style') ? Array.from((element as HTMLElement).style ?? []) : undefined;
    return { name: element.localName, kind: kindOf(element), attributes, parent, hasText, inline, styles: [] };
  };

  return (document) => {
    const list: ElementList = { elements: [], described: [] };
    const indexes = new Map<Element | null, number>();
    const stack: [Element, parent: number][] = [[document.documentElement, -1]];
    while (stack.length > 0) {
      const [element, parent] = stack.pop()!;
      const index = list.elements.push(element) - 1;
      indexes.set(element, index);
      const nodes = view.childrenOf(element);
      const hasText = nodes.some((node) => !view.isElement(node) && /\S/.test(node.data));
      const described = describe(element, parent, hasText);
      if (element.assignedSlot) described.markupParent = indexes.get(element.parentElement);
      list.described.push(described);

      const framed = (element as HTMLIFrameElement).contentDocument?.documentElement;
      const children = framed ? [framed] : nodes.filter(view.isElement);
      for (const child of children.reverse()) stack.push([child, index]);
    }
    return list;
  };
}
