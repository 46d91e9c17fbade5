import { count } from '../base/safe-text.js';
import { type PageError, newErrors } from '../capture/visit/page-errors.js';
import type { Context } from '../config/context.js';
import { type Explanation, explain } from '../diff/describe/explain.js';
import { CONFINED, type Scope, type ScopeVerdict, judgeScope } from '../diff/scope/scope.js';
import { type PreparedPage, appShellError, preparePair, refuseAppShell, refuseEmpty } from '../page/prepare.js';
import { unusedMaskHints } from '../page/read-golden.js';
import { type SnapshotContent, snapshotPage } from '../store/snapshots/snapshot-file.js';
import { SnapshotFolder } from '../store/snapshots/snapshot-folder.js';
import type { RuleFinder } from '../style/declarations.js';
import { rulesOf } from './page-source.js';
import { type StyleDifference, styleDifference } from './style-difference.js';

export type JudgedScope = ScopeVerdict & { selectors: string[] };

/** What changed between two pages. */
export interface PageDifference {
  explanation: Explanation;
  hints: string[];
  /** Present when a scope was given. */
  scope?: JudgedScope;
  /** Present when a browser opened both pages. */
  rendered?: RenderingDifference;
}

export interface RenderingDifference {
  /** Those that the earlier page did not have. */
  errors: PageError[];
  styles: StyleDifference;
}

export interface CompareInput {
  snapshots: SnapshotFolder;
  ids: [before: string, after: string];
  scope?: Scope;
}

export function pageDifference([before, after]: [PreparedPage, PreparedPage], scope?: Scope): PageDifference {
  const verdict = scope && { ...judgeScope(before.view, after.view, scope), selectors: scope.selectors };
  if (verdict?.satisfied) {
    refuseEmpty([before, after]);
    refuseAppShell(after);
  }
  return {
    explanation: explain(before.view, after.view),
    hints: unusedMaskHints(after),
    scope: verdict,
  };
}

function scopeWithRendering(markup: JudgedScope, { errors, styles }: RenderingDifference): JudgedScope {
  const scope = { ...markup, changedInside: markup.changedInside || styles.changedInside };
  const problems = [
    ...(markup.satisfied ? [] : [markup.reason]),
    ...(styles.leaks.length > 0 ? [`${styles.leaks.length} change(s) of style outside the expected scope`] : []),
    ...(errors.length > 0 ? [`the page has ${count(errors.length, 'new error')}`] : []),
  ];
  if (problems.length > 0) return { ...scope, satisfied: false, reason: problems.join('; ') };
  return styles.changedInside ? { ...scope, reason: CONFINED } : scope;
}

/** What a browser saw of two pages beside their markup. `findRules` asks the browser that still shows the second. */
export async function renderingDifference(
  [before, after]: [SnapshotContent, SnapshotContent],
  { pages, scope, findRules }: { pages: [PreparedPage, PreparedPage]; scope?: Scope; findRules?: RuleFinder },
): Promise<RenderingDifference | undefined> {
  if (!before.rendering || !after.rendering) return undefined;
  const question = { rules: pages[1].rules, markupDiffers: pages[0].view.text !== pages[1].view.text, scope };
  return {
    errors: newErrors(before.rendering.errors, after.rendering.errors),
    styles: await styleDifference([before.rendering.styles, { reading: after.rendering.styles, findRules }], question),
  };
}

/** Adds that to a difference of markup. A new error breaks any scope, and so does a style outside it. */
export function withRendering(difference: PageDifference, rendered: RenderingDifference | undefined): PageDifference {
  if (!rendered) return difference;
  return { ...difference, rendered, scope: difference.scope && scopeWithRendering(difference.scope, rendered) };
}

/** Compares two stored captures. */
export async function compareSnapshots(
  context: Context,
  { snapshots, ids, scope }: CompareInput,
): Promise<PageDifference> {
  const [before, after] = [snapshots.get(ids[0]), snapshots.get(ids[1])];
  const rules = rulesOf(context, { allowBlank: before.allowBlank ?? after.allowBlank });
  const pages = preparePair([snapshotPage(before), snapshotPage(after)], rules);
  if (appShellError(pages[0])) refuseAppShell(pages[1]);
  return withRendering(pageDifference(pages, scope), await renderingDifference([before, after], { pages, scope }));
}
