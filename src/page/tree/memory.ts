/** A page inside the size limit can still have more nodes than Node's heap has room for. That would end the process. */
import { getHeapStatistics } from 'node:v8';
import { RenderLoopError } from '../../base/errors.js';

/** Bytes of heap for a page with its masked copy and its text, found by shrinking the heap until a check dies. */
const PER_NODE = 280;
const PER_ATTRIBUTE = 250;
const PER_CHARACTER = 4;
/** In one long value, all the characters to escape or to space anew are listed at once, and so are its classes. */
const PER_MARK = 60;
/** While their changes are sought, two pages take this many times as much. */
export const WHILE_MATCHING = 1.5;
/** The garbage collector needs the rest. */
const USABLE_SHARE = 0.8;
const MEGABYTE = 2 ** 20;
/** The part of the heap's limit that is only for new objects. */
const RESERVED = 48 * MEGABYTE;
/** A shorter page is not worth counting. */
const SMALL_PAGE = MEGABYTE;

const QUOTED_VALUE = /\w=(?:"[^"]*|'[^']*)/g;

function countOf(pattern: RegExp, text: string): number {
  let found = 0;
  while (pattern.test(text)) found++;
  return found;
}

function marksInLongValues(markup: string): number {
  let marks = 0;
  for (const { 0: value, index } of markup.matchAll(QUOTED_VALUE)) {
    if (value.length <= SMALL_PAGE) continue;
    const isClass = /class$/i.test(markup.slice(Math.max(0, index - 4), index + 1));
    marks += countOf(isClass ? /[&"<]|\S\s/g : /[&"<:;]/g, value);
  }
  return marks;
}

/** The bytes that a page takes once it is read. 0 for a small one. */
export function heapFor(markup: string): number {
  if (markup.length < SMALL_PAGE) return 0;
  const nodes = countOf(/<[a-z]|>[^<]/gi, markup);
  const attributes = countOf(/=["']/g, markup) * PER_ATTRIBUTE + marksInLongValues(markup) * PER_MARK;
  return nodes * PER_NODE + attributes + markup.length * PER_CHARACTER;
}

function heapLimit(): number {
  return getHeapStatistics().heap_size_limit - RESERVED;
}

export function fitsHeap(bytes: number): boolean {
  return bytes === 0 || bytes <= heapLimit() * USABLE_SHARE;
}

/** Throws if Node may not use so many bytes for some work on a page. */
export function checkHeap(bytes: number, work = 'Comparing the versions of this page'): void {
  if (fitsHeap(bytes)) return;
  const limit = Math.round(heapLimit() / MEGABYTE);
  const needed = Math.round(bytes / USABLE_SHARE / MEGABYTE);
  throw new RenderLoopError(
    'TOO_LARGE',
    `${work} takes about ${needed} MB of memory, and Node may use ${limit} MB. ` +
      `Check a smaller page, or set NODE_OPTIONS=--max-old-space-size=${2 ** Math.ceil(Math.log2(needed * 1.1))}.`,
  );
}

/** Throws if these pages cannot be in memory together. The size that it names will also do for finding their changes. */
export function checkHeapTogether(...pages: string[]): void {
  const bytes = pages.reduce((sum, markup) => sum + heapFor(markup), 0);
  if (!fitsHeap(bytes)) checkHeap(bytes * WHILE_MATCHING);
}
