/** The verdict on two pages' styles, and its causes. */
import type { Rules } from '../page/tree/rules.js';
import { type FoundCause, causesOfChanges, settingsCauses } from './causes.js';
import { changesBetween } from './changes.js';
import { type RuleFinder, findDeclarations } from './declarations.js';
import { editsBetween } from './edits.js';
import { prepareStyles } from './prepare-styles.js';
import type { StyleReading } from './reading.js';
import { type StyleTree, canonicalText, nodesFrom } from './tree.js';

/** A page whose styles were read. */
export interface StyledPage {
  reading: StyleReading;
  /** Asks the browser that still shows it. */
  findRules?: RuleFinder;
}

/** Elements that are not displayed may come and go, but two that are alike must not swap that part. */
export function hasSameStyles(before: StyleTree, after: StyleTree): boolean {
  if (canonicalText(before) !== canonicalText(after)) return false;
  return !editsBetween(before, after).edits.some(({ type }) => type === 'shown');
}

function orUnexplained(causes: FoundCause[]): FoundCause[] {
  if (causes.length > 0) return causes;
  const properties = [{ name: 'structure', before: 'as recorded', after: 'different' }];
  return [{ selector: 'page', elements: 1, properties, rules: [], key: '0'.repeat(16), signatures: [] }];
}

/** Empty only for the same styles. No cause names a rule. */
export function causesBetween(before: StyleTree, after: StyleTree): FoundCause[] {
  if (hasSameStyles(before, after)) return [];
  return orUnexplained([...settingsCauses(before, after), ...causesOfChanges(changesBetween(before, after))]);
}

/** The same, with the rules that the browser of `after` names. */
export async function causesWithRules(
  before: StyleTree,
  after: StyleTree,
  findRules?: RuleFinder,
): Promise<FoundCause[]> {
  if (!findRules || hasSameStyles(before, after)) return causesBetween(before, after);
  const changes = changesBetween(before, after);
  const declarations = await findDeclarations(changes, findRules);
  return orUnexplained([...settingsCauses(before, after), ...causesOfChanges(changes, declarations)]);
}

/** What changed between two pages under the same rules. Throws if either leaves nothing to examine. */
export function compareStyledPages(before: StyleReading, after: StyledPage, rules: Rules): Promise<FoundCause[]> {
  return causesWithRules(prepareStyles(before, rules), prepareStyles(after.reading, rules), after.findRules);
}

/** Whether a golden differs from a page only where masks that it does not know hide the page. */
export function differsOnlyUnderNewMasks(golden: StyleTree, reading: StyleReading, masked: StyleTree): boolean {
  const { root, mask = [], builtInMasks } = golden.settings;
  const now = masked.settings;
  const onlyGained = (now.mask ?? []).length > mask.length && mask.every((one) => now.mask!.includes(one));
  if (!onlyGained || root !== now.root || builtInMasks !== now.builtInMasks) return false;
  const unmasked = prepareStyles(reading, { root, mask, builtInMasks });
  const compared = new Set(nodesFrom(masked.top).map(({ source }) => source?.index));
  const { edits } = editsBetween(golden, unmasked);
  const isHidden = ({ pair }: (typeof edits)[number]): boolean => {
    const node = pair.after ?? pair.parent!.after;
    return node !== undefined && !compared.has(node.source?.index);
  };
  return settingsCauses(golden, unmasked).length === 0 && edits.every(isHidden);
}
