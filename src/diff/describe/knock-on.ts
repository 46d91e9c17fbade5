import { holdsIdPlaceholder } from '../../page/built-in/generated-ids.js';
import type { PlacedChange } from '../match/change.js';
import { POSITIONAL_CLASS } from './selector-steps.js';

/** Attributes that hold an id, refer to one, or count a position. */
const NUMBERED =
  /^(?:id|for|name|form|list|headers|tabindex|aria-(?:\w+by|controls|owns|activedescendant|rowindex|posinset|setsize)|data-(?:index|row|row-?index|position|testid))$/;

function changedWords(before: string, after: string): string[] {
  const beforeWords = new Set(before.split(' '));
  const afterWords = new Set(after.split(' '));
  return [...beforeWords, ...afterWords].filter(
    (word) => word !== '' && beforeWords.has(word) !== afterWords.has(word),
  );
}

/** Whether only numbers differ, and by no more than the elements that came, went or moved could explain. */
function renumbered(before: string, after: string, reach: number): boolean {
  // The split keeps the numbers, at the odd positions.
  const beforeParts = before.split(/(\d+)/);
  const afterParts = after.split(/(\d+)/);
  if (beforeParts.length !== afterParts.length) return false;
  return beforeParts.every((part, index) => {
    const other = afterParts[index]!;
    return index % 2 === 1 ? Math.abs(Number(part) - Number(other)) <= reach : part === other;
  });
}

/** Marks the zebra classes and sequential ids that shifted because an element came, went or moved. */
export function markKnockOn(changes: PlacedChange[]): PlacedChange[] {
  const structural = changes.filter(({ kind }) => kind !== 'text' && kind !== 'attribute');
  if (structural.length === 0) return changes;
  const reach = structural.some(({ kind }) => kind === 'moved') ? Infinity : structural.length * 10;
  const shifted = ({ attribute, before, after }: PlacedChange): boolean => {
    if (attribute === 'class') {
      return changedWords(before ?? '', after ?? '').every((word) => POSITIONAL_CLASS.test(word));
    }
    if (attribute === undefined || before === null || after === null) return false;
    const refers = NUMBERED.test(attribute) || /^#[\w-]*[a-z][-_]?\d/i.test(before) || holdsIdPlaceholder(before);
    return refers && renumbered(before, after, reach);
  };
  // A real shift runs down a list. One renumbered id beside an insertion is more likely an edit.
  const candidates = new Set(changes.filter(shifted));
  const lone = candidates.size === 1 && [...candidates][0]!.attribute !== 'class';
  if (lone) return changes;
  return changes.map((change) => (candidates.has(change) ? { ...change, knockOn: true } : change));
}

/** The order for reading: what happened, then what followed from it. */
export function realFirst(changes: PlacedChange[]): PlacedChange[] {
  return [...changes.filter((change) => !change.knockOn), ...changes.filter((change) => change.knockOn)];
}
