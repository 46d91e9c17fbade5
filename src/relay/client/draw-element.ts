import { type Options, createContext, destroyContext, domToCanvas } from 'modern-screenshot';
import { cloneRepairs } from './clone-repairs.js';
import { copyPixels, isBlank, createContext2d, uniformColour, assertCanvasesReadable } from './pixels.js';
import { nextFrame } from './readiness.js';

/** The library waits this long for each lazy image that is out of view, since those never load. */
const MEDIA_WAIT_MS = 1000;
const FETCH_WAIT_MS = 5000;
/** The default margin of a p or an h1 would push it out of its own picture. */
const IN_PLACE = { margin: '0', translate: 'none' };
const DARK_BACKGROUND = '#121212';

/** Stands in for an image that cannot be fetched. Its colour follows the URL, so a swapped image still shows. */
function placeholderFor(image?: HTMLImageElement | SVGImageElement): string {
  const url = image?.getAttribute('src') ?? image?.getAttribute('href') ?? '';
  let hash = 0;
  for (const letter of url) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  // The multiplication gives similar URLs distant colours.
  const rgb = Math.imul(hash + 1, 0x9e3779b1) >>> 8;
  const context = createContext2d(1, 1);
  context.fillStyle = `#${rgb.toString(16).padStart(6, '0')}`;
  context.fillRect(0, 0, 1, 1);
  return context.canvas.toDataURL();
}

function wholePageOptions(root: Element): Options {
  return {
    width: root.scrollWidth,
    height: root.scrollHeight,
    // The library shifts the body by the window's scroll position, though all of the page is in the picture.
    onCloneNode(clone) {
      const body = (clone as Element).querySelector('body');
      if (body) body.style.transform = getComputedStyle(document.body).transform;
    },
  };
}

/** A transform would move the element out of its picture, so it is drawn as laid out. */
function untransformed(element: Element): Options {
  if (!(element instanceof HTMLElement) || getComputedStyle(element).transform === 'none') return {};
  // offsetWidth is rounded, and a fraction too little would wrap the text.
  return { width: element.offsetWidth + 1, height: element.offsetHeight, style: { ...IN_PLACE, transform: 'none' } };
}

async function render(element: Element): Promise<HTMLCanvasElement> {
  const context = await createContext(element, {
    timeout: MEDIA_WAIT_MS,
    // The default takes any cached copy, however old.
    fetch: { requestInit: { cache: 'no-cache' }, placeholderImage: placeholderFor },
    features: { restoreScrollPosition: true },
    ...cloneRepairs(element),
    style: IN_PLACE,
    ...(element === document.documentElement ? wholePageOptions(element) : untransformed(element)),
  });
  context.timeout = FETCH_WAIT_MS;
  try {
    await nextFrame();
    assertCanvasesReadable(element);
    return await domToCanvas(context);
  } finally {
    destroyContext(context);
  }
}

/** The library draws a bare SVG without the page's styles, so it is cut out of the HTML around it. */
async function renderSvg(element: Element, box: DOMRect): Promise<HTMLCanvasElement> {
  let host = element;
  while (host.parentElement && (host instanceof SVGElement || host.clientWidth * host.clientHeight === 0)) {
    host = host.parentElement;
  }
  const { left, top } = host.getBoundingClientRect();
  const context = createContext2d(Math.ceil(box.width), Math.ceil(box.height));
  context.drawImage(await render(host), Math.round(left - box.left), Math.round(top - box.top));
  return context.canvas;
}

/** The colours behind an element, nearest first. The body's colour fills the window when the root has none. */
function backdropOf(element: Element): string[] {
  const colours: string[] = [];
  for (let above = element.parentElement; above; above = above.parentElement) {
    colours.push(getComputedStyle(above).backgroundColor);
  }
  const { backgroundColor, colorScheme } = getComputedStyle(document.documentElement);
  const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const dark = colorScheme.includes('dark') && (prefersDark || !colorScheme.includes('light'));
  return [
    ...colours,
    backgroundColor,
    getComputedStyle(document.body).backgroundColor,
    dark ? DARK_BACKGROUND : 'white',
  ];
}

/** Draws an element at one pixel per CSS pixel, on the colours that are behind it. */
export async function drawElement(element: Element, what: string): Promise<HTMLCanvasElement> {
  const isPage = element === document.documentElement;
  const box = element.getBoundingClientRect();
  if (!isPage && (box.width < 1 || box.height < 1)) {
    throw new Error(`The capture is blank: ${what} takes up no space. Make it visible, or capture another element.`);
  }
  const rendered = element instanceof SVGElement ? await renderSvg(element, box) : await render(element);
  const picture = copyPixels(rendered);
  const drewNothing = isBlank(picture);
  picture.globalCompositeOperation = 'destination-over';
  for (const colour of backdropOf(element)) {
    picture.fillStyle = colour;
    picture.fillRect(0, 0, picture.canvas.width, picture.canvas.height);
  }
  if (drewNothing || ((isPage || element === document.body) && uniformColour(picture))) {
    throw new Error(`The capture is blank: ${what} shows nothing. Check the console of the tab, or set "waitFor".`);
  }
  return picture.canvas;
}
