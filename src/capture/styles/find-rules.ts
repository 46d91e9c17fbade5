import { groupBy } from '../../base/group-by.js';
import type { RuleFinder, RuleQuery, StyleRule } from '../../style/declarations.js';
import type { StyleReading } from '../../style/reading.js';
import { DEFAULT_TIMEOUT } from '../browser/time-limit.js';
import { type Marking, fetchText, markElements } from '../in-page/styles/steps.js';
import { MARK, type StyledTarget, withStyleHelpers } from './attach.js';
import { type Session, debuggedElements, forceState, openSession } from './debugger.js';
import { type Declaration, type MatchedStyles, declarationsFor } from './matched-rules.js';
import { SheetSources } from './sheet-sources.js';

async function ruleOf(declaration: Declaration, sources: SheetSources): Promise<StyleRule> {
  const { selector, property } = declaration;
  const value = property.value.replace(/\s+/g, ' ');
  return { selector, ...(await sources.placeOf(declaration)), property: property.name, value };
}

async function answer(
  { helpers, frame }: StyledTarget,
  session: Session,
  { reading, queries, answers }: { reading: StyleReading; queries: RuleQuery[]; answers: Map<RuleQuery, StyleRule[]> },
): Promise<void> {
  const sources = new SheetSources({ session, pageUrl: frame.url(), fetchText: (url) => helpers.evaluate(fetchText, url) });
  const marking: Marking = { attribute: MARK, elements: queries.map(({ element }) => [element, reading.elements[element]!.name]) };
  const rightToLeft = await helpers.evaluate(markElements, marking);
  const elements = await debuggedElements(session);
  const nodeIds = new Map(elements.map(({ attributes, nodeId }) => [attributes.get(MARK), nodeId]));

  const byState = [...groupBy(queries, ({ state }) => state)].sort(([a], [b]) => Number(!!a) - Number(!!b));
  for (const [state, inState] of byState) {
    if (state) await forceState(session, elements, state);
    for (const [element, asked] of groupBy(inState, (query) => query.element)) {
      const nodeId = nodeIds.get(String(element));
      if (nodeId === undefined) continue;
      const matched = await session.send<MatchedStyles>('CSS.getMatchedStylesForNode', { nodeId });
      for (const query of asked) {
        const declarations = declarationsFor(matched, query, rightToLeft.includes(element));
        answers.set(query, await Promise.all(declarations.map((declaration) => ruleOf(declaration, sources))));
      }
    }
  }
}

/** Asks the browser that `reading` came from. It finds nothing outside Chromium, or once the page has gone. */
export function ruleFinder(target: unknown, reading: StyleReading, timeout: number = DEFAULT_TIMEOUT): RuleFinder {
  return async (queries) => {
    const answers = new Map<RuleQuery, StyleRule[]>();
    const asking = withStyleHelpers(target, timeout, async (styled) => {
      const session = await styled.inTime(openSession(styled));
      if (!session) return;
      try {
        await styled.inTime(answer(styled, session, { reading, queries, answers }));
      } finally {
        await styled.inTime(session.detach());
      }
    });
    // Rules only explain a failure, and must not take its place.
    await asking.catch(() => {});
    return queries.map((query) => answers.get(query) ?? []);
  };
}
