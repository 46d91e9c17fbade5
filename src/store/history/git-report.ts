import { RenderLoopError, isRenderLoopError } from '../../base/errors.js';
import { baseName } from '../../check/names.js';
import { type Outcome, differenceOf, plainOutcome } from '../../check/outcome.js';
import { imageDifference } from '../../check/screenshot.js';
import { type Project, projectPath } from '../../config/project.js';
import { explain } from '../../diff/describe/explain.js';
import type { Pictures } from '../../format/html/html-report.js';
import { type Report, emptyReport } from '../../format/report.js';
import { inspectImages } from '../../image/compare-images.js';
import { goldenViews } from '../../page/read-golden.js';
import { git } from '../../system/git.js';
import { type Versions, changedSince } from './git-goldens.js';
import { addedRules } from './hiding-rules.js';
import { findRenames } from './renames.js';

/** Both versions as they are stored, so that what a new mask hides shows as a change. */
function htmlDifference(before: Buffer, after: Buffer, { rules: { limits } }: Project): Partial<Outcome> {
  return differenceOf(explain(...goldenViews(before, after, limits)));
}

/** "No golden changed" must not come from looking in the wrong place. */
function refuseUnseenFolder({ root, goldenDir }: Project, folder: string): void {
  if (git(root, ['--literal-pathspecs', 'ls-files', '--', folder])?.length) return;
  throw new RenderLoopError(
    'NO_REFERENCE',
    `git sees no goldens in ${goldenDir}. Run this in the project's folder or use --golden-dir, and check that .gitignore lets them in.`,
  );
}

/** What the goldens say changed since a git revision. No server and no test is needed. */
export async function gitReport(
  project: Project,
  base: string,
  withPictures: boolean,
): Promise<{ report: Report; pictures: Map<Outcome, Pictures> }> {
  const folder = projectPath(project, project.goldenDir) || '.';
  const files = changedSince(project.root, base, [folder, projectPath(project, project.configPath)]);
  if (!files.some(({ path }) => path.startsWith(`${folder}/`))) refuseUnseenFolder(project, folder);
  const goldens = files.filter(({ path }) => baseName(path) !== path);
  const nameOf = ({ path }: Versions): string => path.replace(`${folder}/`, '').replace(/\.\w+$/, '');
  const removed = goldens.filter(({ before, after }) => before && !after);
  const renames = findRenames(
    goldens.filter(({ before, after }) => after && !before),
    removed,
  );
  const renamedAway = new Set(renames.values());
  const report: Report = {
    ...emptyReport(),
    base,
    removed: removed.filter((file) => !renamedAway.has(file)).map(nameOf),
    renamed: [...renames].map(([now, old]) => ({ from: nameOf(old), to: nameOf(now) })),
  };
  const pictures = new Map<Outcome, Pictures>();
  const masks = new Map<string, string[]>();

  for (const file of files) {
    const { path, after } = file;
    const before = renames.get(file)?.before ?? file.before;
    const where = path.endsWith('.json') ? path : nameOf(file);
    for (const rule of addedRules({ path, before, after }, project.rules))
      if (!masks.get(rule)?.push(where)) masks.set(rule, [where]);
    if (!after || baseName(path) === path || before?.equals(after)) continue;
    const kind = path.endsWith('.html') ? 'html' : 'screenshot';
    const outcome = plainOutcome({ kind, name: nameOf(file), golden: path }, before ? 'updated' : 'written');
    const shown: Pictures = { before, after };
    report.outcomes.push(outcome);
    try {
      if (before && kind === 'html') Object.assign(outcome, htmlDifference(before, after, project));
      if (before && kind === 'screenshot') {
        // Any difference counts here: the image was replaced, and the reviewer decides.
        const options = { threshold: 0, localThreshold: 0, maxPixels: project.rules.limits?.maxPixels };
        const { comparison, diffPicture } = await inspectImages(before, after, options, {
          before: `${path} at ${base}`,
          after: path,
        });
        if (!comparison.pass) outcome.image = imageDifference(comparison);
        if (withPictures) shown.changes = await diffPicture();
      }
    } catch (error) {
      if (!isRenderLoopError(error)) throw error;
      outcome.reason = `changed, but cannot be compared: ${error.message}`;
    }
    if (withPictures && kind === 'screenshot') pictures.set(outcome, shown);
  }
  report.masksAdded = [...masks].map(([mask, places]) => ({ mask, in: places }));
  return { report, pictures };
}
