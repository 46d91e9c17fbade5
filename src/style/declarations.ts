/** Which declarations of the new page stand behind a change. A browser answers that, for a few of its elements. */
import { groupBy } from '../base/group-by.js';
import { attributeOf } from '../page/tree/tree.js';
import type { StyleChange } from './changes.js';
import type { StyleEdit } from './edits.js';
import { INHERITED } from './properties.js';
import type { State } from './reading.js';
import { isPseudoElement } from './tree.js';

/** A declaration in a stylesheet or in a `style` attribute. */
export interface StyleRule {
  selector: string;
  /** The path or URL of its file, after any source map. `<style>` and the like where it has none. */
  source: string;
  /** The line of the declaration, from 1. It is 0 where there is no text to count in. */
  line: number;
  property: string;
  value: string;
}

export interface RuleQuery {
  /** An index into the elements of the reading. */
  element: number;
  pseudoElement?: string;
  state?: State;
  property: string;
  /** The declaration may stand on an ancestor. */
  inherits: boolean;
}

/** For each query the winning declaration, and then the definitions of the variables that it uses. */
export type RuleFinder = (queries: RuleQuery[]) => Promise<StyleRule[][]>;

/** The browser takes some 70 ms for an element. */
const MAX_ELEMENTS = 40;
/** Equal changes can come from several rules, and elements with other classes are the likeliest to show that. */
const ELEMENTS_PER_CHANGE = 3;

function queryFor(
  { pair: { after }, state, name, type }: StyleEdit,
  inState: State | undefined,
): RuleQuery | undefined {
  if (!after?.source || type === 'kind' || (type === 'added' && !isPseudoElement(after))) return undefined;
  return {
    element: after.source.index,
    pseudoElement: isPseudoElement(after) ? after.kind : undefined,
    state: inState,
    property: type === 'added' ? 'content' : name,
    // Where the element has no value of its own now, a rule was deleted, and that of an ancestor is not the cause.
    inherits: INHERITED.has(name) && name in after.styles[state]!,
  };
}

function queriesFor({ edits, state }: StyleChange): RuleQuery[] {
  const looks = groupBy(edits, ({ pair: { after } }) => {
    const element = after?.source?.element;
    return element && `${element.name} ${attributeOf(element, 'class')} ${after.kind}`;
  });
  return [...looks.values()].slice(0, ELEMENTS_PER_CHANGE).flatMap(([first]) => queryFor(first!, state) ?? []);
}

/** For each change, what each of its sample elements answered. An empty answer means that no rule of the page wins. */
export async function findDeclarations(
  changes: StyleChange[],
  find: RuleFinder,
): Promise<Map<StyleChange, StyleRule[][]>> {
  const all = changes.map(queriesFor);
  const asked: [StyleChange, RuleQuery][] = [];
  const elements = new Set<number>();
  // Each change gets its first sample before any gets a second.
  for (let turn = 0; turn < ELEMENTS_PER_CHANGE; turn++) {
    for (const [index, change] of changes.entries()) {
      const query = all[index]![turn];
      if (!query || (elements.size >= MAX_ELEMENTS && !elements.has(query.element))) continue;
      elements.add(query.element);
      asked.push([change, query]);
    }
  }
  const answers = asked.length > 0 ? await find(asked.map(([, query]) => query)) : [];
  const found = new Map<StyleChange, StyleRule[][]>();
  for (const [index, answer] of answers.entries()) {
    const [change] = asked[index]!;
    found.set(change, [...(found.get(change) ?? []), answer]);
  }
  return found;
}
