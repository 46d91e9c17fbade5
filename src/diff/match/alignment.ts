import { holdsIdPlaceholder } from '../../page/built-in/generated-ids.js';
import { type Element, attributeOf } from '../../page/tree/tree.js';
import { longestIncreasingSubsequence, uniquePairs } from './anchors.js';
import { pairGap } from './pair-gap.js';
import type { Similarity } from './similarity.js';

const KEYS = ['id', 'data-testid', 'name'];
/** An element that moved and was edited is looked for among this many combinations. */
const MAX_MOVE_COMBINATIONS = 2500;
/** A move is a stronger claim than an edit, so it takes more similarity. */
const MOVED_ALIKE = 0.6;

/** The first key that an element has, if it is of the wanted sort: with a digit in it, or without. */
function keyOf(element: Element, numbered: boolean): string | null {
  for (const name of KEYS) {
    const value = attributeOf(element, name);
    if (!value || holdsIdPlaceholder(value)) continue;
    return /\d/.test(value) === numbered ? `${element.name} ${name} ${value}` : null;
  }
  return null;
}

/** Positions among the children of the old parent and of the new one. */
export interface Positions {
  before: number[];
  after: number[];
}

/** Decides which child of the old parent became which child of the new one. */
export class Alignment {
  readonly before: Element[];
  readonly after: Element[];
  /** For each new child, the position of its old self, or -1. */
  readonly partners: Int32Array;
  /** This is 1 for the new children that are known to equal their old selves. */
  readonly equal: Uint8Array;
  private readonly taken: Uint8Array;
  private readonly similarity: Similarity;

  /**
   * Pairs what is beyond doubt. `complete` pairs the rest.
   * `inPlace` says whether the children between the equal ends kept their places.
   */
  constructor([before, after]: [Element[], Element[]], similarity: Similarity, inPlace: (middle: number[]) => boolean) {
    this.before = before;
    this.after = after;
    this.similarity = similarity;
    this.partners = new Int32Array(after.length).fill(-1);
    this.taken = new Uint8Array(before.length);
    this.equal = new Uint8Array(after.length);
    const middle = this.pairEqualEnds(this.unpaired());
    // One old and one new child in the same place need no anchor.
    if (middle.before.length * middle.after.length <= 1) return;
    if (inPlace(middle.before)) {
      for (const index of middle.before) this.pair(index, index);
      return;
    }
    this.pairUnique((element) => similarity.fingerprints.of(element).exact);
    this.pairUnique((element) => keyOf(element, false));
    // Text comes before keys with a number in them: inserting a row renumbers the ids below it.
    this.pairUnique((element) => similarity.fingerprints.of(element).content || null);
    this.pairUnique(
      (element) => keyOf(element, true),
      (a, b) => similarity.score(a, b) >= MOVED_ALIKE,
    );
  }

  /** The positions that have no partner yet. */
  unpaired(): Positions {
    const before: number[] = [];
    const after: number[] = [];
    for (let index = 0; index < this.taken.length; index++) {
      if (!this.taken[index]) before.push(index);
    }
    for (let index = 0; index < this.partners.length; index++) {
      if (this.partners[index]! < 0) after.push(index);
    }
    return { before, after };
  }

  /** Pairs by similarity between the anchors that kept their order, then what moved out of its gap. */
  complete(): void {
    const { before, after } = this.unpaired();
    if (before.length === 0 || after.length === 0) return;
    let beforeAt = 0;
    let afterAt = 0;
    // Infinity stands for the end of both lists, which closes the last gap.
    for (const anchor of [...longestIncreasingSubsequence(this.partners), Infinity]) {
      const anchorBefore = this.partners[anchor] ?? Infinity;
      const beforeStart = beforeAt;
      const afterStart = afterAt;
      while (before[beforeAt]! < anchorBefore) beforeAt++;
      while (after[afterAt]! < anchor) afterAt++;
      if (beforeAt === beforeStart || afterAt === afterStart) continue;
      this.pairWithinGap({ before: before.slice(beforeStart, beforeAt), after: after.slice(afterStart, afterAt) });
    }
    this.pairMoved();
  }

  private pair(before: number, after: number): void {
    this.partners[after] = before;
    this.taken[before] = 1;
  }

  private pairWithinGap(gap: Positions): void {
    const { before, after } = this.pairEqualEnds(gap);
    const pairs = pairGap(
      before.map((index) => this.before[index]!),
      after.map((index) => this.after[index]!),
      this.similarity,
    );
    for (const [row, column] of pairs) this.pair(before[row]!, after[column]!);
  }

  private pairIfEqual(before: number, after: number): boolean {
    const equal = this.similarity.equal(this.before[before]!, this.after[after]!);
    if (equal) this.pair(before, after);
    this.equal[after] = Number(equal);
    return equal;
  }

  /** Returns what is left in the middle. */
  private pairEqualEnds({ before, after }: Positions): Positions {
    const shorter = Math.min(before.length, after.length);
    let start = 0;
    let end = 0;
    while (start < shorter && this.pairIfEqual(before[start]!, after[start]!)) start++;
    while (start + end < shorter && this.pairIfEqual(before.at(-1 - end)!, after.at(-1 - end)!)) end++;
    return { before: before.slice(start, before.length - end), after: after.slice(start, after.length - end) };
  }

  private pairUnique<Key>(
    key: (element: Element) => Key | null,
    accept: (before: Element, after: Element) => boolean = () => true,
  ): void {
    const { before, after } = this.unpaired();
    if (before.length === 0 || after.length === 0) return;
    const beforeElements = before.map((index) => this.before[index]!);
    const afterElements = after.map((index) => this.after[index]!);
    for (const [row, column] of uniquePairs(beforeElements.map(key), afterElements.map(key))) {
      if (accept(beforeElements[row]!, afterElements[column]!)) this.pair(before[row]!, after[column]!);
    }
  }

  /** Items from one template are all alike. One that moved must resemble its old self clearly more than the others. */
  private thresholdForMove(element: Element, paired: Element[]): number {
    const other = paired.find(({ name }) => name === element.name);
    const usual = other ? this.similarity.score(other, element) : 0;
    return Math.max(MOVED_ALIKE, usual + (1 - usual) / 4);
  }

  /** Pairs the elements that both moved and were edited. */
  private pairMoved(): void {
    const { before, after } = this.unpaired();
    const combinations = before.length * after.length;
    if (combinations === 0 || combinations > MAX_MOVE_COMBINATIONS) return;
    const paired = this.before.filter((_, index) => this.taken[index]);
    for (const position of after) {
      const element = this.after[position]!;
      let best = -1;
      let scoreToBeat = this.thresholdForMove(element, paired);
      for (const candidate of before) {
        if (this.taken[candidate] || this.before[candidate]!.name !== element.name) continue;
        const score = this.similarity.score(this.before[candidate]!, element);
        if (score > scoreToBeat) {
          best = candidate;
          scoreToBeat = score;
        }
      }
      if (best >= 0) this.pair(best, position);
    }
  }
}
