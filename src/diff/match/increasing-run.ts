/** The positions of a longest strictly increasing run of `values`. Negative values are gaps and never part of it. */
export function longestIncreasingRun(values: ArrayLike<number>): number[] {
  const tails: number[] = [];
  const previous = new Int32Array(values.length);
  for (let position = 0; position < values.length; position++) {
    const value = values[position]!;
    if (value < 0) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (values[tails[middle]!]! < value) low = middle + 1;
      else high = middle;
    }
    previous[position] = low > 0 ? tails[low - 1]! : -1;
    tails[low] = position;
  }
  const run: number[] = [];
  for (let position = tails.at(-1) ?? -1; position >= 0; position = previous[position]!) run.push(position);
  return run.reverse();
}

/** For each key that occurs exactly once on both sides, its two positions. Items with no key are passed over. */
export function uniquePairs<Key>(before: (Key | null)[], after: (Key | null)[]): [before: number, after: number][] {
  const positions = (keys: (Key | null)[]): Map<Key, number> => {
    const found = new Map<Key, number>();
    keys.forEach((key, index) => key !== null && found.set(key, found.has(key) ? -1 : index));
    return found;
  };
  const old = positions(before);
  const pairs: [number, number][] = [];
  for (const [key, index] of positions(after)) {
    const partner = old.get(key) ?? -1;
    if (index >= 0 && partner >= 0) pairs.push([partner, index]);
  }
  return pairs;
}
