/** Tells a golden under a new name from one that was removed while another was added. Git cannot, for untracked files. */
import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { addTo, groupBy } from '../../base/group-by.js';
import type { GoldenKind, OwnContent } from '../../check/golden-kind.js';
import { KINDS, goldenDigest, kindOfFile } from '../../check/kinds/all.js';
import type { Context } from '../../config/context.js';
import { projectPath } from '../../config/project.js';
import type { Versions } from './git-goldens.js';

/** A golden that keeps this share of its own content under a new name was renamed. */
const LIKENESS = 0.6;
/** If its headings changed too, it takes this share, and other goldens that show what the layout is. */
const LIKENESS_UNDER_NEW_HEADINGS = 0.8;
/** Two new pages that share a text may both be copies of an old one. With three, it is their layout. */
const MIN_FOR_LAYOUT = 3;
/** So many of the goldens that kept their names are read to learn what the layout is. */
const MAX_WITNESSES = 40;
/** A piece that so many removed goldens call their own tells none of them apart. */
const MAX_OWNERS = 50;

interface Match {
  old: Versions;
  now: Versions;
  likeness: number;
}

interface Candidate {
  file: Versions;
  headings: string;
  pieces: Set<string>;
}

/** For each added golden that is an old one under a new name, the old one. */
type Renames = Map<Versions, Versions>;

/** The best match first, and of equal ones that with the nearest name. */
function pairUp(matches: Match[], renames: Renames): void {
  const ranked = matches.map((match) => ({ ...match, apart: distance(match.old.path, match.now.path) }));
  const taken = new Set(renames.values());
  for (const { old, now } of ranked.sort((a, b) => b.likeness - a.likeness || a.apart - b.apart)) {
    if (renames.has(now) || taken.has(old)) continue;
    renames.set(now, old);
    taken.add(old);
  }
}

function equalMatches(added: Versions[], removed: Versions[]): Match[] {
  const byContent = groupBy(removed, (old) => goldenDigest(old.path, old.before!));
  return added.flatMap((now) => {
    const equal = byContent.get(goldenDigest(now.path, now.after!)) ?? [];
    const olds = equal.length > MAX_OWNERS ? equal.splice(0, 1) : equal;
    return olds.map((old) => ({ old, now, likeness: 1 }));
  });
}

/** Some goldens of a kind that are not in question, from all over the folder. */
function witnesses({ files, project }: Context, kind: GoldenKind, news: Versions[]): Buffer[] {
  const fresh = new Set(news.map(({ path }) => path));
  const paths = files
    .list(project.goldenDir)
    .map((file) => join(project.goldenDir, file))
    .filter((path) => kindOfFile(path) === kind && !fresh.has(projectPath(project, path)));
  const stride = Math.ceil(paths.length / MAX_WITNESSES);
  return paths.flatMap((path, index) => (index % stride === 0 && files.read(path)) || []);
}

function holderCounts(contents: OwnContent[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { pieces } of contents)
    for (const piece of new Set(pieces)) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return counts;
}

/** Keeps of each golden what the fewest others have. For most, that is what no other has. */
function withoutLayout(sides: [Versions, OwnContent][], others: OwnContent[]): Candidate[] {
  const inOthers = holderCounts(others);
  const inSides = holderCounts(sides.map(([, content]) => content));
  const holders = (piece: string): number => {
    const own = inSides.get(piece)!;
    return (inOthers.get(piece) ?? 0) + (own >= MIN_FOR_LAYOUT ? own : 0);
  };
  return sides.map(([file, { headings, pieces }]) => {
    const fewest = pieces.reduce((least, piece) => Math.min(least, holders(piece)), Infinity);
    return {
      file,
      headings: headings.join('\n'),
      pieces: new Set(pieces.filter((piece) => holders(piece) === fewest)),
    };
  });
}

function likeMatches(olds: Candidate[], news: Candidate[], knowsLayout: boolean): Match[] {
  const owners = new Map<string, Candidate[]>();
  for (const old of olds) for (const piece of old.pieces) addTo(owners, piece, old);
  return news.flatMap((now) => {
    const sharing = [...now.pieces]
      .map((piece) => owners.get(piece) ?? [])
      .filter(({ length }) => length <= MAX_OWNERS);
    return [...groupBy(sharing.flat(), (old) => old)].flatMap(([old, { length: shared }]) => {
      const likeness = (2 * shared) / (old.pieces.size + now.pieces.size);
      const isRename =
        old.headings === now.headings ? likeness >= LIKENESS : knowsLayout && likeness >= LIKENESS_UNDER_NEW_HEADINGS;
      return isRename ? { old: old.file, now: now.file, likeness } : [];
    });
  });
}

function matchesOfKind(
  context: Context,
  kind: GoldenKind,
  { olds, news }: Record<'olds' | 'news', Versions[]>,
): Match[] {
  const sides = [...olds.map(({ before }) => before!), ...news.map(({ after }) => after!)];
  const recorded = sides.map((bytes) => attempt(() => kind.recordedRules?.(bytes)));
  // What a mask hides on one side must not count on the other.
  const mask = [...new Set(recorded.flatMap((rules) => (isRenderLoopError(rules) ? [] : (rules?.mask ?? []))))];
  const contentOf = (bytes: Buffer): OwnContent => {
    const content = attempt(() => kind.ownContent!(bytes, { mask, limits: context.project.rules.limits }));
    return isRenderLoopError(content) ? { headings: [], pieces: [] } : content;
  };
  const others = witnesses(context, kind, news).map(contentOf);
  const candidates = (files: Versions[], side: 'before' | 'after'): Candidate[] =>
    withoutLayout(
      files.map((file) => [file, contentOf(file[side]!)]),
      others,
    );
  return likeMatches(
    candidates(olds, 'before'),
    candidates(news, 'after'),
    others.length > 0 || olds.length >= MIN_FOR_LAYOUT,
  );
}

export function findRenames(context: Context, added: Versions[], removed: Versions[]): Renames {
  const renames: Renames = new Map();
  pairUp(equalMatches(added, removed), renames);
  const paired = new Set([...renames].flat());
  for (const kind of KINDS.filter((own) => own.ownContent !== undefined)) {
    const isOpen = (file: Versions): boolean => kindOfFile(file.path) === kind && !paired.has(file);
    const [olds, news] = [removed.filter(isOpen), added.filter(isOpen)];
    if (olds.length > 0 && news.length > 0) pairUp(matchesOfKind(context, kind, { olds, news }), renames);
  }
  return renames;
}
