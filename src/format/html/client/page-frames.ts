/** The Page view: each side in a frame that can run and load nothing. */
import type { DrawnChange } from '../../../diff/draw/page-view.js';
import type { Detail } from '../model.js';
import { button, element, whenShown } from './dom.js';
import { longList } from './long-list.js';
import { stepper } from './stepper.js';

// The build puts styles/frame.css here as text.
declare const FRAME_STYLE: string;

/** The event that tells the frames of a page that another change may be wanted. */
export const FILTERED = 'filtered';

const FIRST_CHANGES = 5;
const CAPTIONS = { before: 'Before', after: 'After' };
const POLICY = `default-src 'none'; style-src 'unsafe-inline'`;
const MARGIN = 24;

/** Says which change to open on. */
export type Wanted = (changes: DrawnChange[]) => number;

type Side = keyof typeof CAPTIONS;

export interface PageFrames {
  changes: HTMLElement;
  controls: HTMLElement;
  stage: HTMLElement;
}

function frameOf(side: Side, markup: string): HTMLIFrameElement {
  const frame = element('iframe');
  // The same origin lets this page scroll the frame. No script runs in it.
  frame.setAttribute('sandbox', 'allow-same-origin');
  frame.title = CAPTIONS[side];
  frame.srcdoc =
    `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">` +
    `<style>${FRAME_STYLE}</style><body class="${side}">${markup}`;
  // A click in the frame takes the keyboard there.
  frame.addEventListener('load', () => {
    frame.contentDocument?.addEventListener('keydown', (event) =>
      frame.dispatchEvent(new KeyboardEvent('keydown', event)),
    );
  });
  return frame;
}

/** Scrolls the frame alone, where `scrollIntoView` would move the report too. */
function reveal({ contentDocument, contentWindow, clientHeight, clientWidth }: HTMLIFrameElement, id?: string): void {
  contentDocument?.querySelector('.current')?.classList.remove('current');
  const target = id === undefined ? null : contentDocument?.getElementById(id);
  if (!target) return;
  target.classList.add('current');
  const words = [...target.children].find(({ localName }) => localName === 'mark');
  const isTall = target.getBoundingClientRect().height > clientHeight;
  const { top, left, height, width } = ((isTall && words) || target).getBoundingClientRect();
  const room = (whole: number, part: number): number => Math.max(MARGIN, (whole - part) / 2);
  const fitsAcross = left + width + contentWindow!.scrollX <= clientWidth;
  contentWindow!.scrollBy(
    fitsAcross ? -contentWindow!.scrollX : left - room(clientWidth, width),
    top - room(clientHeight, height),
  );
}

/** A short page gets a short frame. */
function fitHeight(stage: HTMLElement, frames: HTMLIFrameElement[]): void {
  const heights = frames.map(({ contentDocument }) => contentDocument?.documentElement?.offsetHeight ?? 0);
  stage.style.setProperty('--content-height', `${Math.max(...heights) + MARGIN}px`);
}

export function pageFrames(page: NonNullable<Detail['page']>, wanted: Wanted): PageFrames {
  const sides = (['before', 'after'] as const).filter((side) => page[side] !== undefined);
  const frames = sides.map((side) => frameOf(side, page[side]!));
  const figures = sides.map((side, index) =>
    element('figure', '', element('figcaption', '', CAPTIONS[side]), frames[index]),
  );
  const stage = element('div', `frames sides-${sides.length}`, ...figures);
  const list = element('ul', 'changes');
  const line = element('code', 'muted');
  let current = wanted(page.changes);

  const show = (): void => {
    fitHeight(stage, frames);
    sides.forEach((side, index) => reveal(frames[index]!, page.changes[current]?.[side]));
    list.querySelector('.current')?.classList.remove('current');
    list.children[current]?.classList.add('current');
    // The list may not reach that far yet.
    line.textContent = list.children[current] ? '' : (page.changes[current]?.text ?? '');
  };
  const steps = stepper('change', page.changes.length, (index) => {
    current = index;
    show();
  });
  for (const frame of frames) frame.addEventListener('load', show);
  if (page.changes.length > 0) {
    whenShown(stage, () => steps.goTo(current));
    stage.addEventListener(FILTERED, () => steps.goTo(wanted(page.changes)));
  }

  const render = (index: number): HTMLElement =>
    element(
      'li',
      '',
      button(page.changes[index]!.text, () => steps.goTo(index)),
    );
  const changes = longList(list, {
    items: [...page.changes.keys()],
    first: FIRST_CHANGES,
    render,
  });
  const note = element('p', 'muted', 'Drawn without the site’s styles, scripts and images.');
  return {
    changes,
    controls: element('span', 'controls', steps.controls, line),
    stage: element('div', '', stage, note),
  };
}
