/** Lets code in the page find the elements of a driver's locator or handle: they carry an attribute for a while. */
import { RenderLoopError, messageOf } from '../../base/errors.js';

/** A locator or an element handle, with the attribute that its elements get. */
export interface Marked {
  target: unknown;
  attribute: string;
}

interface ElementHandle {
  evaluate(run: typeof markAll, attribute: string): Promise<void>;
}

interface Markable {
  /** A Playwright locator, which may match any number of elements. */
  evaluateAll?(run: typeof markAll, attribute: string): Promise<void>;
  /** A Puppeteer locator. */
  waitHandle?(): Promise<ElementHandle>;
  mainFrame?: unknown;
}

function markAll(found: Element | Element[], attribute: string): void {
  for (const element of [found].flat()) element.setAttribute(attribute, '');
}

/** A locator may match other elements by the time that its marks are taken off, so the whole page is searched. */
function removeAll(attributes: string[]): void {
  let outermost = document;
  while (outermost.defaultView?.frameElement) outermost = outermost.defaultView.frameElement.ownerDocument;
  const roots: (Document | ShadowRoot)[] = [outermost];
  for (const root of roots) {
    for (const element of root.querySelectorAll('*')) {
      for (const attribute of attributes) element.removeAttribute(attribute);
      const inner = element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument;
      if (inner) roots.push(inner);
    }
  }
}

/** Such as `getByRole('timer')`. */
export function describeTarget(target: unknown): string {
  return (target as Markable).evaluateAll ? String(target) : 'an element that was passed';
}

async function markOne({ target, attribute }: Marked): Promise<void> {
  const markable = target as Markable;
  if (markable.mainFrame) throw new Error('it is a whole page');
  if (markable.evaluateAll) return markable.evaluateAll(markAll, attribute);
  const handle = (await markable.waitHandle?.()) ?? (target as ElementHandle);
  await handle.evaluate(markAll, attribute);
}

export async function setMarks(marks: Marked[]): Promise<void> {
  for (const marked of marks) {
    try {
      await markOne(marked);
    } catch (error) {
      const cause = messageOf(error)
        .split('\n')[0]!
        .replace(/[.:\s]+$/, '');
      throw new RenderLoopError('BROWSER', `Cannot use ${describeTarget(marked.target)}: ${cause}.`);
    }
  }
}

/** A page that closed or moved on has nothing left to clear. */
export async function clearMarks(
  frame: { evaluate(run: typeof removeAll, attributes: string[]): Promise<void> },
  marks: Marked[],
): Promise<void> {
  const attributes = marks.map(({ attribute }) => attribute);
  if (attributes.length > 0) await frame.evaluate(removeAll, attributes).catch(() => {});
}
