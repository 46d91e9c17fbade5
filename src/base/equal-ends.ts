/** How many characters are equal at the start of two texts, up to `limit`. */
export function equalStart(a: string, b: string, limit = Infinity): number {
  const shorter = Math.min(a.length, b.length, limit);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  return start;
}

/** The same, and how many are equal at the end of what is left. Together they are at most `limit`. */
export function equalEnds(a: string, b: string, limit = Infinity): [start: number, end: number] {
  const shorter = Math.min(a.length, b.length, limit);
  const start = equalStart(a, b, limit);
  let end = 0;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}
