/** A page that has just loaded counts as drawn once its DOM has been still this long. */
const QUIET_MS = 200;
/** Later than this after loading, a page that still changes is taken to be animated. */
const SETTLE_MS = 2000;
/** An occluded window can stop its frames without counting as hidden. */
const FRAME_MS = 250;
const POLL_MS = 50;

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Resolves inside the next frame, after the app's own drawing: the one moment a WebGL canvas can be read. */
export function nextFrame(): Promise<unknown> {
  if (document.hidden) return Promise.resolve();
  return Promise.race([new Promise((resolve) => requestAnimationFrame(resolve)), pause(FRAME_MS)]);
}

export function select(selector: string): Element | null {
  try {
    return document.querySelector(selector);
  } catch {
    throw new Error(`"${selector}" is not a valid CSS selector. Check its spelling.`);
  }
}

async function waitForQuietDom(deadline: number): Promise<void> {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const end = Math.min(deadline, (navigation?.loadEventEnd || performance.now()) + SETTLE_MS);
  let changed = true;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  while (changed && performance.now() < end) {
    changed = false;
    await pause(QUIET_MS);
  }
  observer.disconnect();
}

/** Waits until the page is worth capturing, and throws at `deadline`, a time of `performance.now()`. */
export async function waitForPage(waitFor: string | undefined, deadline: number): Promise<void> {
  const until = async (done: () => unknown, timeoutMessage: string): Promise<void> => {
    while (!done()) {
      if (performance.now() >= deadline) throw new Error(timeoutMessage);
      await pause(POLL_MS);
    }
  };
  const stuck = `${location.href} did not finish loading in time. Look for a stuck request, or raise the relay's timeout.`;
  await until(() => document.readyState === 'complete', stuck);
  if (waitFor !== undefined) {
    await until(() => select(waitFor), `"${waitFor}" did not appear in ${location.href} in time. Check "waitFor".`);
  }
  await waitForQuietDom(deadline);
  await until(() => document.fonts.status === 'loaded', stuck);
}
