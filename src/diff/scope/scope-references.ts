import { ID_PLACEHOLDERS } from '../../page/masks/generated-ids.js';
import { type Element, attributeOf, findAll } from '../../page/tree/tree.js';
import type { Edit } from '../match/change.js';
import { matchTrees } from '../match/match-trees.js';

const idsIn = (value = ''): string[] => value.match(ID_PLACEHOLDERS) ?? [];

/** For each generated id, the first element that carries it. */
function carriers(document: Element): Map<string, Element> {
  return new Map(
    findAll(document)
      .reverse()
      .flatMap((element) => idsIn(attributeOf(element, 'id')).map((id) => [id, element] as const)),
  );
}

/**
 * What is left outside a scope gets its generated ids numbered afresh, which would hide a label out there that now
 * points at another field in here. `rests` are the two pages without the scope, and are equal.
 */
export function retargetedReferences(wholes: [Element, Element], rests: [Element, Element]): Edit[] {
  const refers = (element: Element): boolean =>
    element.attributes.some(({ name, value }) => name !== 'id' && idsIn(value).length > 0);
  const [olds, news] = [findAll(rests[0], refers), findAll(rests[1], refers)];
  if (news.length === 0) return [];
  const [oldCarriers, newCarriers] = [carriers(wholes[0]), carriers(wholes[1])];
  const match = matchTrees(...wholes);
  const survivors = new Set([...newCarriers.values()].flatMap((element) => match.counterpart(element) ?? []));
  const outside = new Set(findAll(rests[1]).map(({ origin }) => origin));
  const retargeted = (oldId: string, newId: string): boolean => {
    const [old, now] = [oldCarriers.get(oldId), newCarriers.get(newId)];
    const formerly = now && match.counterpart(now);
    // A target that was itself replaced, added or removed is a change inside the scope.
    return !(now && outside.has(now)) && formerly !== old && (formerly !== undefined || survivors.has(old!));
  };
  return news.flatMap((rest, index) => {
    const [before, after] = [olds[index]!.origin!, rest.origin!];
    return after.attributes.flatMap(({ name, value }): Edit[] => {
      const old = attributeOf(before, name)!;
      const changed = name !== 'id' && idsIn(value).some((id, at) => retargeted(idsIn(old)[at]!, id));
      return changed ? [{ kind: 'attribute', before, after, attribute: name, values: [old, value] }] : [];
    });
  });
}
