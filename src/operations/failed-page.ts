/** A pending failure of an HTML golden, read back from the two files. */
import { resolve } from 'node:path';
import { attempt, isRenderLoopError } from '../base/errors.js';
import { goldenDigest, kindOfFile } from '../check/kinds/all.js';
import { HTML } from '../check/kinds/html.js';
import { type Context, orWarn } from '../config/context.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { splitGolden } from '../page/parse/golden-header.js';
import { parsePage } from '../page/parse/parse.js';
import { type PreparedPage, prepare } from '../page/prepare.js';
import { goldenText, readGolden } from '../page/read-golden.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import { type View, viewOfParsed } from '../page/view/view.js';
import type { Pending } from '../store/goldens/pending.js';
import { type CaseOwner, suiteCaseOf } from '../suite/case-rules.js';
import { readManifest } from '../suite/manifest.js';

export interface FailedPage {
  pending: Pending;
  /** The absolute path. */
  golden: string;
  owner?: CaseOwner;
  /** What was received, under today's masks and these too. */
  received(masks: FoundMask[]): PreparedPage;
  /** The golden and what was received, under today's masks and these too. */
  views(masks: FoundMask[]): [golden: View, received: View];
}

function ownerOf(context: Context, { outcome }: Pending): CaseOwner | undefined {
  if (outcome.suite === undefined) return suiteCaseOf(context, outcome.name);
  const manifest = readManifest(context.files, resolve(context.project.root, outcome.suite));
  const entry = manifest.cases.find(({ name }) => name === outcome.name);
  return entry && { manifest, entry };
}

function rulesWith(context: Context, text: string, masks: string[]): Rules {
  const { limits, mask } = context.project.rules;
  return mergeRules(splitGolden(text)?.rules, { limits, mask }, { mask: masks });
}

/** Undefined for any other kind of failure, such as a screenshot or a golden that is missing. */
export function failedPage(context: Context, pending: Pending): FailedPage | undefined {
  const { files, project } = context;
  if (pending.unreadable || pending.outcome.changeCount === 0 || kindOfFile(pending.target) !== HTML) return undefined;
  const golden = resolve(project.root, pending.target);
  const owner = ownerOf(context, pending);
  if (pending.outcome.suite !== undefined && !owner) return undefined;

  const received: FailedPage['received'] = (masks) => {
    const body = goldenText(files.readRequired(pending.path));
    const own = [...(owner?.entry.rules.mask ?? []), ...masks.map(({ mask }) => mask)];
    const rules = mergeRules(rulesWith(context, body, own), { limits: owner?.entry.rules.limits, allowBlank: true });
    return prepare({ source: 'value', body }, rules);
  };
  const views: FailedPage['views'] = (masks) => {
    const stored = readGolden(files.readRequired(golden), received(masks), pending.target);
    if (stored.state === 'damaged') throw files.contentError(golden, stored.reason);
    return stored.views;
  };
  // Against a golden that has changed since, the difference is no longer the one that was shown.
  const current = files.read(golden);
  if (!current || goldenDigest(golden, current) !== pending.goldenDigest) return undefined;
  return orWarn(context, () => views([]) && { pending, golden, owner, received, views });
}

/** A golden under these masks too. Undefined if it is missing or cannot be read: its own check will say so. */
export function storedView(context: Context, golden: string, masks: FoundMask[]): View | undefined {
  const view = attempt(() => {
    const text = goldenText(context.files.readRequired(golden));
    const rules = rulesWith(
      context,
      text,
      masks.map(({ mask }) => mask),
    );
    return viewOfParsed(parsePage(text, rules.limits), rules);
  });
  return isRenderLoopError(view) ? undefined : view;
}
