import type { Context } from '../config/context.js';
import { type Explanation, explain } from '../diff/describe/explain.js';
import { type Scope, type ScopeVerdict, judgeScope } from '../diff/scope/scope.js';
import { type PreparedPage, preparePair, refuseEmpty } from '../page/prepare.js';
import { unusedMaskHints } from '../page/read-golden.js';
import { snapshotPage } from '../store/snapshots/snapshot-file.js';
import { SnapshotFolder } from '../store/snapshots/snapshot-folder.js';

/** What changed between two pages. */
export interface PageDifference {
  explanation: Explanation;
  hints: string[];
  /** Present when a scope was given. */
  scope?: ScopeVerdict & { selectors: string[] };
}

export interface CompareInput {
  snapshots: SnapshotFolder;
  ids: [before: string, after: string];
  scope?: Scope;
}

export function pageDifference([before, after]: [PreparedPage, PreparedPage], scope?: Scope): PageDifference {
  const verdict = scope && { ...judgeScope(before.view, after.view, scope), selectors: scope.selectors };
  if (verdict?.satisfied) refuseEmpty([before, after]);
  return {
    explanation: explain(before.view, after.view),
    hints: unusedMaskHints(after),
    scope: verdict,
  };
}

/** Compares two stored captures. */
export function compareSnapshots(context: Context, { snapshots, ids, scope }: CompareInput): PageDifference {
  const [before, after] = ids.map((id) => snapshotPage(snapshots.get(id)));
  return pageDifference(preparePair([before!, after!], context.project.rules), scope);
}
