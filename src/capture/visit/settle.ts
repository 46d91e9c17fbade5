/** Waits until a page has rendered. */
import { performance } from 'node:perf_hooks';
import type { Page } from 'playwright-core';
import { RenderLoopError, messageOf } from '../../base/errors.js';
import { sleep } from '../../base/timers.js';
import { ACTIVITY_KEY, type Activity, readActivity, watchActivity } from '../in-page/activity.js';
import { Traffic } from './traffic.js';

/** Longer than the gap between an answer and its rendering, and shorter than the tick of a clock. */
const QUIET_MS = 300;
/** A page that has all it asked for and still moves after this long is animated, or polls. */
const PATIENCE_MS = 5000;
const POLL_MS = 50;
const HANGS = 'the page did not answer. Look for a script that never ends';

export class Settling {
  /** The page answers, and has nothing that matches the awaited selector. */
  lacksElement = false;
  private obstacle: string | undefined;
  private readonly page: Page;
  private readonly traffic: Traffic;

  constructor(page: Page) {
    this.page = page;
    this.traffic = new Traffic(page);
  }

  /** Call it before the page is sent anywhere. */
  async watch(): Promise<void> {
    await this.page.addInitScript(watchActivity, ACTIVITY_KEY);
  }

  /** Answers a doubt, for a page that never came to rest. `check` may throw to end the wait. */
  async wait(
    { waitFor, endsAt }: { waitFor?: string; endsAt: number },
    check: () => void,
  ): Promise<string | undefined> {
    let readySince: number | undefined;
    for (; !this.page.isClosed(); await sleep(POLL_MS)) {
      check();
      const activity = await this.activity();
      this.traffic.forget(activity?.unread ?? []);
      this.obstacle = activity ? await this.missing(activity, waitFor) : HANGS;
      if (!activity || this.obstacle) {
        readySince = undefined;
        continue;
      }
      const unrest = this.unrest(activity);
      // The selector says that the page is there, whatever else is still to come.
      const placeholder = waitFor === undefined ? activity.placeholder : undefined;
      if (!unrest && !placeholder) return undefined;
      readySince ??= performance.now();
      // A short time limit still leaves room to read a page that is ready.
      if (performance.now() - readySince < Math.min(PATIENCE_MS, (endsAt - readySince) * 0.8)) continue;
      if (waitFor !== undefined) return undefined;
      return placeholder ? `still shows ${placeholder}` : unrest;
    }
    throw new Error('the page was closed');
  }

  /** What the page is waited for, as the cause of a time-out. */
  get cause(): string {
    return this.traffic.hasDocument ? (this.obstacle ?? HANGS) : 'the server did not answer. Check the server';
  }

  private unrest({ isLoaded, stillFor, isWorking }: Activity): string | undefined {
    if (!isLoaded || this.traffic.quietFor < QUIET_MS) return 'keeps a request open, or keeps sending new ones';
    if (stillFor < QUIET_MS || isWorking) return 'keeps changing, or keeps setting timers';
    return undefined;
  }

  /** Undefined while one document gives way to the next. */
  private activity(): Promise<Activity | undefined> {
    return this.page.evaluate(readActivity, ACTIVITY_KEY).catch(() => undefined);
  }

  /** What the page cannot do without. A selector says when it is ready, whatever requests stay open. */
  private async missing({ isLoaded }: Activity, waitFor: string | undefined): Promise<string | undefined> {
    if (waitFor !== undefined) {
      this.lacksElement = !(await this.has(waitFor));
      if (!this.lacksElement) return undefined;
      return `nothing matched ${JSON.stringify(waitFor)}. Check the selector and the page`;
    }
    const { awaited } = this.traffic;
    if (!awaited && isLoaded) return undefined;
    const what = awaited ? `its request for ${awaited} did not end` : 'it did not finish loading';
    return `${what}. If it never does, name an element to wait for with --wait-for or "waitFor"`;
  }

  private async has(selector: string): Promise<boolean> {
    try {
      return (await this.page.locator(`css=${selector}`).count()) > 0;
    } catch (error) {
      if (!/selector/i.test(messageOf(error))) return false;
      throw new RenderLoopError('BAD_SELECTOR', `Cannot wait for ${JSON.stringify(selector)}: it is no CSS selector.`);
    }
  }
}
