// Finds anchors as patience diff does: items that are unique on both sides, and that kept their order.

/** The positions of a longest strictly increasing subsequence. Negative values are gaps and never part of it. */
export function longestIncreasingSubsequence(values: ArrayLike<number>): number[] {
  const tails: number[] = [];
  const previous = new Int32Array(values.length);
  for (let position = 0; position < values.length; position++) {
    const value = values[position]!;
    if (value < 0) continue;
    let low = 0;
    let high = tails.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[tails[middle]!]! < value) low = middle + 1;
      else high = middle;
    }
    previous[position] = low > 0 ? tails[low - 1]! : -1;
    tails[low] = position;
  }
  const subsequence: number[] = [];
  for (let position = tails.at(-1) ?? -1; position >= 0; position = previous[position]!) subsequence.push(position);
  return subsequence.reverse();
}

const REPEATED = -1;

/** For each key that occurs exactly once on both sides, its two positions. Items with no key are passed over. */
export function uniquePairs<Key>(before: (Key | null)[], after: (Key | null)[]): [before: number, after: number][] {
  const positions = (keys: (Key | null)[]): Map<Key, number> => {
    const found = new Map<Key, number>();
    keys.forEach((key, index) => {
      if (key !== null) found.set(key, found.has(key) ? REPEATED : index);
    });
    return found;
  };
  const beforePositions = positions(before);
  const pairs: [number, number][] = [];
  for (const [key, index] of positions(after)) {
    const partner = beforePositions.get(key);
    if (index !== REPEATED && partner !== undefined && partner !== REPEATED) pairs.push([partner, index]);
  }
  return pairs;
}
