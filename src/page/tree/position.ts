import { type Element, childElements } from './tree.js';

/** Where an element stands among its siblings. Indexes start at 0. */
export interface Position {
  siblings: Element[];
  index: number;
  /** The siblings with the same tag name. */
  kin: Element[];
  kinIndex: number;
}

const positions = new WeakMap<Element, Position>();

/** Counted once for all siblings: asking each of 20,000 rows would otherwise be quadratic. */
export function positionOf(element: Element): Position {
  const known = positions.get(element);
  if (known) return known;
  const siblings = element.parent ? childElements(element.parent) : [element];
  const byName = new Map<string, Element[]>();
  siblings.forEach((sibling, index) => {
    const kin = byName.get(sibling.name) ?? [];
    byName.set(sibling.name, kin);
    positions.set(sibling, { siblings, index, kin, kinIndex: kin.length });
    kin.push(sibling);
  });
  return positions.get(element)!;
}
