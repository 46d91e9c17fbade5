/** A reviewer's answer "this is noise": masks from `calibrateFailures`, and the pending output under them. */
import { goldenDigest } from '../check/kinds/all.js';
import { compareHtml } from '../check/kinds/html.js';
import { type Outcome, plainOutcome } from '../check/outcome.js';
import { type Context, orWarn } from '../config/context.js';
import type { PlacedChange } from '../diff/match/change.js';
import { type Group, causesOf, changesIn } from '../format/groups.js';
import { goldenContent } from '../page/prepare.js';
import { type Pending, PendingFolder } from '../store/goldens/pending.js';
import { type FailuresResult, type Standings, calibrateFailures } from './calibrate-failures.js';
import { failedPage } from './failed-page.js';
import { listPending } from './pending.js';

export interface NoiseInput {
  /** Local folders, such as those downloaded from CI. Default: the project's own. */
  folders?: string[];
  /** The causes, as the reviewer was shown them. */
  keys: Group['keys'];
  /** Whether the reviewer spoke of each cause itself. If not, only what looks like noise is masked. */
  vouched: boolean;
}

export interface NoiseResult extends Pick<FailuresResult, 'masks' | 'forOneCheck'> {
  /** The goldens that now pass. */
  passing: string[];
  /** The checks of a scope, which only a new run can judge again. */
  toRerun: string[];
}

/** The answer for a whole page. Of several causes, one may be real. */
export function noiseOfPage(outcome: Outcome): Omit<NoiseInput, 'folders'> {
  const keys = causesOf(outcome).map(({ key }) => key);
  return { keys: new Map([[outcome, keys]]), vouched: keys.length === 1 };
}

const placeOf = ({ kind, attribute, place }: PlacedChange): string => JSON.stringify([kind, attribute, place]);

/** A clock shows another time on each page, and one mask hides them all. So the same place is looked at everywhere. */
function standings({ keys, vouched }: NoiseInput): Standings {
  const named = new Map([...keys].map(([outcome, own]) => [outcome.stamp?.digest, own]));
  const places = new Set([...keys.keys()].flatMap((outcome) => changesIn({ keys }, outcome).map(placeOf)));
  return ({ outcome }, change) => {
    if (vouched && named.get(outcome.stamp?.digest)?.includes(change.cause)) return 'vouched';
    return places.has(placeOf(change)) ? 'needs evidence' : 'left out';
  };
}

/** Compares what a check received with its golden again, under the masks of today. */
function checkAgain(context: Context, entry: Pending, result: NoiseResult): void {
  const { files } = context;
  const { outcome, target } = entry;
  const failure = failedPage(context, entry);
  if (!failure || goldenDigest(target, files.readRequired(entry.path)) !== entry.receivedDigest) return;
  const page = failure.received([]);
  if (!result.masks.some(({ mask }) => page.rules.mask?.includes(mask))) return;

  const before = files.readRequired(failure.golden);
  const {
    matches,
    reason,
    causes,
    changes = [],
    changeCount = 0,
    diff = '',
    diffCut = 0,
    hasNoise,
  } = compareHtml(page, {
    path: target,
    bytes: before,
  });
  const folder = new PendingFolder(files, entry.folder);
  if (outcome.kind === 'scope') {
    result.toRerun.push(outcome.name);
  } else if (matches) {
    folder.clear(target);
    result.passing.push(outcome.name);
  } else {
    const content = goldenContent(page);
    const found = { reason, causes, changes, changeCount, diff, diffCut, hasNoise };
    folder.keep(
      target,
      { ...outcome, ...plainOutcome(outcome, 'failed'), ...found },
      { file: target, content, before },
    );
  }
}

export function markNoise(context: Context, input: NoiseInput): NoiseResult {
  const { folders } = input;
  const { masks, forOneCheck } = calibrateFailures(context, { folders, standing: standings(input), apply: true });
  const result: NoiseResult = { masks, forOneCheck, passing: [], toRerun: [] };
  if (masks.length === 0) return result;
  const masked = context.reopened();
  for (const entry of listPending(masked, { folders })) orWarn(masked, () => checkAgain(masked, entry, result));
  return result;
}
