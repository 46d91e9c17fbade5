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
  /** The outermost document that scripts can reach from here. Around the frame of a Vitest browser test lies only Vitest. */
  topDocument(): Document;
  /** Every document and open shadow root that scripts can reach from here, outermost first. */
  roots(): (Document | ShadowRoot)[];
  /** The parent in the tree as it is drawn: through slots and out of shadow roots. */
  parentOf(node: Element | Text): Element | null;
  /** All of those, nearest first, and on through the frames around them. */
  ancestorsOf(element: Element): Element[];
  /** The ancestors that an element scrolls with: none beyond one that is fixed. */
  holdersOf(element: Element): Element[];
  /** Whether one of its ancestors is fixed. */
  isInFixed(element: Element | null): boolean;
  /** The elements that are drawn inside an element, outermost first. Frames are not entered. */
  descendantsOf(element: Element): Element[];
  /** What scrolls the content of an element: the element itself, or the document of a frame. */
  scrollerOf(element: Element): Element;
  /** The root element, and the body unless the root has an `overflow` of its own. */
  scrollsWithViewport(element: Element): boolean;
  /** The parts of some boxes that lie in none of the holes. */
  subtract(boxes: Edges[], holes: Edges[]): Edges[];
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

  const frameOf = ({ defaultView }: Document): Element | null | undefined =>
    defaultView?.name === 'vitest-iframe' ? null : defaultView?.frameElement;

  const topDocument = (): Document => {
    let outermost: Document = document;
    while (frameOf(outermost)) outermost = frameOf(outermost)!.ownerDocument;
    return outermost;
  };

  const roots = (): (Document | ShadowRoot)[] => {
    const found: (Document | ShadowRoot)[] = [topDocument()];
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

  const ancestorsOf = (element: Element): Element[] => {
    const outward = (inner: Element): Element | null | undefined => parentOf(inner) ?? frameOf(inner.ownerDocument);
    const found: Element[] = [];
    for (let above = outward(element); above; above = outward(above)) found.push(above);
    return found;
  };

  const isFixed = (element: Element): boolean => styleOf(element).position === 'fixed';

  const holdersOf = (element: Element): Element[] => {
    const chain = [element, ...ancestorsOf(element)];
    return chain.slice(1, chain.findIndex(isFixed) + 1 || undefined);
  };

  const isInFixed = (element: Element | null): boolean =>
    element !== null &&
    ancestorsOf(element).some((above) => above.ownerDocument === element.ownerDocument && isFixed(above));

  const descendantsOf = (element: Element): Element[] => {
    const found = [element];
    for (const parent of found) {
      for (const child of childrenOf(parent)) {
        if (isElement(child)) found.push(child);
      }
    }
    return found.slice(1);
  };

  const scrollerOf = (element: Element): Element =>
    (element as HTMLIFrameElement).contentDocument?.scrollingElement ?? element;

  const scrollsWithViewport = (element: Element): boolean => {
    const { body, documentElement } = element.ownerDocument;
    return element === documentElement || (element === body && styleOf(documentElement).overflow === 'visible');
  };

  const without = (box: Edges, hole: Edges): Edges[] => {
    const top = Math.max(box.top, hole.top);
    const bottom = Math.min(box.bottom, hole.bottom);
    if (top >= bottom || hole.left >= box.right || hole.right <= box.left) return [box];
    return [
      { ...box, bottom: top },
      { ...box, top: bottom },
      { left: box.left, right: hole.left, top, bottom },
      { left: hole.right, right: box.right, top, bottom },
    ].filter((part) => part.right > part.left && part.bottom > part.top);
  };

  const subtract = (boxes: Edges[], holes: Edges[]): Edges[] =>
    holes.reduce((rest, hole) => rest.flatMap((box) => without(box, hole)), boxes);

  const clipOf = (node: Element | Text): Edges => {
    const clip = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
    const { documentElement } = node.ownerDocument;
    let position = isElement(node) ? styleOf(node).position : 'static';
    for (let above = parentOf(node); above && above !== documentElement; above = parentOf(above)) {
      const style = styleOf(above);
      // A positioned box escapes every ancestor below its containing block.
      const escapes = position === 'fixed' || (position === 'absolute' && style.position === 'static');
      if (escapes && style.transform === 'none') continue;
      position = style.position;
      if (scrollsWithViewport(above)) continue;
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

  return {
    isElement,
    topDocument,
    roots,
    parentOf,
    ancestorsOf,
    holdersOf,
    isInFixed,
    descendantsOf,
    scrollerOf,
    scrollsWithViewport,
    subtract,
    childrenOf,
    shownBoxes,
  };
}
