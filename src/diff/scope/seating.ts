import type { Element } from '../../page/tree/tree.js';
import { longestIncreasingSubsequence } from '../match/anchors.js';

/** Where a child that is gone is put: right after the one before it, or right before the one after it. */
export type Lean = 'early' | 'late';

/** Where the old children of one parent stand among what the new page served there. */
export interface Seating {
  /** For each served child that the new view shows, the old children that take its place. */
  seats: Map<Element, Element[]>;
  /** Those ahead of all that was served, and those after it. */
  first: Element[];
  last: Element[];
  /** Whether the lean decided any place. */
  leaned: boolean;
}

interface SeatingRules {
  newSelves: Map<Element, Element>;
  lean: Lean;
  /** False for roots, which belong beside other roots and not at the ends of the document. */
  hasEnds: boolean;
}

/** Old children keep their order. One that stayed sits where its new self does, and the others fill the gaps. */
export function seat(olds: Element[], news: Element[], { newSelves, lean, hasEnds }: SeatingRules): Seating {
  const indexes = new Map<Element | undefined, number>(news.map((element, index) => [element, index]));
  const partners = Int32Array.from(olds, (old) => indexes.get(newSelves.get(old)) ?? -1);
  const stayed = longestIncreasingSubsequence(partners);
  // Two more places stand for the ends.
  const places: Element[][] = Array.from({ length: news.length + 2 }, () => []);
  const put = (element: Element, index: number): void => {
    places[1 + (hasEnds ? index : Math.max(0, Math.min(index, news.length - 1)))]!.push(element);
  };
  let leaned = false;
  let previous = { old: -1, now: -1 };
  for (const old of [...stayed, olds.length]) {
    const now = partners[old] ?? news.length;
    const gone = olds.slice(previous.old + 1, old);
    const replaced = gone.length === now - previous.now - 1;
    const edge = lean === 'early' ? previous.now : now;
    for (const [index, element] of gone.entries()) put(element, replaced ? previous.now + 1 + index : edge);
    leaned ||= gone.length > 0 && !replaced;
    if (old < olds.length) put(olds[old]!, now);
    previous = { old, now };
  }
  const seats = new Map(news.map(({ origin }, index) => [origin!, places[index + 1]!]));
  return { seats, first: places[0]!, last: places.at(-1)!, leaned };
}
