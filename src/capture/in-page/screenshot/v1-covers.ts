// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Edges, PageView } from '../page-view.js';

export interface V1Covers {
  /** Lays flat boxes over the matching elements where they are now, in place of the previous boxes. */
  draw(whole: string[], ownText: string[]): void;
  remove(): void;
}

/** The covers of capture version 1, which lie in front of everything. Goldens hold these pixels, so they never change. */
export function createV1Covers(view: PageView): V1Covers {
  const hosts: Element[] = [];
  const remove = (): void => {
    for (const host of hosts.splice(0)) host.remove();
  };

  const within = (inner: Edges, outer: Edges): boolean =>
    inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right && inner.bottom <= outer.bottom;

  // Content can stick out of its element: a chat widget is often an empty box around a fixed frame.
  const boxesToCover = (masked: Element): Edges[] => {
    const boxes: Edges[] = [];
    const queue: [Element | Text, Edges[]][] = [[masked, []]];
    for (const [node, covered] of queue) {
      const uncovered = view.shownBoxes(node).filter((box) => !covered.some((outer) => within(box, outer)));
      for (const box of uncovered) boxes.push(box);
      if (!view.isElement(node)) continue;
      const coveredForChildren = covered.concat(uncovered);
      for (const child of view.childrenOf(node)) queue.push([child, coveredForChildren]);
    }
    return boxes;
  };

  // The element's box keeps its size when the text does not, so it is the box that is covered, around its children.
  const boxesOfOwnText = (masked: Element): Edges[] => {
    const children = view.childrenOf(masked);
    const texts = children.filter((child) => !view.isElement(child));
    const holes = children.filter(view.isElement).flatMap(boxesToCover);
    const boxes = [masked, ...texts].flatMap((node) => view.shownBoxes(node));
    return view.subtract(boxes, holes);
  };

  // Styles are set through the object model, which a Content-Security-Policy allows.
  const paint = (owner: Document, boxes: Edges[]): void => {
    const create = (css: string): HTMLElement => {
      const element = owner.createElementNS('http://www.w3.org/1999/xhtml', 'div');
      element.style.cssText = css;
      return element;
    };
    const { scrollWidth, scrollHeight } = owner.scrollingElement ?? owner.documentElement;
    const host = create('all: initial !important; display: contents !important');
    const layer = create('all: initial; position: absolute; left: 0; top: 0; z-index: 2147483647');
    host.attachShadow({ mode: 'closed' }).append(layer);
    owner.documentElement.appendChild(host);
    hosts.push(host);
    // Only the top layer is drawn above an open dialog.
    layer.popover = 'manual';
    layer.showPopover?.();
    const origin = layer.getBoundingClientRect();
    const zoom = layer.currentCSSZoom ?? 1;
    for (const box of boxes) {
      const left = Math.floor(box.left - origin.left);
      const top = Math.floor(box.top - origin.top);
      // A cover that reached past the page would make the page larger.
      const width = Math.min(Math.ceil(box.right - origin.left), scrollWidth) - left;
      const height = Math.min(Math.ceil(box.bottom - origin.top), scrollHeight) - top;
      if (width <= 0 || height <= 0) continue;
      const place = Object.entries({ left, top, width, height }).map(([name, size]) => `${name}: ${size / zoom}px`);
      const look = 'position: absolute; background: #f0f; forced-color-adjust: none; pointer-events: none';
      layer.append(create(`${look}; ${place.join('; ')}`));
    }
  };

  return {
    draw(whole, ownText) {
      remove();
      if (whole.length + ownText.length === 0) return;
      const byDocument = new Map<Document, Edges[]>();
      for (const root of view.roots()) {
        const owner = root.ownerDocument ?? root;
        const matches = (selector: string): Element[] => Array.from(root.querySelectorAll(selector));
        const ofElements = whole.flatMap(matches).flatMap(boxesToCover);
        const ofTexts = ownText.flatMap(matches).flatMap(boxesOfOwnText);
        if (ofElements.length + ofTexts.length === 0) continue;
        const earlier = byDocument.get(owner) ?? [];
        byDocument.set(owner, earlier.concat(ofElements, ofTexts));
      }
      for (const [owner, boxes] of byDocument) paint(owner, boxes);
    },
    remove,
  };
}
