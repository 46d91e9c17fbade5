import { usageError } from '../../base/errors.js';
import { groupBy } from '../../base/group-by.js';
import { ID_PLACEHOLDERS } from '../../page/masks/generated-ids.js';
import { serialize } from '../../page/print/serialize.js';
import { matcherFor } from '../../page/tree/select.js';
import { type Element, copyElement, walk } from '../../page/tree/tree.js';
import type { View } from '../../page/view.js';
import { type Explanation, explainEdits } from '../describe/explain.js';
import type { Edit } from '../match/change.js';
import { matchTrees } from '../match/match-trees.js';
import { outlines } from '../match/own-text.js';
import { unifiedDiff } from '../match/unified-diff.js';
import { type Gap, type Hole, cutScope } from './cut-scope.js';
import { scopeElements } from './scope-elements.js';
import { retargetedReferences } from './scope-references.js';

export interface Scope {
  /** Where the page may change. Each must match on at least one side. */
  selectors: string[];
  /** Where it may change too. These need not match. */
  allow?: string[];
}

export interface ScopeVerdict {
  /** True when every selector matched, and nothing changed outside them. */
  satisfied: boolean;
  changedInside: boolean;
  reason: string;
  leak: Explanation;
  /** Whether a selector matched on neither side. */
  unmatched: boolean;
}

/** Throws for a scope that names nothing, and for its first invalid selector. */
export function checkSelectors({ selectors, allow = [] }: Scope): void {
  if (selectors.length === 0) throw usageError('A scope needs at least one selector, such as ".price".');
  for (const selector of [...selectors, ...allow]) matcherFor(selector);
}

const byPlace = (holes: Hole[]): Map<string, Hole[]> => groupBy(holes, ({ place }) => place);

/** A scoped element may come or go. One that leaves here and appears there has changed its surroundings. */
function moves(olds: Hole[], news: Hole[]): Edit[] {
  const surplus = (holes: Hole[], others: Hole[]): Hole[] => {
    const places = byPlace(others);
    return holes.filter(({ place }) => !places.get(place)?.pop());
  };
  const left = surplus(olds, news);
  return surplus(news, olds)
    .slice(0, left.length)
    .map((hole, index) => ({ kind: 'moved', before: left[index]!.element, after: hole.element }));
}

/** Cutting an inline element out can hide that the space beside it came or went. */
function spaceEdits(olds: Hole[], news: Hole[]): Edit[] {
  const differs = (a: Gap | null, b: Gap | null): boolean =>
    (a === 'none' && b === 'outside') || (a === 'outside' && b === 'none');
  const oldPlaces = byPlace(olds);
  return [...byPlace(news)].flatMap(([place, now]): Edit[] => {
    const old = oldPlaces.get(place);
    if (!old) return [];
    const changed =
      differs(old.at(-1)!.gapAfter, now.at(-1)!.gapAfter) ||
      (old.length === now.length ? old : old.slice(0, 1)).some((hole, index) =>
        differs(hole.gapBefore, now[index]!.gapBefore),
      );
    const [before, after] = [old[0]!.element.parent!, now[0]!.element.parent!];
    return changed ? [{ kind: 'text', before, after, values: outlines(before.children, after.children) }] : [];
  });
}

function findLeak(views: [View, View], matched: [Element[], Element[]][]): Explanation | null {
  const [old, now] = ([0, 1] as const).map((side) =>
    cutScope(views[side].document, new Set(matched.flatMap((pair) => pair[side]))),
  );
  const diff = unifiedDiff(serialize(old!.rest), serialize(now!.rest));
  if (diff !== '') {
    const { edits, coarse } = matchTrees(old!.rest, now!.rest);
    const whole = edits.map((edit) => ({
      ...edit,
      before: edit.before?.origin ?? null,
      after: edit.after?.origin ?? null,
    }));
    return explainEdits({ edits: whole, coarse }, views, diff);
  }
  const among = (holes: Hole[], elements: Element[]): Hole[] => {
    const set = new Set(elements);
    return holes.filter(({ element }) => set.has(element));
  };
  const retargeted = retargetedReferences([views[0].document, views[1].document], [old!.rest, now!.rest]);
  const moved = matched.flatMap(([olds, news]) => moves(among(old!.holes, olds), among(now!.holes, news)));
  const edits = [
    ...new Map(
      [...spaceEdits(old!.holes, now!.holes), ...moved, ...retargeted].map((edit) => [edit.after, edit]),
    ).values(),
  ];
  return edits.length > 0 ? explainEdits({ edits, coarse: false }, views, '') : null;
}

/** The canonical text of the outermost of these elements. */
function textOfAll(document: Element, elements: Element[]): string {
  const scoped = new Set(elements);
  let text = '';
  walk(document, (node) => {
    if (node.kind !== 'element' || !scoped.has(node)) return;
    text += serialize(Object.assign(copyElement(document), { children: [node] }));
    return 'skip';
  });
  return text;
}

export function judgeScope(before: View, after: View, { selectors, allow = [] }: Scope): ScopeVerdict {
  const matched = scopeElements(before, after, [...selectors, ...allow]);
  const own = matched.slice(0, selectors.length);
  const changed = before.text !== after.text;
  const leak = changed ? findLeak([before, after], matched) : null;
  const inside = (side: 0 | 1): string =>
    textOfAll(
      [before, after][side]!.document,
      own.flatMap((pair) => pair[side]),
    );
  // A change elsewhere renumbers the generated ids inside.
  const comparable = (text: string): string => (leak || allow.length > 0 ? text.replace(ID_PLACEHOLDERS, '') : text);
  const changedInside = changed && comparable(inside(0)) !== comparable(inside(1));
  const unmatched = selectors.filter((_, index) => own[index]!.every((elements) => elements.length === 0));

  let reason = changed ? 'all changes confined to the expected scope' : 'nothing changed (expected scope not affected)';
  if (leak) reason = `${leak.changes.length} change(s) outside the expected scope`;
  if (unmatched.length > 0) {
    const rest = changed && unmatched.length === selectors.length ? '; the whole change is out of scope' : '';
    reason = `the expected selector matched no element${rest}: ${unmatched.join(', ')}`;
  }
  return {
    satisfied: !leak && unmatched.length === 0,
    changedInside,
    unmatched: unmatched.length > 0,
    reason,
    leak: leak ?? { changes: [], diff: '', suggestedMasks: [] },
  };
}
