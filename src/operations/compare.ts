import { count } from '../base/safe-text.js';
import { type PageError, newErrors } from '../capture/visit/page-errors.js';
import type { Context } from '../config/context.js';
import { type Explanation, explain } from '../diff/describe/explain.js';
import { type Scope, type ScopeVerdict, judgeScope } from '../diff/scope/scope.js';
import { type PreparedPage, appShellError, preparePair, refuseAppShell, refuseEmpty } from '../page/prepare.js';
import { unusedMaskHints } from '../page/read-golden.js';
import { type SnapshotContent, snapshotPage } from '../store/snapshots/snapshot-file.js';
import { SnapshotFolder } from '../store/snapshots/snapshot-folder.js';
import { rulesOf } from './page-source.js';

/** What changed between two pages. */
export interface PageDifference {
  explanation: Explanation;
  hints: string[];
  /** Present when a scope was given. */
  scope?: ScopeVerdict & { selectors: string[] };
  /** Present when a browser opened both pages. */
  rendered?: RenderingDifference;
}

export interface RenderingDifference {
  /** Those that the earlier page did not have. */
  errors: PageError[];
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

export function renderingDifference([before, after]: [SnapshotContent, SnapshotContent]):
  RenderingDifference | undefined {
  if (!before.rendering || !after.rendering) return undefined;
  return { errors: newErrors(before.rendering.errors, after.rendering.errors) };
}

/** Adds what a browser saw to a difference of markup. A new error breaks any scope. */
export function withRendering(difference: PageDifference, rendered: RenderingDifference | undefined): PageDifference {
  const { scope } = difference;
  if (!rendered) return difference;
  if (!scope?.satisfied || rendered.errors.length === 0) return { ...difference, rendered };
  const reason = `the page has ${count(rendered.errors.length, 'new error')}`;
  return { ...difference, rendered, scope: { ...scope, satisfied: false, reason } };
}

/** Compares two stored captures. */
export function compareSnapshots(context: Context, { snapshots, ids, scope }: CompareInput): PageDifference {
  const [before, after] = [snapshots.get(ids[0]), snapshots.get(ids[1])];
  const rules = rulesOf(context, { allowBlank: before.allowBlank ?? after.allowBlank });
  const pages = preparePair([snapshotPage(before), snapshotPage(after)], rules);
  if (appShellError(pages[0])) refuseAppShell(pages[1]);
  return withRendering(pageDifference(pages, scope), renderingDifference([before, after]));
}
