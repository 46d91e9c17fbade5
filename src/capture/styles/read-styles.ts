import { RenderLoopError } from '../../base/errors.js';
import { sleep } from '../../base/timers.js';
import { STATES, type State, type StyleReading } from '../../style/reading.js';
import { type Marked, clearMarks, setMarks } from '../browser/marks.js';
import { showUrl } from '../browser/stable-frame.js';
import { DEFAULT_TIMEOUT } from '../browser/time-limit.js';
import { finishReading, poll, readAtRest, readInState } from '../in-page/styles/steps.js';
import { type StyledTarget, withStyleHelpers } from './attach.js';
import { debuggedElements, forceState, openSession, stopDebugging } from './debugger.js';

export interface StyleReadOptions {
  states?: State[];
  /** The time for a locator to find its element, and as much again for the stylesheets and the reading. */
  timeout?: number;
  /** Elements that get an attribute in the reading. */
  marks?: Marked[];
}

/** Two frames at 60 Hz, with some room. */
const POLL_INTERVAL = 40;
/** A page that changes for ever is read all the same: what changes may be masked, or no matter of style. */
const MAX_CHANGING_POLLS = 25;
const TOO_SLOW = 'the page is very large or a script blocks it. Pass a locator for a part of it';

async function comeToRest({ helpers, inTime }: StyledTarget): Promise<void> {
  let awaited: string | undefined;
  for (let changing = 0; changing < MAX_CHANGING_POLLS;) {
    const { loading, changed } = await inTime(helpers.evaluate(poll), awaited);
    const [url] = loading;
    if (url === undefined && !changed) return;
    if (url === undefined) changing++;
    awaited = url ? `${showUrl(url)} is still loading. Answer its request` : 'the page keeps changing. Wait for it';
    await inTime(sleep(POLL_INTERVAL), awaited);
  }
}

async function readStates(styled: StyledTarget, states: State[]): Promise<void> {
  const { helpers, inTime } = styled;
  const refusal = (why: string): RenderLoopError => new RenderLoopError('BROWSER', `Cannot read "states": ${why}.`);
  const session = await inTime(openSession(styled));
  if (!session) throw refusal('only Chromium can force them. Pass a page of Chromium, or leave "states" out');
  try {
    const elements = await inTime(debuggedElements(session), TOO_SLOW);
    for (const state of states) {
      await inTime(forceState(session, elements, state), TOO_SLOW);
      if (!(await inTime(helpers.evaluate(readInState, state), TOO_SLOW))) {
        throw refusal('they cannot be forced in a frame of another site. Open its URL as a page');
      }
    }
  } finally {
    await stopDebugging(session);
  }
}

/** Reads the computed styles of a Playwright or Puppeteer page, locator or element handle, then restores the page. */
export function readStyles(
  target: unknown,
  { states: given = [], timeout = DEFAULT_TIMEOUT, marks = [] }: StyleReadOptions = {},
): Promise<StyleReading> {
  const states = STATES.filter((state) => given.includes(state));
  return withStyleHelpers(target, timeout, async (styled) => {
    const { helpers, frame, element, inTime } = styled;
    await comeToRest(styled);
    try {
      await inTime(setMarks(marks));
      await inTime(helpers.evaluate(readAtRest, element), TOO_SLOW);
    } finally {
      await inTime(clearMarks(frame, marks));
    }
    if (states.length > 0) await readStates(styled, states);
    return JSON.parse(await inTime(helpers.evaluate(finishReading, states), TOO_SLOW)) as StyleReading;
  });
}
