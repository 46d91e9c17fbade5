import { ownError } from '../../base/errors.js';
import { addTo } from '../../base/group-by.js';
import type { Contents, GoldenFile } from '../../check/golden-kind.js';
import { kindOfFile, withoutExtension } from '../../check/kinds/all.js';
import { type Outcome, plainOutcome } from '../../check/outcome.js';
import { PackedDetails } from '../../check/packed-details.js';
import type { Context } from '../../config/context.js';
import { type Project, projectPath } from '../../config/project.js';
import { type IllustratedReport, type Report, emptyReport } from '../../format/report.js';
import { gitCommit } from '../../system/git.js';
import { type Versions, changedSince } from './git-goldens.js';
import { addedRules } from './hiding-rules.js';
import { findRenames } from './renames.js';

interface GitReportOptions {
  base: string;
  withPictures: boolean;
}

/** What became of one golden that was added or changed. */
async function compareVersions(
  { rules }: Project,
  { path, name, before, after }: Pick<Versions, 'path' | 'before'> & { name: string; after: Buffer },
  { base, withPictures }: GitReportOptions,
): Promise<{ outcome: Outcome; diffPicture?: Contents['diffPicture'] }> {
  const kind = kindOfFile(path)!;
  const outcome = plainOutcome({ kind: kind.name, name, golden: path }, before ? 'updated' : 'written');
  if (!before) return { outcome };
  try {
    const versions: [GoldenFile, GoldenFile] = [
      { path: `${path} at ${base}`, bytes: before },
      { path, bytes: after },
    ];
    const { diffPicture, ...findings } = await kind.compareVersions(versions, {
      limits: rules.limits,
      withPicture: withPictures,
    });
    return { outcome: { ...outcome, ...findings }, diffPicture };
  } catch (error) {
    return { outcome: { ...outcome, reason: `changed, but cannot be compared: ${ownError(error).message}` } };
  }
}

function contentsOf(old: Versions, now: Versions, diffPicture?: Uint8Array): () => Contents {
  return () => ({ before: old.before ?? undefined, after: now.after ?? undefined, diffPicture });
}

/** What the goldens say changed since a git revision. No server and no test is needed. */
export async function gitReport(context: Context, options: GitReportOptions): Promise<IllustratedReport> {
  const { project } = context;
  const folder = projectPath(project, project.goldenDir) || '.';
  const changed = changedSince(context, options.base);
  const nameOf = ({ path }: Versions): string => withoutExtension(path.replace(`${folder}/`, ''));

  const goldens = changed.filter(({ path }) => kindOfFile(path));
  const added = goldens.filter((file) => file.isNew && file.after);
  const removed = goldens.filter((file) => !file.isNew && !file.after);
  const renames = findRenames(context, added, removed);
  const renamedAway = new Set(renames.values());

  const compared = [];
  const details = new PackedDetails();
  const masks = new Map<string, string[]>();
  for (const file of changed) {
    const old = renames.get(file) ?? file;
    const { path, after } = file;
    const { before } = old;
    const name = kindOfFile(path) ? nameOf(file) : path;
    for (const rule of addedRules(context, { path, before, after })) addTo(masks, rule, name);
    if (!after || !kindOfFile(path) || before?.equals(after)) continue;
    const { outcome, diffPicture } = await compareVersions(project, { path, name, before, after }, options);
    compared.push({ outcome: details.shorten(outcome), contents: contentsOf(old, file, diffPicture) });
  }
  const gone = removed
    .filter((file) => !renamedAway.has(file))
    .map((file) => ({
      outcome: plainOutcome({ kind: kindOfFile(file.path)!.name, name: nameOf(file), golden: file.path }, 'updated'),
      contents: contentsOf(file, file),
    }));
  const report: Report = {
    ...emptyReport(),
    base: options.base,
    outcomes: compared.map(({ outcome }) => outcome),
    removed: gone.map(({ outcome }) => outcome.name),
    renamed: [...renames].map(([now, old]) => ({ from: nameOf(old), to: nameOf(now) })),
    masksAdded: [...masks].map(([mask, places]) => ({ mask, in: places })),
  };
  const contents = new Map([...compared, ...gone].map((found) => [found.outcome, found.contents]));
  return {
    report,
    time: Date.now(),
    commit: gitCommit(project.root) ?? undefined,
    limits: project.rules.limits,
    removed: gone.map(({ outcome }) => outcome),
    wholeOf: (outcome) => details.wholeOf(outcome),
    contentsOf: (outcome) => contents.get(outcome)!(),
  };
}
