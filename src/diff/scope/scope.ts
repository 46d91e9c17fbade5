import { usageError } from '../../base/errors.js';
import { groupBy } from '../../base/group-by.js';
import { ID_PLACEHOLDERS } from '../../page/built-in/generated-ids.js';
import { serialize } from '../../page/print/serialize.js';
import { checkHeap } from '../../page/tree/memory.js';
import { matcherFor } from '../../page/tree/select.js';
import { type Element, copyElement, walk } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { type Explanation, explainEdits, noDifference } from '../describe/explain.js';
import type { Edit } from '../match/change.js';
import { matchTrees } from '../match/match-trees.js';
import { heapToWorkOn } from '../match/match-views.js';
import { outlines } from '../match/own-text.js';
import { NO_DIFF, UnifiedDiff } from '../match/unified-diff.js';
import { type Gap, type Hole, cutScope } from './cut-scope.js';
import type { GivenElement } from './given-elements.js';
import { type Matched, givenElements, scopeElements } from './scope-elements.js';
import { retargetedReferences } from './scope-references.js';

export interface Scope {
  /** Where the page may change. Each must match on at least one side. */
  selectors: string[];
  /** Where it may change too. These need not match. */
  allow?: string[];
  /** What was given in either list as an element. */
  elements?: GivenElement[];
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

export const CONFINED: string = 'all changes confined to the expected scope';

/** The selectors and elements that must match, as messages name them. */
export function scopeLabels({ selectors, elements = [] }: Scope): string[] {
  return [...selectors, ...elements.filter(({ optional }) => !optional).map(({ label }) => label)];
}

/** Throws for a scope that names nothing, and for its first invalid selector. */
export function checkSelectors(scope: Scope): void {
  if (scopeLabels(scope).length === 0) throw usageError('A scope needs at least one selector, such as ".price".');
  for (const selector of [...scope.selectors, ...(scope.allow ?? [])]) matcherFor(selector);
}

const byPlace = (holes: Hole[]): Map<string, Hole[]> => groupBy(holes, ({ place }) => place);

/** The holes that are left when each of `others` has cancelled one at its own place. */
function surplus(holes: Hole[], others: Hole[]): Hole[] {
  const remaining = byPlace(others);
  const left: Hole[] = [];
  for (const hole of holes) {
    const partner = remaining.get(hole.place)?.pop();
    if (!partner) left.push(hole);
  }
  return left;
}

/** A scoped element may come or go. One that leaves here and appears there has changed its surroundings. */
function moves(before: Hole[], after: Hole[]): Edit[] {
  const left = surplus(before, after);
  const arrived = surplus(after, before).slice(0, left.length);
  return arrived.map((hole, index) => ({ kind: 'moved', before: left[index]!.element, after: hole.element }));
}

function gapDiffers(a: Gap | null, b: Gap | null): boolean {
  return (a === 'none' && b === 'outside') || (a === 'outside' && b === 'none');
}

/** Whether a space came or went beside the holes at one place. If their number changed, only the outer gaps count. */
function spaceChanged(before: Hole[], after: Hole[]): boolean {
  if (gapDiffers(before.at(-1)!.gapAfter, after.at(-1)!.gapAfter)) return true;
  const compared = before.length === after.length ? before : before.slice(0, 1);
  return compared.some((hole, index) => gapDiffers(hole.gapBefore, after[index]!.gapBefore));
}

/** Cutting an inline element out can hide that the space beside it came or went. */
function spaceEdits(allBefore: Hole[], allAfter: Hole[]): Edit[] {
  const beforePlaces = byPlace(allBefore);
  const edits: Edit[] = [];
  for (const [place, afterHoles] of byPlace(allAfter)) {
    const beforeHoles = beforePlaces.get(place);
    if (!beforeHoles || !spaceChanged(beforeHoles, afterHoles)) continue;
    const before = beforeHoles[0]!.element.parent!;
    const after = afterHoles[0]!.element.parent!;
    edits.push({ kind: 'text', before, after, values: outlines(before.children, after.children) });
  }
  return edits;
}

function holesOf(elements: Element[], holes: Hole[]): Hole[] {
  const wanted = new Set(elements);
  return holes.filter(({ element }) => wanted.has(element));
}

function elementsOn(side: keyof Matched, matched: Matched[]): Element[] {
  return matched.flatMap((sides) => sides[side]);
}

/** What changed outside the scope, or null when nothing did. */
function findLeak(views: [View, View], matched: Matched[]): Explanation | null {
  const documents: [Element, Element] = [views[0].document, views[1].document];
  const before = cutScope(documents[0], new Set(elementsOn('before', matched)));
  const after = cutScope(documents[1], new Set(elementsOn('after', matched)));
  const diff = new UnifiedDiff(serialize(before.rest), serialize(after.rest));
  if (diff.lineCount > 0) {
    const { edits, coarse } = matchTrees(before.rest, after.rest, { editsOnly: true });
    const onWholePages = edits.map((edit) => ({
      ...edit,
      before: edit.before?.origin ?? null,
      after: edit.after?.origin ?? null,
    }));
    return explainEdits({ edits: onWholePages, coarse }, views, diff);
  }
  // The rests are equal, but cutting the scope out can hide three kinds of change.
  const spaces = spaceEdits(before.holes, after.holes);
  const moved = matched.flatMap((sides) =>
    moves(holesOf(sides.before, before.holes), holesOf(sides.after, after.holes)),
  );
  const retargeted = retargetedReferences(documents, [before.rest, after.rest]);
  const onePerElement = new Map([...spaces, ...moved, ...retargeted].map((edit) => [edit.after, edit]));
  if (onePerElement.size === 0) return null;
  return explainEdits({ edits: [...onePerElement.values()], coarse: false }, views, NO_DIFF);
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

export function judgeScope(before: View, after: View, scope: Scope): ScopeVerdict {
  const { selectors, allow = [], elements = [] } = scope;
  const changed = before.text !== after.text;
  if (changed) checkHeap(heapToWorkOn([before, after]));
  const selected = scopeElements(before, after, [...selectors, ...allow]);
  const given = givenElements(before, after, elements);
  const matched = [...selected, ...given];
  const own = [...selected.slice(0, selectors.length), ...given.filter((_, index) => !elements[index]!.optional)];
  const leak = changed ? findLeak([before, after], matched) : null;
  const textInside = (view: View, side: keyof Matched): string => {
    const text = textOfAll(view.document, elementsOn(side, own));
    // A change elsewhere renumbers the generated ids inside.
    return leak || matched.length > own.length ? text.replace(ID_PLACEHOLDERS, '') : text;
  };
  const changedInside = changed && textInside(before, 'before') !== textInside(after, 'after');
  const unmatched = scopeLabels(scope).filter((_, index) => own[index]!.before.length + own[index]!.after.length === 0);

  let reason = changed ? CONFINED : 'nothing changed (expected scope not affected)';
  if (leak) reason = `${leak.changes.length} change(s) outside the expected scope`;
  if (unmatched.length > 0) {
    const rest = changed && unmatched.length === own.length ? '; the whole change is out of scope' : '';
    reason = `the expected selector matched no element${rest}: ${unmatched.join(', ')}`;
  }
  return {
    satisfied: !leak && unmatched.length === 0,
    changedInside,
    unmatched: unmatched.length > 0,
    reason,
    leak: leak ?? noDifference(),
  };
}
