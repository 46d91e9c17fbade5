// This runs in the page. It is sent as source text, so it must use nothing outside itself.

/** A rectangle in CSS pixels, relative to the viewport of its document. */
export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface PageView {
  /** Unlike `instanceof`, this also knows the elements of other frames. */
  isElement(this: void, node: Node): node is Element;
  /** Every document and open shadow root that scripts can reach from here, outermost first. */
  roots(): (Document | ShadowRoot)[];
  /** The parent in the tree as it is drawn: through slots and out of shadow roots. */
  parentOf(node: Element | Text): Element | null;
  /** The elements and texts that are drawn directly inside an element. */
  childrenOf(element: Element): (Element | Text)[];
  /** The boxes of a node, cut down to what its scrolling and clipping ancestors let show. */
  shownBoxes(node: Element | Text): Edges[];
}

/** What is drawn where, for the other functions that run in the page. */
export function createPageView(): PageView {
  const isElement = (node: Node): node is Element => node.nodeType === node.ELEMENT_NODE;
  const isText = (node: Node): node is Text => node.nodeType === node.TEXT_NODE;
  const styleOf = (element: Element): CSSStyleDeclaration => getComputedStyle(element);

  const roots = (): (Document | ShadowRoot)[] => {
    let outermost: Document = document;
    while (outermost.defaultView?.frameElement) outermost = outermost.defaultView.frameElement.ownerDocument;
    const found: (Document | ShadowRoot)[] = [outermost];
    for (const root of found) {
      for (const element of root.querySelectorAll('*')) {
        const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument;
        if (inner) found.push(inner);
      }
    }
    return found;
  };

  const parentOf = (node: Element | Text): Element | null =>
    node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;

  const childrenOf = (element: Element): (Element | Text)[] => {
    const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
    const nodes = slotted.length > 0 ? slotted : Array.from((element.shadowRoot ?? element).childNodes);
    return nodes.filter((node) => isElement(node) || isText(node));
  };

  const clipOf = (node: Element | Text): Edges => {
    const clip = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
    const { body, documentElement } = node.ownerDocument;
    let position = isElement(node) ? styleOf(node).position : 'static';
    for (let above = parentOf(node); above && above !== documentElement; above = parentOf(above)) {
      const style = styleOf(above);
      // A positioned box escapes every ancestor below its containing block.
      const escapes = position === 'fixed' || (position === 'absolute' && style.position === 'static');
      if (escapes && style.transform === 'none') continue;
      position = style.position;
      // The overflow of the body belongs to the viewport, unless the root element has its own.
      if (above === body && styleOf(documentElement).overflow === 'visible') continue;
      if (style.display === 'inline' || style.display === 'contents' || style.overflow === 'visible') continue;
      const box = above.getBoundingClientRect();
      if (style.overflowX !== 'visible') {
        clip.left = Math.max(clip.left, box.left);
        clip.right = Math.min(clip.right, box.right);
      }
      if (style.overflowY !== 'visible') {
        clip.top = Math.max(clip.top, box.top);
        clip.bottom = Math.min(clip.bottom, box.bottom);
      }
    }
    return clip;
  };

  const isShown = (element: Element | null): boolean => {
    if (!element || styleOf(element).visibility !== 'visible') return false;
    while (element && styleOf(element).display === 'contents') element = parentOf(element);
    // Closed <details> keep boxes for content they do not draw.
    return element?.checkVisibility?.({ checkOpacity: true }) ?? true;
  };

  const clientRectsOf = (node: Element | Text): DOMRectList => {
    if (!isText(node)) return node.getClientRects();
    const range = node.ownerDocument.createRange();
    range.selectNodeContents(node);
    return range.getClientRects();
  };

  const shownBoxes = (node: Element | Text): Edges[] => {
    if (!isShown(isText(node) ? parentOf(node) : node)) return [];
    const clip = clipOf(node);
    return Array.from(clientRectsOf(node), (box) => ({
      left: Math.max(box.left, clip.left),
      top: Math.max(box.top, clip.top),
      right: Math.min(box.right, clip.right),
      bottom: Math.min(box.bottom, clip.bottom),
    })).filter((box) => box.right > box.left && box.bottom > box.top);
  };

  return { isElement, roots, parentOf, childrenOf, shownBoxes };
}
