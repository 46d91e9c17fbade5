/** A page inside the size limit can still have more nodes than Node's heap has room for. That would end the process. */
import { getHeapStatistics } from 'node:v8';
import { RenderLoopError } from '../../base/errors.js';

/** Bytes of heap for a page with its masked copy and its text, found by shrinking the heap until a check dies. */
const PER_NODE = 280;
const PER_ATTRIBUTE = 250;
const PER_CHARACTER = 4;
/** The garbage collector needs the rest. */
const USABLE_SHARE = 0.8;
const MEGABYTE = 2 ** 20;
/** A shorter page is not worth counting. */
const SMALL_PAGE = MEGABYTE;

function countOf(pattern: RegExp, text: string): number {
  let found = 0;
  while (pattern.test(text)) found++;
  return found;
}

function heapFor(markup: string): number {
  if (markup.length < SMALL_PAGE) return 0;
  const nodes = countOf(/<[a-z]|>[^<]/gi, markup);
  return nodes * PER_NODE + countOf(/=["']/g, markup) * PER_ATTRIBUTE + markup.length * PER_CHARACTER;
}

/** The bytes of heap that are left beside these pages. Negative when they do not fit. */
export function spareHeap(...pages: string[]): number {
  return pages.reduce((left, markup) => left - heapFor(markup), getHeapStatistics().heap_size_limit * USABLE_SHARE);
}

/** Throws if these pages cannot be in memory together. */
export function checkHeap(...pages: string[]): void {
  const spare = spareHeap(...pages);
  if (spare >= 0) return;
  const limit = Math.round(getHeapStatistics().heap_size_limit / MEGABYTE);
  const needed = Math.round(limit - spare / USABLE_SHARE / MEGABYTE);
  const work = pages.length > 1 ? 'Comparing the two versions of this page' : 'Reading this page';
  throw new RenderLoopError(
    'TOO_LARGE',
    `${work} takes about ${needed} MB of memory, and Node may use ${limit} MB. ` +
      `Check a smaller page, or set NODE_OPTIONS=--max-old-space-size=${2 ** Math.ceil(Math.log2(needed * 1.1))}.`,
  );
}
