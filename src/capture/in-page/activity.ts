/** What a page is doing, as far as it can tell itself. */
export interface Activity {
  isLoaded: boolean;
  /** Milliseconds since its DOM last changed, or a timer that was waited for ran. */
  stillFor: number;
  /** It has a timer that is about to run, or scripts that leave it no idle moment. */
  isWorking: boolean;
  /** What tells a reader that more is to come, such as `"Loading…"`. */
  placeholder?: string;
  /** The URLs of answers to `fetch` whose body it does not read. The browser may never report those as ended. */
  unread: string[];
}

export const ACTIVITY_KEY = 'render-loop.activity';

/**
 * Runs before the page's own scripts, and leaves a function that answers its `Activity` under `Symbol.for(key)`.
 * It is sent to the page as source text, so it must use nothing outside itself.
 */
export function watchActivity(key: string): void {
  // A longer timer is a poll or a time-out, and no part of rendering.
  const MAX_DELAY_MS = 3000;
  const MAX_BUSY_MS = 200;
  const SPINNERS = '[class*="spinner" i], [class*="loader" i], [class*="skeleton" i], .animate-spin';
  const now = performance.now.bind(performance);
  const waiting = new Set<unknown>();
  let changedAt = now();
  let running: unknown;

  const observer = new MutationObserver(() => {
    changedAt = now();
  });
  const observe = (root: Node): void =>
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  observe(document);
  Element.prototype.attachShadow = new Proxy(Reflect.get(Element.prototype, 'attachShadow'), {
    apply(attach, element, options) {
      const root = Reflect.apply(attach, element, options) as ShadowRoot;
      observe(root);
      return root;
    },
  });

  const starting: ProxyHandler<typeof window.setTimeout> = {
    apply(start, _self, [callback, delay, ...rest]: unknown[]) {
      const run = (...values: unknown[]): void => {
        running = callback;
        try {
          Reflect.apply(callback as () => void, window, values);
        } finally {
          running = undefined;
          if (waiting.delete(id)) changedAt = now();
        }
      };
      const isWatched = typeof callback === 'function' && !(Number(delay) > MAX_DELAY_MS);
      const id: unknown = Reflect.apply(start, window, [isWatched ? run : callback, delay, ...rest]);
      // A callback that schedules itself again is a loop. Like an interval, it is waited for once.
      if (isWatched && callback !== running) waiting.add(id);
      return id;
    },
  };
  const clearing: ProxyHandler<typeof window.clearTimeout> = {
    apply(clear, _self, [id]: unknown[]) {
      waiting.delete(id);
      Reflect.apply(clear, window, [id]);
    },
  };
  for (const name of ['setTimeout', 'setInterval'])
    Reflect.set(window, name, new Proxy(Reflect.get(window, name), starting));
  for (const name of ['clearTimeout', 'clearInterval'])
    Reflect.set(window, name, new Proxy(Reflect.get(window, name), clearing));

  let answers: { url: string; response: Response }[] = [];
  window.fetch = new Proxy(window.fetch, {
    async apply(send, _self, values: [input: Request | URL | string]) {
      const response = (await Reflect.apply(send, window, values)) as Response;
      const [input] = values;
      // An opaque answer does not tell its URL.
      const url = response.url || new URL(input instanceof Request ? input.url : input, document.baseURI).href;
      answers.push({ url, response });
      return response;
    },
  });

  const findPlaceholder = (): string | undefined => {
    const shown = (selector: string): Element[] =>
      [...document.querySelectorAll(selector)].filter((element) =>
        element.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
      );
    const neverStops = (element: Element): boolean =>
      element.getAnimations({ subtree: true }).some(({ effect }) => effect?.getTiming().iterations === Infinity);
    if (shown('[aria-busy="true"]').length > 0) return 'an element with aria-busy';
    if (shown('[role="progressbar"]:not([aria-valuenow])').length > 0) return 'a progress bar';
    if (shown(SPINNERS).some(neverStops)) return 'a spinner';
    const text = document.body?.innerText.trim() ?? '';
    const [words] = /^loading(?: [\p{L} ]{1,30})?(?:…|\.\.\.)$/imu.exec(text) ?? /^loading$/i.exec(text) ?? [];
    return words && JSON.stringify(words);
  };
  const whenIdle = requestIdleCallback.bind(window);
  const activity = async (): Promise<Activity> => {
    // A framework may render for a long time before it touches the DOM.
    const { didTimeout } = await new Promise<IdleDeadline>((resolve) => whenIdle(resolve, { timeout: MAX_BUSY_MS }));
    answers = answers.filter(({ response }) => !response.bodyUsed && !response.body?.locked);
    return {
      isLoaded: document.readyState === 'complete' && document.fonts.status === 'loaded',
      stillFor: now() - changedAt,
      isWorking: waiting.size > 0 || didTimeout,
      placeholder: findPlaceholder(),
      unread: answers.map(({ url }) => url),
    };
  };
  Object.defineProperty(window, Symbol.for(key), { value: activity });
}

/** Undefined in a document that is not watched. */
export function readActivity(key: string): Promise<Activity> | undefined {
  return (Reflect.get(window, Symbol.for(key)) as (() => Promise<Activity>) | undefined)?.();
}
