/**
 * A DOM node as the user sees it now: open shadow roots, same-origin frames and live form state, but no password.
 * Browser drivers send this function to the page as source text, so it must use nothing outside itself.
 * `marks` holds an attribute to add for each of some elements.
 */
export function domMarkup(start: Node = document, marks: [Element, string][] = []): string {
  const VOID = /^(area|base|basefont|bgsound|br|col|embed|frame|hr|img|input|keygen|link|meta|param|source|track|wbr)$/;
  const SPECIAL: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  const escape = (text: string): string => text.replace(/[&<>"]/g, (character) => SPECIAL[character]!);
  // A field named "childNodes" hides that property of its form, and a named image that of the document.
  const own = <T extends Node, Key extends keyof T>(node: T, key: Key): T[Key] => {
    const prototype = Object.getPrototypeOf(node) as object;
    return key in prototype ? (Reflect.get(prototype, key, node) as T[Key]) : node[key];
  };

  const liveAttributes = (element: Element, name: string): Map<string, string> => {
    const attributes = new Map(
      Array.from(own(element, 'attributes'), (attribute) => [attribute.name, attribute.value]),
    );
    // Vitest's renderers number their containers through the test file, so that locators can find them.
    for (const [key, value] of attributes) if (/^__vitest_\d+__$/.test(value)) attributes.delete(key);
    for (const [marked, key] of marks) if (marked === element) attributes.set(key, '');
    const flag = (key: string, on: boolean): unknown => (on ? attributes.set(key, '') : attributes.delete(key));
    if (name === 'input') {
      const { type, value, checked, indeterminate } = element as HTMLInputElement;
      if (type === 'checkbox' && indeterminate) flag('indeterminate', true);
      if (type === 'checkbox' || type === 'radio') flag('checked', checked);
      else if (value !== '') attributes.set('value', type === 'password' ? '[password]' : value);
      else if (attributes.has('value')) attributes.set('value', '');
    } else if (name === 'option') {
      const option = element as HTMLOptionElement;
      const select = option.selected && !attributes.has('selected') ? option.closest('select') : null;
      // A drop-down shows its first option unasked, which is no state worth recording.
      const unasked = select && !select.multiple && select.selectedIndex === 0 && !select.querySelector('[selected]');
      flag('selected', option.selected && !unasked);
    } else if (name === 'select') {
      const { multiple, size, selectedIndex, options } = element as HTMLSelectElement;
      const cleared =
        !multiple && !(size > 1) && selectedIndex < 0 && Array.from(options).some(({ disabled }) => !disabled);
      if (cleared) flag('nothing-selected', true);
    } else if (name === 'dialog' && attributes.has('open') && 'showModal' in element) {
      if (element.matches(':modal')) flag('modal-open', true);
    }
    if (attributes.has('popover') && 'showPopover' in element && element.matches(':popover-open'))
      flag('popover-open', true);
    return attributes;
  };

  const frameContent = (frame: HTMLIFrameElement): (Node | string)[] => {
    const inner = frame.contentDocument;
    if (!inner) return frame.contentWindow ? ['[cross-origin frame: not compared]'] : [];
    // An SVG document has no body.
    const root = own(inner, 'documentElement');
    return (own(inner, 'body') ?? root)?.firstChild ? [root] : [];
  };

  /** The document of a frame or an object. It goes in a template: a frame is a void element, and an object has children. */
  const embedded = (element: Element, name: string): (Node | string)[] => {
    const inner = name === 'frame' || name === 'object' ? frameContent(element as HTMLIFrameElement) : [];
    return inner.length > 0 ? [`<template content-of="${name}">`, ...inner, '</template>'] : [];
  };

  const content = (element: Element, name: string): (Node | string)[] => {
    if (name === 'textarea') return ['\n' + escape((element as HTMLTextAreaElement).value)];
    if (name === 'script' || name === 'style' || name === 'xmp')
      return [element.textContent.split(`</${name}`).join(`<\\/${name}`)];
    // The head of a browser test is Vitest's own.
    if (name === 'head' && element.ownerDocument.defaultView?.name === 'vitest-iframe') return [];
    if (name === 'iframe') return frameContent(element as HTMLIFrameElement);
    const parts: (Node | string)[] = name === 'pre' || name === 'listing' ? ['\n'] : embedded(element, name);
    const shadow = own(element, 'shadowRoot');
    if (shadow) parts.push('<template shadowrootmode="open">', shadow, '</template>');
    const holder: Node = name === 'template' ? (element as HTMLTemplateElement).content : element;
    return parts.concat(Array.from(own(holder, 'childNodes')));
  };

  let markup = '<!-- render-loop dom -->';
  const stack: (Node | string)[] = [start];
  const queue = (parts: (Node | string)[]): void => parts.reverse().forEach((part) => stack.push(part));
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    if (typeof node === 'string') {
      markup += node;
      continue;
    }
    const type = own(node, 'nodeType');
    if (type === 3 || type === 4) markup += escape((node as Text).data);
    else if (type === 8) markup += `<!--${(node as Comment).data.replace(/^(-?)>|(--!?)>/g, '$1$2&gt;')}-->`;
    else if (type === 9 || type === 11) queue(Array.from(own(node, 'childNodes')));
    else if (type === 10) {
      const { name, publicId, systemId } = node as DocumentType;
      const ids = (publicId ? ` PUBLIC "${publicId}"` : systemId ? ' SYSTEM' : '') + (systemId ? ` "${systemId}"` : '');
      markup += `<!doctype ${name}${ids}>`;
    } else if (type === 1) {
      const element = node as Element;
      const name = own(element, 'localName');
      const htmlName = /svg|MathML/.test(own(element, 'namespaceURI') as string) ? '' : name;
      markup += `<${name}`;
      liveAttributes(element, htmlName).forEach((value, key) => (markup += ` ${key}="${escape(value)}"`));
      markup += '>';
      if (VOID.test(htmlName)) {
        queue(embedded(element, htmlName));
        continue;
      }
      stack.push(`</${name}>`);
      // With scripts on, a browser holds the markup of a noscript as one text.
      const unparsed = htmlName === 'noscript' && element.children.length === 0;
      queue(unparsed ? [element.textContent as string] : content(element, htmlName));
    }
  }
  return markup;
}
