import { ownError } from '../../base/errors.js';
import { addTo } from '../../base/group-by.js';
import type { GoldenFile } from '../../check/golden-kind.js';
import { kindOfFile, withoutExtension } from '../../check/kinds/all.js';
import { type Outcome, plainOutcome } from '../../check/outcome.js';
import type { Context } from '../../config/context.js';
import { type Project, projectPath } from '../../config/project.js';
import { type IllustratedReport, type Pictures, type Report, emptyReport } from '../../format/report.js';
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
  { path, name, before, after }: Versions & { name: string; after: Buffer },
  { base, withPictures }: GitReportOptions,
): Promise<{ outcome: Outcome; pictures: Pictures }> {
  const kind = kindOfFile(path)!;
  const outcome = plainOutcome({ kind: kind.name, name, golden: path }, before ? 'updated' : 'written');
  const picture = (bytes?: Uint8Array | null): string | undefined =>
    withPictures && bytes ? kind.picture?.(bytes) : undefined;
  const pictures = { before: picture(before), after: picture(after) };
  if (!before) return { outcome, pictures };
  try {
    const versions: [GoldenFile, GoldenFile] = [
      { path: `${path} at ${base}`, bytes: before },
      { path, bytes: after },
    ];
    const { diffPicture, ...findings } = await kind.compareVersions(versions, {
      limits: rules.limits,
      withPicture: withPictures,
    });
    return { outcome: { ...outcome, ...findings }, pictures: { ...pictures, changes: picture(diffPicture) } };
  } catch (error) {
    return { outcome: { ...outcome, reason: `changed, but cannot be compared: ${ownError(error).message}` }, pictures };
  }
}

/** What the goldens say changed since a git revision. No server and no test is needed. */
export async function gitReport(context: Context, options: GitReportOptions): Promise<IllustratedReport> {
  const { project } = context;
  const folder = projectPath(project, project.goldenDir) || '.';
  const changed = changedSince(context, options.base);
  const nameOf = ({ path }: Versions): string => withoutExtension(path.replace(`${folder}/`, ''));

  const goldens = changed.filter(({ path }) => kindOfFile(path));
  const added = goldens.filter(({ before, after }) => after && !before);
  const removed = goldens.filter(({ before, after }) => before && !after);
  const renames = findRenames(added, removed);
  const renamedAway = new Set(renames.values());

  const compared = [];
  const masks = new Map<string, string[]>();
  for (const file of changed) {
    const { path, after } = file;
    const before = renames.get(file)?.before ?? file.before;
    const name = kindOfFile(path) ? nameOf(file) : path;
    for (const rule of addedRules(context, { path, before, after })) addTo(masks, rule, name);
    if (!after || !kindOfFile(path) || before?.equals(after)) continue;
    compared.push(await compareVersions(project, { path, name, before, after }, options));
  }
  const report: Report = {
    ...emptyReport(),
    base: options.base,
    outcomes: compared.map(({ outcome }) => outcome),
    removed: removed.filter((file) => !renamedAway.has(file)).map(nameOf),
    renamed: [...renames].map(([now, old]) => ({ from: nameOf(old), to: nameOf(now) })),
    masksAdded: [...masks].map(([mask, places]) => ({ mask, in: places })),
  };
  return { report, pictures: compared.map(({ pictures }) => pictures) };
}
