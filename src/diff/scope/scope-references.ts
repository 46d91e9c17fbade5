import { ID_PLACEHOLDERS } from '../../page/built-in/generated-ids.js';
import { type Element, attributeOf, findAll } from '../../page/tree/tree.js';
import type { Edit } from '../match/change.js';
import { matchTrees } from '../match/match-trees.js';

const idsIn = (value = ''): string[] => value.match(ID_PLACEHOLDERS) ?? [];

/** For each generated id, the first element that carries it. */
function carriers(document: Element): Map<string, Element> {
  const found = new Map<string, Element>();
  for (const element of findAll(document)) {
    for (const id of idsIn(attributeOf(element, 'id'))) {
      if (!found.has(id)) found.set(id, element);
    }
  }
  return found;
}

/**
 * What is left outside a scope gets its generated ids numbered afresh, which would hide a label out there that now
 * points at another field in here. `rests` are the two pages without the scope, and are equal.
 */
export function retargetedReferences(wholes: [Element, Element], rests: [Element, Element]): Edit[] {
  const refers = (element: Element): boolean =>
    element.attributes.some(({ name, value }) => name !== 'id' && idsIn(value).length > 0);
  const afterReferrers = findAll(rests[1], refers);
  if (afterReferrers.length === 0) return [];
  const beforeReferrers = findAll(rests[0], refers);
  const oldCarriers = carriers(wholes[0]);
  const newCarriers = carriers(wholes[1]);
  const match = matchTrees(...wholes);
  const survivors = new Set([...newCarriers.values()].flatMap((element) => match.counterpart(element) ?? []));
  const outside = new Set(findAll(rests[1]).map(({ origin }) => origin));
  const retargeted = (oldId: string, newId: string): boolean => {
    const oldTarget = oldCarriers.get(oldId);
    const newTarget = newCarriers.get(newId);
    if (newTarget && outside.has(newTarget)) return false;
    const newTargetBefore = newTarget && match.counterpart(newTarget);
    if (newTargetBefore === oldTarget) return false;
    // A target that was itself replaced, added or removed is a change inside the scope.
    return newTargetBefore !== undefined || survivors.has(oldTarget!);
  };
  return afterReferrers.flatMap((referrer, index) => {
    const before = beforeReferrers[index]!.origin!;
    const after = referrer.origin!;
    return after.attributes.flatMap(({ name, value }): Edit[] => {
      const oldValue = attributeOf(before, name)!;
      const changed = name !== 'id' && idsIn(value).some((id, at) => retargeted(idsIn(oldValue)[at]!, id));
      return changed ? [{ kind: 'attribute', before, after, attribute: name, values: [oldValue, value] }] : [];
    });
  });
}
