import { RenderLoopError } from '../../base/errors.js';
import type { Box } from '../../image/geometry.js';
import { asBuffer } from '../../image/image-bytes.js';
import { elementNamer, type ElementNamer, type Framing } from '../in-page/element-names.js';
import { covers, type Covers, type MaskFault } from '../in-page/covers.js';
import { stillness, type Stillness } from '../in-page/stillness.js';
import { timeLimit, type InTime } from './time-limit.js';
import { pageView } from '../in-page/page-view.js';
import { withSubject, type Handle, type Page, type Subject } from './target.js';

export interface ShotOptions {
  /** Plain CSS selectors of elements to cover. One that matches nothing is fine. */
  mask?: string[];
  /** The same, for elements whose children stay in view. */
  maskText?: string[];
  /** The whole document instead of the viewport. An element is always shot whole. */
  fullPage?: boolean;
  /** Milliseconds for a locator to find its element, and as many for the page to come to rest. Default 10,000. */
  timeout?: number;
}

export interface Shot {
  /** A PNG in device pixels. */
  bytes: Uint8Array;
  /** `chromium`, `firefox` or `webkit`. */
  browser: string;
  /** A short selector of the element at each region, or null where there is none or the page has gone. */
  elementsAt(this: void, regions: Box[]): Promise<(string | null)[]>;
}

interface Tools {
  still: Stillness;
  covers: Covers;
  nameElements: ElementNamer;
  target: Element | null;
}

const DEFAULT_TIMEOUT = 10_000;
const PNG_WIDTH_AT = 16;
const LONGEST_TIMER = 2 ** 31 - 1;
/** Tidying up must not wait for ever on a page that hangs. */
const RELEASE_TIMEOUT = 2_000;
const HANGS = 'the page did not answer. Check that no script or dialog blocks it';
const CUT_OFF =
  'The element is larger than the scrolling box or frame around it, so a part of it would not be compared. Enlarge the viewport, or take the screenshot of that box.';

/** Drivers send one function at a time, so the parts that share a view are joined as source text. */
const TOOLS = `((view) => ({
  still: (${String(stillness)})(view),
  covers: (${String(covers)})(view),
  nameElements: (${String(elementNamer)})(view),
  target: null,
}))((${String(pageView)})())`;

const turns = new WeakMap<Page, Promise<unknown>>();

/** Two shots of one page at once would each show the other's covers. */
function inTurn<T>(page: Page, work: () => Promise<T>): Promise<T> {
  const turn = (turns.get(page) ?? Promise.resolve()).then(work, work);
  turns.set(page, turn);
  return turn;
}

function checkOptions({ mask, fullPage, timeout }: Required<ShotOptions>): void {
  const refuse = (message: string): never => {
    throw new RenderLoopError('USAGE', message);
  };
  if (!Array.isArray(mask) || mask.some((selector) => typeof selector !== 'string')) {
    refuse("`mask` must be a list of CSS selectors, such as ['.clock'].");
  }
  if (typeof fullPage !== 'boolean') refuse('`fullPage` must be true or false.');
  if (!Number.isInteger(timeout) || timeout < 1 || timeout > LONGEST_TIMER) {
    refuse(`\`timeout\` is ${String(timeout)}. It must be a whole number of milliseconds, at least 1.`);
  }
}

function maskError({ selector, fault }: MaskFault): RenderLoopError {
  const mask = `The mask ${JSON.stringify(selector)}`;
  return fault === 'invalid'
    ? new RenderLoopError('BAD_SELECTOR', `${mask} is not a selector that the browser accepts. Use plain CSS.`)
    : new RenderLoopError('USAGE', `${mask} covers the whole screenshot, so nothing would be compared. Narrow it.`);
}

async function withTools<T>(subject: Subject, inTime: InTime, use: (tools: Handle<Tools>) => Promise<T>): Promise<T> {
  const tools = await inTime(subject.frame.evaluateHandle<Tools>(TOOLS), HANGS);
  try {
    const aim = (own: Tools, element: unknown): void => void (own.target = element as Element | null);
    await inTime(tools.evaluate(aim, subject.element), HANGS);
    return await use(tools);
  } finally {
    const release = tools.evaluate((own) => {
      own.covers.remove();
      own.still.release();
    });
    // A page that closed or moved on has nothing left to restore.
    await timeLimit(RELEASE_TIMEOUT)(release, HANGS).catch(() => {});
    tools.dispose().catch(() => {});
  }
}

function shoot({ page, element }: Subject, { fullPage, timeout }: Required<ShotOptions>): Promise<Uint8Array> {
  // Playwright hides the caret by editing style attributes, and it is hidden already.
  const options = { type: 'png', ...(page.context && { caret: 'initial', scale: 'device', timeout }) };
  return element ? element.screenshot(options) : page.screenshot({ ...options, fullPage });
}

/** Runs in the page. False when a part of the target cannot be shown. */
function prepareFrame(own: Tools, { mask, maskText }: Required<ShotOptions>): boolean {
  own.covers.remove();
  own.still.hold();
  if (own.target) own.still.reveal(own.target);
  own.covers.draw(mask, maskText);
  return !own.target || own.still.fitsScrollers(own.target);
}

async function steadyFrame(
  subject: Subject,
  options: Required<ShotOptions>,
  { tools, inTime }: { tools: Handle<Tools>; inTime: InTime },
): Promise<Buffer> {
  let previous: Buffer | undefined;
  let unsteady: string | undefined;
  for (let frames = 1; ; frames++) {
    const fonts = tools.evaluate((own) => own.still.fontsLoaded());
    await inTime(fonts, unsteady ?? 'the page or its fonts are still loading. Check for requests that never end');
    if (!(await inTime(tools.evaluate(prepareFrame, options), unsteady ?? HANGS)))
      throw new RenderLoopError('USAGE', CUT_OFF);
    const slow = 'the browser did not deliver two frames. Check that the target is visible';
    const frame = asBuffer(await inTime(shoot(subject, options), unsteady ?? slow));
    if (previous?.equals(frame)) return frame;
    if (previous) unsteady = `the page kept changing over ${frames} frames. Stop or \`mask\` what moves`;
    previous = frame;
  }
}

/** Runs in the page. A phone shrinks a wide page to fit, so the viewport's scale comes from the image's width. */
function framingOf(own: Tools, { fullPage, imageWidth }: { fullPage: boolean; imageWidth: number }): Framing {
  if (!own.target && !fullPage) return { scrollX, scrollY, scale: imageWidth / innerWidth };
  const root = document.documentElement;
  const growsLeft = getComputedStyle(document.body ?? root).direction === 'rtl';
  return { scrollX: growsLeft ? root.clientWidth - root.scrollWidth : 0, scrollY: 0, scale: devicePixelRatio };
}

/** Runs in the page. It goes by features, because device emulation replaces the user agent. */
function engineName(): string {
  if ('mozInnerScreenX' in window) return 'firefox';
  return navigator.vendor.startsWith('Apple') ? 'webkit' : 'chromium';
}

/** Runs in the page. The target is revealed again, since what is scrolled out of its box counts as not shown. */
function nameElements(own: Tools, [regions, framing]: [Box[], Framing]): (string | null)[] {
  if (own.target) own.still.reveal(own.target);
  return own.nameElements(regions, framing, own.target);
}

function capture(subject: Subject, options: Required<ShotOptions>): Promise<[Buffer, string, Framing]> {
  const inTime = timeLimit(options.timeout);
  return withTools(subject, inTime, async (tools) => {
    const checked = tools.evaluate(
      (own, { mask, maskText }: Required<ShotOptions>) => own.covers.check(mask, maskText, own.target),
      options,
    );
    const fault = await inTime(checked, HANGS);
    if (fault) throw maskError(fault);
    const bytes = await steadyFrame(subject, options, { tools, inTime });
    const image = { fullPage: options.fullPage, imageWidth: bytes.readUInt32BE(PNG_WIDTH_AT) };
    const framing = await inTime(tools.evaluate(framingOf, image), HANGS);
    const named = subject.page.context?.().browser()?.browserType().name();
    return [bytes, named ?? (await inTime(subject.frame.evaluate(engineName), HANGS)), framing];
  });
}

/** Shoots a Playwright or Puppeteer page, locator or element handle once it is at rest, then restores the page. */
export async function takeScreenshot(
  target: unknown,
  { mask = [], maskText = [], fullPage = false, timeout = DEFAULT_TIMEOUT }: ShotOptions = {},
): Promise<Shot> {
  const options = { mask, maskText, fullPage, timeout };
  checkOptions(options);
  const onTarget = <T>(work: (subject: Subject) => Promise<T>): Promise<T> =>
    withSubject(target, { verb: 'take a screenshot', timeout }, (subject) => inTurn(subject.page, () => work(subject)));
  const [bytes, browser, framing] = await onTarget((subject) => capture(subject, options));

  const elementsAt = (regions: Box[]): Promise<(string | null)[]> =>
    onTarget((subject) => {
      const inTime = timeLimit(timeout);
      return withTools(subject, inTime, (tools) => inTime(tools.evaluate(nameElements, [regions, framing]), HANGS));
      // The names only explain a failure, and must not take its place.
    }).catch(() => regions.map(() => null));
  return { bytes, browser, elementsAt };
}
