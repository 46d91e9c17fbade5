/** Turns the pending failures that are noise into masks. */
import { join } from 'node:path';
import { groupBy } from '../base/group-by.js';
import { kindOfFile } from '../check/kinds/all.js';
import { HTML, htmlFile } from '../check/kinds/html.js';
import { addConfigMasks } from '../config/config-file.js';
import type { Context } from '../config/context.js';
import { chooseMasks, joinedMask, masksThatHideMore, shareMasks } from '../diff/calibrate/choose-masks.js';
import { type FailureNoise, type Standing, failureNoise } from '../diff/calibrate/failure-noise.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import type { PlacedChange } from '../diff/match/change.js';
import { type Group, causesOf, groupsOf } from '../format/groups.js';
import type { View } from '../page/view/view.js';
import type { Pending } from '../store/goldens/pending.js';
import { type AddedMask, addManifestMasks } from '../suite/manifest-masks.js';
import { type Manifest, readManifest } from '../suite/manifest.js';
import { type FailedPage, failedPage, storedView } from './failed-page.js';
import { listPending, pendingInGroups } from './pending.js';

/** Each round bans the masks that would reach too far, and looks for narrower ones. */
const MAX_ROUNDS = 6;

export type Standings = (entry: Pending, change: PlacedChange) => Standing;

export interface FailuresInput {
  /** Local folders, such as those downloaded from CI. Default: the project's own. */
  folders?: string[];
  /** Only these groups of changes, which the user vouches for. Only so is a bare number taken. */
  groups?: string[];
  /** In place of `groups`: how much proof each change needs. */
  standing?: Standings;
  apply?: boolean;
}

export interface PlacedMask extends AddedMask {
  /** The manifest or the config. */
  file: string;
}

export interface FailuresResult {
  /** How many pages differ from their goldens. */
  failures: number;
  masks: PlacedMask[];
  /** Masks that in the config would hide values on other pages too. They belong in the options of one check. */
  forOneCheck: (FoundMask & { name: string })[];
  /** The groups of changes that a mask could hide, if the user says that they are noise. */
  doubtful: Pick<Group, 'id' | 'place' | 'effect'>[];
  /** The goldens that still differ with the masks. */
  remaining: string[];
}

type Planned = Pick<FailuresResult, 'masks' | 'forOneCheck'> & { noise: FailureNoise[] };

function standingIn(entry: Pending, standing: Standings): (change: PlacedChange) => Standing {
  const { outcome } = entry;
  // What changed inside a scope was meant to, and is no part of the failure.
  const failing = outcome.kind === 'scope' ? causesOf(outcome).map(({ key }) => key) : undefined;
  return (change) => (failing?.includes(change.cause) === false ? 'left out' : standing(entry, change));
}

function standingsOf(pending: Pending[], groups: string[]): Standings {
  if (groups.length === 0) return () => 'needs evidence';
  const { covered, partial } = pendingInGroups(pending, groups, { partial: true });
  const whole = covered.map((entry) => ({ entry, keys: causesOf(entry.outcome).map(({ key }) => key) }));
  const vouched = new Map([...whole, ...partial].map(({ entry, keys }) => [entry, keys]));
  return (entry, { cause }) => (vouched.get(entry)?.includes(cause) ? 'vouched' : 'left out');
}

class Planner {
  private readonly context: Context;
  private readonly standing: Standings;

  constructor(context: Context, standing: Standings) {
    this.context = context;
    this.standing = standing;
  }

  forSuite(manifest: Manifest, failures: FailedPage[]): Planned {
    const noise = failures.map((failure) => this.noiseOf(failure, new Set()));
    const goldens = manifest.cases.map(({ name }) => join(manifest.goldenDir, htmlFile(name)));
    const { shared, pages } = shareMasks(noise, (own) => this.quietViews(goldens, failures, own));
    const own = failures.flatMap(({ owner }, index) =>
      pages[index]!.filter(({ mask }) => !shared.some((other) => other.mask === mask)).map((found) => ({
        ...found,
        case: owner!.entry.id,
      })),
    );
    return { noise, masks: [...shared, ...own].map((found) => ({ ...found, file: manifest.path })), forOneCheck: [] };
  }

  /** A mask in the config applies to every golden of the project, and so must hide nothing else in any. */
  forConfig(failures: FailedPage[]): Planned {
    const { files, project } = this.context;
    const goldens = files
      .list(project.goldenDir)
      .filter((file) => kindOfFile(file) === HTML)
      .map((file) => join(project.goldenDir, file));
    const noise = failures.map((failure) => this.noiseOf(failure, new Set()));
    const widest = noise.map((page) => chooseMasks(page));
    const quietViews = (): Iterable<View> => this.quietViews(goldens, failures, widest);

    const durations = new Set(
      noise.flatMap(({ options }) => options.flatMap(({ mask, isDuration }) => (isDuration ? mask : []))),
    );
    const banned = new Set<string>();
    let { pages } = shareMasks(noise, quietViews);
    for (let round = 1; ; round++) {
      const chosen = [...new Set(pages.flat().map(({ mask }) => mask))].filter((mask) => !durations.has(mask));
      const harmful = masksThatHideMore(chosen, quietViews());
      for (const mask of harmful.keys()) banned.add(mask);
      if (harmful.size === 0 || round === MAX_ROUNDS) break;
      pages = pages.map((masks, index) =>
        masks.some(({ mask }) => harmful.has(mask)) ? chooseMasks(this.noiseOf(failures[index]!, banned)) : masks,
      );
    }
    const allowed = pages.map((masks) => masks.filter(({ mask }) => !banned.has(mask)));
    const masks = [...groupBy(allowed.flat(), ({ mask }) => mask).values()].map((same) => ({
      ...joinedMask(same),
      file: project.configPath,
    }));
    const forOneCheck = failures.flatMap((failure, index) => {
      if (!widest[index]!.some(({ mask }) => banned.has(mask))) return [];
      const rest = chooseMasks(this.noiseOf(failure, new Set(), masks));
      return rest.map((found) => ({ ...found, name: failure.pending.outcome.name }));
    });
    return { noise, masks, forOneCheck };
  }

  private noiseOf(failure: FailedPage, banned: Set<string>, masks: FoundMask[] = []): FailureNoise {
    return failureNoise(failure.views(masks), standingIn(failure.pending, this.standing), banned);
  }

  /** These goldens, each without the noise that was found in it. */
  private *quietViews(goldens: string[], failures: FailedPage[], own: FoundMask[][]): Generator<View> {
    const masksOf = new Map(failures.map(({ golden }, index) => [golden, own[index]!]));
    for (const golden of goldens) {
      const view = storedView(this.context, golden, masksOf.get(golden) ?? []);
      if (view) yield view;
    }
  }
}

function write(context: Context, masks: PlacedMask[]): void {
  for (const [file, own] of groupBy(masks, (found) => found.file)) {
    if (file === context.project.configPath)
      addConfigMasks(
        context,
        file,
        own.map(({ mask }) => mask),
      );
    else addManifestMasks(context, readManifest(context.files, file), own);
  }
}

function stillDiffers(failure: FailedPage, masks: PlacedMask[], configPath: string): boolean {
  const { owner } = failure;
  const applies = (found: PlacedMask): boolean =>
    found.file === configPath ||
    (found.file === owner?.manifest.path && (found.case ?? owner.entry.id) === owner.entry.id);
  const [before, after] = failure.views(masks.filter(applies));
  return before.text !== after.text;
}

export function calibrateFailures(
  context: Context,
  { folders, groups = [], standing, apply }: FailuresInput,
): FailuresResult {
  const pending = listPending(context, { folders });
  const failures = pending.flatMap((entry) => failedPage(context, entry) ?? []);
  const planner = new Planner(context, standing ?? standingsOf(pending, groups));
  const plans = [...groupBy(failures, ({ owner }) => owner?.manifest.path).values()].map((own) => {
    const manifest = own[0]!.owner?.manifest;
    return manifest ? planner.forSuite(manifest, own) : planner.forConfig(own);
  });
  const masks = plans.flatMap((plan) => plan.masks);
  const unsure = new Set(
    plans.flatMap(({ noise }) => noise.flatMap(({ doubtful }) => doubtful.map(({ cause }) => cause))),
  );
  const doubtful = groupsOf(pending.map(({ outcome }) => outcome)).filter(({ keys }) =>
    [...keys.values()].flat().some((key) => unsure.has(key)),
  );
  const remaining = failures.filter((failure) => stillDiffers(failure, masks, context.project.configPath));
  if (apply) write(context, masks);
  return {
    failures: failures.length,
    masks,
    forOneCheck: plans.flatMap((plan) => plan.forOneCheck),
    doubtful: doubtful.map(({ id, place, effect }) => ({ id, place, effect })),
    remaining: remaining.map((failure) => failure.pending.outcome.name),
  };
}
