import { holdsIdPlaceholder } from '../../page/masks/generated-ids.js';
import { type Element, attributeOf } from '../../page/tree/tree.js';
import { longestIncreasingRun, uniquePairs } from './increasing-run.js';
import { pairGap } from './pair-gap.js';
import type { Similarity } from './similarity.js';

const KEYS = ['id', 'data-testid', 'name'];
/** An element that moved and was edited is looked for among this many combinations. */
const MAX_STRAYS = 2500;
/** A move is a stronger claim than an edit, so it takes more likeness. */
const MOVED_ALIKE = 0.6;

function keyOf(element: Element, numbered: boolean): string | null {
  for (const name of KEYS) {
    const value = attributeOf(element, name);
    if (value && !holdsIdPlaceholder(value))
      return /\d/.test(value) === numbered ? `${element.name} ${name} ${value}` : null;
  }
  return null;
}

/** Decides which child of the old parent became which child of the new one. */
export class Alignment {
  readonly before: Element[];
  readonly after: Element[];
  /** For each new child, the position of its old self, or -1. */
  readonly partners: Int32Array;
  /** Set for the new children that are known to equal their old selves. */
  readonly equal: Uint8Array;
  private readonly taken: Uint8Array;
  private readonly similarity: Similarity;

  /**
   * Pairs what is beyond doubt. `complete` pairs the rest.
   * `inPlace` says whether the children between the equal ends kept their places.
   */
  constructor(before: Element[], after: Element[], similarity: Similarity, inPlace: (middle: number[]) => boolean) {
    this.before = before;
    this.after = after;
    this.similarity = similarity;
    this.partners = new Int32Array(after.length).fill(-1);
    this.taken = new Uint8Array(before.length);
    this.equal = new Uint8Array(after.length);
    const [olds, news] = this.pairEqualEnds(this.unpaired());
    // One old and one new in the same place need no anchor.
    if (olds.length * news.length <= 1) return;
    if (inPlace(olds)) {
      for (const index of olds) this.pair(index, index);
      return;
    }
    this.pairUnique((element) => similarity.prints.of(element).exact);
    this.pairUnique((element) => keyOf(element, false));
    // Text comes before keys with a number in them: inserting a row renumbers the ids below it.
    this.pairUnique((element) => similarity.prints.of(element).content || null);
    this.pairUnique(
      (element) => keyOf(element, true),
      (old, now) => similarity.score(old, now) >= MOVED_ALIKE,
    );
  }

  /** The positions that have no partner yet. */
  unpaired(): [before: number[], after: number[]] {
    const olds: number[] = [];
    const news: number[] = [];
    for (let index = 0; index < this.taken.length; index++) if (!this.taken[index]) olds.push(index);
    for (let index = 0; index < this.partners.length; index++) if (this.partners[index]! < 0) news.push(index);
    return [olds, news];
  }

  /** Pairs by likeness between the anchors that kept their order, then what moved out of its gap. */
  complete(): void {
    const [olds, news] = this.unpaired();
    if (olds.length === 0 || news.length === 0) return;
    let [oldAt, newAt] = [0, 0];
    for (const anchor of [...longestIncreasingRun(this.partners), Infinity]) {
      const [oldStart, newStart] = [oldAt, newAt];
      while (olds[oldAt]! < (this.partners[anchor] ?? Infinity)) oldAt++;
      while (news[newAt]! < anchor) newAt++;
      if (oldAt === oldStart || newAt === newStart) continue;
      const [oldGap, newGap] = this.pairEqualEnds([olds.slice(oldStart, oldAt), news.slice(newStart, newAt)]);
      const pairs = pairGap(
        oldGap.map((index) => this.before[index]!),
        newGap.map((index) => this.after[index]!),
        this.similarity,
      );
      for (const [row, column] of pairs) this.pair(oldGap[row]!, newGap[column]!);
    }
    this.pairStrays();
  }

  private pair(old: number, now: number): void {
    this.partners[now] = old;
    this.taken[old] = 1;
  }

  /** Answers what is left in the middle. */
  private pairEqualEnds([olds, news]: [number[], number[]]): [number[], number[]] {
    const pairIfEqual = (old: number, now: number): boolean => {
      const equal = this.similarity.equal(this.before[old]!, this.after[now]!);
      if (equal) this.pair(old, now);
      this.equal[now] = Number(equal);
      return equal;
    };
    const shorter = Math.min(olds.length, news.length);
    let [start, end] = [0, 0];
    while (start < shorter && pairIfEqual(olds[start]!, news[start]!)) start++;
    while (start + end < shorter && pairIfEqual(olds.at(-1 - end)!, news.at(-1 - end)!)) end++;
    return [olds.slice(start, olds.length - end), news.slice(start, news.length - end)];
  }

  private pairUnique<Key>(
    key: (element: Element) => Key | null,
    accept?: (old: Element, now: Element) => boolean,
  ): void {
    const [olds, news] = this.unpaired();
    if (olds.length === 0 || news.length === 0) return;
    const pairs = uniquePairs(
      olds.map((index) => key(this.before[index]!)),
      news.map((index) => key(this.after[index]!)),
    );
    for (const [row, column] of pairs) {
      const [old, now] = [olds[row]!, news[column]!];
      if (accept?.(this.before[old]!, this.after[now]!) ?? true) this.pair(old, now);
    }
  }

  /** Items from one template are all alike. One that moved must resemble its old self clearly more than the others. */
  private barForMove(now: Element, kept: Element[]): number {
    const other = kept.find(({ name }) => name === now.name);
    const usual = other ? this.similarity.score(other, now) : 0;
    return Math.max(MOVED_ALIKE, usual + (1 - usual) / 4);
  }

  private pairStrays(): void {
    const [olds, news] = this.unpaired();
    if (olds.length === 0 || news.length === 0 || olds.length * news.length > MAX_STRAYS) return;
    const kept = this.before.filter((_, index) => this.taken[index]);
    for (const now of news) {
      let [best, bar] = [-1, this.barForMove(this.after[now]!, kept)];
      for (const old of olds) {
        if (this.taken[old] || this.before[old]!.name !== this.after[now]!.name) continue;
        const score = this.similarity.score(this.before[old]!, this.after[now]!);
        if (score > bar) [best, bar] = [old, score];
      }
      if (best >= 0) this.pair(best, now);
    }
  }
}
