import type { Site } from '../../suite/walk/site.js';
import { sameOrigins } from './own-origin.js';

export type Side = 0 | 1;
export type Both<T> = [before: T, after: T];

export function both<T>(make: (side: Side) => T): Both<T> {
  return [make(0), make(1)];
}

/** Waits for both, also when one fails, so that no request outlives the comparison. */
export async function onBoth<T>(work: (side: Side) => Promise<T>): Promise<Both<T>> {
  const running = both(work);
  await Promise.allSettled(running);
  return Promise.all(running);
}

/** The two sites of a comparison. */
export class Sides {
  readonly sites: Both<Site>;
  /** The side that is fetched twice to learn the noise. Absent where nothing can vary. */
  readonly sampled: Side | undefined;
  private readonly rewriters: ((text: string) => string)[];

  constructor(sites: Both<Site>, { inBrowser }: { inBrowser: boolean }) {
    this.sites = sites;
    this.rewriters = sameOrigins(sites);
    // The old side, if it can: noise that only the new one has is a change.
    this.sampled = ([0, 1] as const).find((side) => inBrowser || !sites[side].folder);
  }

  /** A text of one side, with the site's own address as the other side reads it. */
  rewrite(side: Side, text: string): string {
    return this.rewriters[side]!(text);
  }
}
