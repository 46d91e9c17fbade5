// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Edges, PageView } from '../page-view.js';

/** An image element, or a background with a copy that tells how its loading went. */
export interface Picture {
  element: Element;
  url: string;
  image: HTMLImageElement;
}

export interface Pictures {
  /** Those that a screenshot of this area shows. */
  within(area: Edges, masked: Set<Element>): Picture[];
  /** Starts the lazy ones. */
  load(pictures: Picture[]): void;
  restore(): void;
}

/** Finds the images of a screenshot. */
export function createPictures(view: PageView): Pictures {
  const copies = new Map<string, HTMLImageElement>();
  const madeEager = new Map<Element, string>();

  const isWithin = (element: Element, area: Edges): boolean => {
    const frame = element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement;
    if (frame) return isWithin(frame, area);
    // An image of unknown size has no height yet, and one that fades in has no opacity.
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const touches = right >= area.left && left <= area.right && bottom >= area.top && top <= area.bottom;
    return element.ownerDocument === document && touches;
  };

  const copyOf = (url: string, owner: Document): HTMLImageElement => {
    if (!copies.has(url)) copies.set(url, Object.assign(new owner.defaultView!.Image(), { src: url }));
    return copies.get(url)!;
  };

  const backgroundsOf = (element: Element): string[] => {
    const { backgroundImage } = getComputedStyle(element);
    // Only the browser knows which image of a set it took.
    if (backgroundImage.includes('image-set(')) return [];
    return Array.from(backgroundImage.matchAll(/url\("((?:[^"\\]|\\.)+)"\)/g), ([, url]) =>
      url!.replace(/\\(.)/g, '$1'),
    );
  };

  const ownImage = (element: Element): Picture[] => {
    if (element.localName !== 'img') return [];
    const image = element as HTMLImageElement;
    const url = image.currentSrc || image.src;
    const isCounter = image.width === 1 && image.height === 1;
    return (url || !image.complete) && !isCounter ? [{ element, url, image }] : [];
  };

  return {
    within(area, masked) {
      const elements = view.roots().flatMap((root) => Array.from(root.querySelectorAll('*')));
      return elements.flatMap((element) => {
        const own = ownImage(element);
        const backgrounds = backgroundsOf(element);
        if (own.length + backgrounds.length === 0 || !isWithin(element, area)) return [];
        if (!element.checkVisibility() || [element, ...view.ancestorsOf(element)].some((one) => masked.has(one)))
          return [];
        return [...own, ...backgrounds.map((url) => ({ element, url, image: copyOf(url, element.ownerDocument) }))];
      });
    },
    load(pictures) {
      for (const { image } of pictures) {
        if (image.complete || image.loading !== 'lazy') continue;
        madeEager.set(image, image.getAttribute('loading')!);
        image.loading = 'eager';
      }
    },
    restore() {
      for (const [image, loading] of madeEager) image.setAttribute('loading', loading);
    },
  };
}
