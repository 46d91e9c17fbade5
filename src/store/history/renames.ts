import { groupBy } from '../../base/group-by.js';
import { goldenDigest, kindOfFile } from '../../check/kinds/all.js';
import type { Versions } from './git-goldens.js';

/** A golden that keeps this share of its lines under a new name was renamed, not replaced. */
const LIKENESS = 0.8;
const MAX_CANDIDATES = 10_000;

const linesOf = (bytes: Buffer): Set<string> =>
  new Set(
    bytes
      .toString()
      .split('\n')
      .map((line) => line.trim()),
  );

/** For each added golden that is an old one under a new name, the old one. Git cannot tell for untracked files. */
export function findRenames(added: Versions[], removed: Versions[]): Map<Versions, Versions> {
  const renames = new Map<Versions, Versions>();
  const byContent = groupBy(removed, (old) => goldenDigest(old.path, old.before!));
  for (const now of added) {
    const old = byContent.get(goldenDigest(now.path, now.after!))?.shift();
    if (old) renames.set(now, old);
  }
  const isText = ({ path }: Versions): boolean => kindOfFile(path)?.isText === true;
  const olds = new Map(
    [...byContent.values()]
      .flat()
      .filter(isText)
      .map((old) => [old, linesOf(old.before!)]),
  );
  const news = added.filter((now) => isText(now) && !renames.has(now));
  if (olds.size * news.length > MAX_CANDIDATES) return renames;
  for (const now of news) {
    const lines = [...linesOf(now.after!)];
    let bar = LIKENESS;
    for (const [old, oldLines] of olds) {
      const likeness = lines.filter((line) => oldLines.has(line)).length / Math.max(lines.length, oldLines.size);
      if (likeness < bar) continue;
      bar = likeness;
      renames.set(now, old);
    }
    olds.delete(renames.get(now)!);
  }
  return renames;
}
