import { mapLimited } from '../../base/limit-concurrency.js';
import type { Frontier, Yield } from './frontier.js';
import type { Lead } from './leads.js';

/** Leads are taken so many at a time, and heard of in their order, so that the result does not depend on timing. */
export const BATCH = 16;

export interface WalkOptions {
  concurrency: number;
  maxPages: number;
  /** `total` grows as links are found. */
  onProgress?(this: void, done: number, total: number): void;
}

export interface Walker<T> {
  /** Fetches a lead. It runs for several at once. */
  visit(lead: Lead): Promise<T>;
  /** Hears of each in order. What it does not keep of a page is let go. */
  settle(lead: Lead, visited: T): Yield | Promise<Yield>;
  /** Runs once the first leads are settled. It adds those that no page may link to. */
  addUnlinked(): Promise<void>;
  /** Runs whenever no lead is left. */
  addLast?(): void;
}

/** Visits leads until none is left or the limit is met. Answers how many. */
export async function walk<T>(frontier: Frontier, walker: Walker<T>, options: WalkOptions): Promise<number> {
  const { concurrency, maxPages, onProgress } = options;
  let done = 0;
  const visit = async (lead: Lead): Promise<T> => {
    const visited = await walker.visit(lead);
    done++;
    onProgress?.(done, Math.max(done + 1, Math.min(frontier.size, maxPages)));
    return visited;
  };
  const step = async (most: number): Promise<boolean> => {
    const leads = frontier.take(Math.min(most, maxPages - done));
    const visited = await mapLimited(leads, concurrency, visit);
    for (const [index, lead] of leads.entries()) frontier.report(lead, await walker.settle(lead, visited[index]!));
    return leads.length > 0;
  };
  const drain = async (): Promise<void> => {
    let hasMore = true;
    while (hasMore) hasMore = await step(BATCH);
  };
  try {
    await step(1);
    await walker.addUnlinked();
    await drain();
    walker.addLast?.();
    await drain();
    return done;
  } finally {
    onProgress?.(done, done);
  }
}
