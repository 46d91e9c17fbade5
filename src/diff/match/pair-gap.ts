import type { Element } from '../../page/tree/tree.js';
import { ALIKE, type Similarity } from './similarity.js';

/** Up to this many combinations, every one is weighed. */
const MAX_TABLE = 4096;
/** In a longer gap, how far ahead a better partner is looked for. */
const WINDOW = 8;
/** Any pair with one tag beats a removal and an addition. */
const SAME_TAG = 0.05;
/** A partner further ahead must score this much more than the one at hand. */
const SKIP_MARGIN = 0.2;

type Pairs = [before: number, after: number][];
type Score = (before: number, after: number) => number;

/** The pairs with the highest total score, by dynamic programming. */
function bestPairs(rows: number, columns: number, score: Score): Pairs {
  const width = columns + 1;
  const best = new Float64Array((rows + 1) * width);
  const paired = new Uint8Array(best.length);
  for (let row = rows - 1; row >= 0; row--) {
    for (let column = columns - 1; column >= 0; column--) {
      const cell = row * width + column;
      const gain = score(row, column);
      const skip = Math.max(best[cell + 1]!, best[cell + width]!);
      paired[cell] = Number(gain > 0 && gain + best[cell + width + 1]! >= skip);
      best[cell] = paired[cell] ? gain + best[cell + width + 1]! : skip;
    }
  }
  const pairs: Pairs = [];
  let row = 0;
  let column = 0;
  while (row < rows && column < columns) {
    const cell = row * width + column;
    if (paired[cell]) {
      pairs.push([row, column]);
      row++;
      column++;
    } else if (best[cell + width]! >= best[cell + 1]!) row++;
    else column++;
  }
  return pairs;
}

/** Pairs greedily, and looks only a few elements ahead. */
function nearbyPairs(rows: number, columns: number, score: Score): Pairs {
  const pairs: Pairs = [];
  let row = 0;
  let column = 0;
  while (row < rows && column < columns) {
    const here = score(row, column);
    let scoreToBeat = Math.max(ALIKE, here + SKIP_MARGIN);
    let skipRows = 0;
    let skipColumns = 0;
    for (let ahead = 1; ahead <= WINDOW && scoreToBeat < 1; ahead++) {
      const down = row + ahead < rows ? score(row + ahead, column) : 0;
      if (down > scoreToBeat) {
        scoreToBeat = down;
        skipRows = ahead;
        skipColumns = 0;
      }
      const across = column + ahead < columns ? score(row, column + ahead) : 0;
      if (across > scoreToBeat) {
        scoreToBeat = across;
        skipRows = 0;
        skipColumns = ahead;
      }
    }
    row += skipRows;
    column += skipColumns;
    if (here > 0 || skipRows + skipColumns > 0) {
      pairs.push([row, column]);
      row++;
      column++;
    } else if (rows - row > columns - column) row++;
    else column++;
  }
  return pairs;
}

/**
 * Pairs, in order, the elements that lie between two anchors.
 *   before: Desk 640, Lamp 45        after: Shelf 12, Desk 600, Lamp 39    gives Desk with Desk, Lamp with Lamp
 */
export function pairGap(before: Element[], after: Element[], similarity: Similarity): Pairs {
  if (before.length === 0 || after.length === 0) return [];
  if (before.length === 1 && after.length === 1) return before[0]!.name === after[0]!.name ? [[0, 0]] : [];
  const score: Score = (row, column) =>
    before[row]!.name === after[column]!.name ? SAME_TAG + similarity.score(before[row]!, after[column]!) : 0;
  if (before.length * after.length <= MAX_TABLE) return bestPairs(before.length, after.length, score);
  return nearbyPairs(before.length, after.length, score);
}
