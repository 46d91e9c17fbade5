import { baseName } from '../check/names.js';
import { type Outcome, differenceOf, plainOutcome } from '../check/outcome.js';
import { imageDifference } from '../check/screenshot.js';
import { goldenText } from '../check/stored-golden.js';
import { explain } from '../diff/compare.js';
import { isRenderLoopError } from '../errors.js';
import type { Pictures } from '../format/html/html-report.js';
import { type Report, emptyReport } from '../format/report.js';
import { inspectImages } from '../image/compare-images.js';
import { splitGolden } from '../page/golden-header.js';
import { phpViews } from '../page/php-golden.js';
import { viewOf } from '../page/view.js';
import { type Versions, changedSince } from './git-goldens.js';
import { type Project, projectPath } from './project.js';
import { findRenames } from './renames.js';

const MASK_KEYS = ['mask', 'noise_selectors'];
const OTHER_HIDING_KEYS = ['root', 'root_selector', 'ignore', 'threshold', 'localThreshold'];

/** Every rule that can hide a change, in a golden's first line, a config or a manifest. */
function hidingRules(path: string, bytes: Buffer | null): Set<string> {
  const found = new Set<string>();
  const note = (key: string, value: unknown): unknown => {
    for (const rule of [value ?? []].flat()) {
      if (MASK_KEYS.includes(key)) found.add(rule as string);
      else if (OTHER_HIDING_KEYS.includes(key)) found.add(`${key}: ${JSON.stringify(rule)}`);
    }
    return value;
  };
  try {
    if (bytes && path.endsWith('.json')) JSON.parse(bytes.toString().replace(/^\ufeff/, ''), note);
    if (bytes && path.endsWith('.html')) JSON.stringify(splitGolden(goldenText(bytes))?.rules, note);
  } catch {
    // The tests that use a damaged file say what is wrong with it.
  }
  return found;
}

/** Both versions as they are stored, so that what a new mask hides shows as a change. */
function htmlDifference(before: Buffer, after: Buffer, { rules: { limits } }: Project): Partial<Outcome> {
  const [old, now] = [goldenText(before), goldenText(after)];
  const recorded = splitGolden(now);
  const views =
    splitGolden(old) && recorded
      ? ([viewOf(old, { limits }), viewOf(now, { limits })] as const)
      : phpViews(old, recorded?.text ?? now, { limits });
  return differenceOf(explain(views[0], views[1]));
}

/** What the goldens say changed since a git revision. No server and no test is needed. */
export async function gitReport(
  project: Project,
  base: string,
  withPictures: boolean,
): Promise<{ report: Report; pictures: Map<Outcome, Pictures> }> {
  const folder = projectPath(project, project.goldenDir) || '.';
  const files = changedSince(project.root, base, [folder, projectPath(project, project.configPath)]);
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
    const known = hidingRules(path, before);
    for (const rule of hidingRules(path, after)) {
      const where = path.endsWith('.json') ? path : nameOf(file);
      if (!known.has(rule) && !masks.get(rule)?.push(where)) masks.set(rule, [where]);
    }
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
