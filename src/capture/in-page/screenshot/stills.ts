// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Overrides } from './overrides.js';
import type { Picture } from './pictures.js';

export interface Stills {
  /** Shows the first frame of each GIF, which must have loaded. False while a still is being prepared. */
  show(pictures: Picture[]): boolean;
  remove(): void;
}

/** No script can stop a GIF. But a canvas always gets its first frame, and that can be shown in its place. */
export function createStills(overrides: Overrides): Stills {
  const GIF = /^data:image\/(?:gif|apng)|^[^?#]*\.(?:gif|apng)(?:[?#]|$)/i;
  /** Null where the page may not read the pixels: they come from another origin. */
  const stills = new Map<string, HTMLImageElement | null>();
  const canvases: Element[] = [];

  const isGif = ({ url, element }: Picture): boolean => {
    const requests = element.ownerDocument.defaultView!.performance.getEntriesByName(url);
    return GIF.test(url) || requests.some((entry) => 'contentType' in entry && entry.contentType === 'image/gif');
  };

  const firstFrame = (image: HTMLImageElement): HTMLCanvasElement => {
    const canvas = image.ownerDocument.createElement('canvas');
    canvas.width = image.naturalWidth;
    canvas.height = image.naturalHeight;
    canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
  };

  const stillOf = ({ url, image }: Picture): HTMLImageElement | null => {
    if (!stills.has(url)) {
      try {
        const src = firstFrame(image).toDataURL();
        stills.set(url, Object.assign(new image.ownerDocument.defaultView!.Image(), { src }));
      } catch {
        stills.set(url, null);
      }
    }
    return stills.get(url) ?? null;
  };

  /** The last resort, since one more child can change which of the page's selectors match. */
  const swapForCanvas = (image: HTMLImageElement): void => {
    const canvas = firstFrame(image);
    const style = getComputedStyle(image);
    for (const name of style) canvas.style.setProperty(name, style.getPropertyValue(name), 'important');
    image.after(canvas);
    canvases.push(canvas);
    overrides.set(image, { display: 'none' });
  };

  return {
    show(pictures) {
      const gifs = pictures.filter((picture) => picture.image.naturalWidth > 0 && isGif(picture));
      if (gifs.map(stillOf).some((still) => still && !still.complete)) return false;
      for (const gif of gifs) {
        const { element, image, url } = gif;
        const still = stillOf(gif);
        // A Content-Security-Policy can forbid data URLs.
        const source = still?.naturalWidth ? `url("${still.src}")` : undefined;
        const { width, height, backgroundImage } = getComputedStyle(element);
        if (element !== image) {
          if (source)
            overrides.set(element, { 'background-image': backgroundImage.replaceAll(`url("${url}")`, source) });
        } else if (source) overrides.set(image, { content: source, width, height });
        else swapForCanvas(image);
      }
      return true;
    },
    remove() {
      for (const canvas of canvases.splice(0)) canvas.remove();
    },
  };
}
