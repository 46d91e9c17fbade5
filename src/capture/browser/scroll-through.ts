import { after, sleep } from '../../base/timers.js';
import { nextFrame, scrollFurther, scrollToTarget, startScrolling } from '../in-page/screenshot/steps.js';
import type { AttachedTarget } from './attach.js';
import type { DriverPage, DriverRequest } from './target.js';
import { PAGE_HANGS } from './time-limit.js';

/** Scroll handlers are commonly throttled to 100 ms. */
const HANDLER_DELAY = 120;
/** A request that takes longer may be a poll that never ends. */
const MAX_REQUEST_WAIT = 3_000;
/** A page without scripts, or in a tab behind another, never reports a frame. */
const MAX_FRAME_WAIT = 1_000;
const POLL = 20;
const BRINGS_CONTENT = /^(?:fetch|xhr|script|stylesheet|document)$/;
const NO_END =
  'scrolling did not reach the end of the page. If it has none, take the viewport or one element. Otherwise show less';

interface Requests {
  /** Waits for the requests that have started since the watch began. */
  finished(): Promise<void>;
  stop(): void;
}

function watchRequests(page: DriverPage): Requests {
  const open = new Map<DriverRequest, () => void>();
  const end = (request: DriverRequest): void => {
    open.get(request)?.();
    open.delete(request);
  };
  const start = (request: DriverRequest): void => {
    if (!BRINGS_CONTENT.test(request.resourceType())) return;
    const cancel = after(MAX_REQUEST_WAIT, () => end(request));
    open.set(request, cancel);
  };
  const listeners = Object.entries({ request: start, requestfinished: end, requestfailed: end });
  for (const [event, listener] of listeners) page.on(event, listener);
  return {
    async finished() {
      const started = [...open.keys()];
      while (started.some((request) => open.has(request))) await sleep(POLL);
    },
    stop() {
      for (const [event, listener] of listeners) page.off(event, listener);
      [...open.keys()].forEach(end);
    },
  };
}

/** Makes a function that waits for the page's next frame. Once none has come, it no longer waits. */
export function frameWaiter({ frame }: AttachedTarget): () => Promise<void> {
  let reportsFrames = true;
  return async () => {
    if (!reportsFrames) return sleep(POLL);
    let cancel = (): void => {};
    const late = new Promise<boolean>((resolve) => (cancel = after(MAX_FRAME_WAIT, () => resolve(false))));
    reportsFrames = await Promise.race([frame.evaluate(nextFrame).then(() => true), late]).finally(cancel);
  };
}

/** Scrolls past all of the target or the page, and waits for what that makes the page ask for. */
export async function scrollThrough(attached: AttachedTarget, waitForFrame: () => Promise<void>): Promise<void> {
  const { page, helpers, withinLimit } = attached;
  const requests = watchRequests(page);
  try {
    await withinLimit(helpers.evaluate(scrollToTarget), PAGE_HANGS);
    await withinLimit(waitForFrame(), PAGE_HANGS);
    await withinLimit(helpers.evaluate(startScrolling), PAGE_HANGS);
    for (let steps = 1, round = 0; steps > 0; round++) {
      for (steps = 0; await withinLimit(helpers.evaluate(scrollFurther), NO_END); steps++) {
        await withinLimit(waitForFrame(), NO_END);
      }
      if (steps > 0) await withinLimit(sleep(HANDLER_DELAY), NO_END);
      if (steps > 0 || round === 0) await withinLimit(requests.finished().then(waitForFrame), NO_END);
    }
  } finally {
    requests.stop();
  }
}
