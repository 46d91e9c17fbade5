import { groupBy } from '../../base/group-by.js';
import type { RuleFinder, RuleQuery, StyleRule } from '../../style/declarations.js';
import type { StyleReading } from '../../style/reading.js';
import { DEFAULT_TIMEOUT } from '../browser/time-limit.js';
import { type Marking, fetchText, longhandsOf, markElements } from '../in-page/styles/steps.js';
import { MARK, type StyledTarget, withStyleHelpers } from './attach.js';
import { type Session, debuggedElements, forceState, openSession, stopDebugging } from './debugger.js';
import { type Declaration, type MatchedStyles, declarationsFor, withoutLonghands } from './matched-rules.js';
import { SheetSources } from './sheet-sources.js';

const PARTS_WITH_NODES = /^::(?:placeholder|file-selector-button)$/;

async function matchedStyles({ helpers }: StyledTarget, session: Session, nodeId: number): Promise<MatchedStyles> {
  const matched = await session.send<MatchedStyles>('CSS.getMatchedStylesForNode', { nodeId });
  const properties = withoutLonghands(matched);
  const longhands = await helpers.evaluate(
    longhandsOf,
    properties.map(({ name }) => name),
  );
  for (const [index, property] of properties.entries())
    property.longhandProperties = longhands[index]!.map((name) => ({ name }));
  return matched;
}

async function ruleOf(declaration: Declaration, sources: SheetSources): Promise<StyleRule> {
  const { selector, property } = declaration;
  const value = property.value.replace(/\s+/g, ' ');
  return { selector, ...(await sources.placeOf(declaration)), property: property.name, value };
}

async function answer(
  styled: StyledTarget,
  session: Session,
  { reading, queries, answers }: { reading: StyleReading; queries: RuleQuery[]; answers: Map<RuleQuery, StyleRule[]> },
): Promise<void> {
  const { helpers, frame } = styled;
  const sources = new SheetSources({
    session,
    pageUrl: frame.url(),
    fetchText: (url) => helpers.evaluate(fetchText, url),
  });
  const marking: Marking = {
    attribute: MARK,
    elements: queries.map(({ element }) => [element, reading.elements[element]!.name]),
  };
  const rightToLeft = await helpers.evaluate(markElements, marking);
  const elements = await sources.learnWhile(() => debuggedElements(session));
  const marked = new Map(elements.map((element) => [element.attributes.get(MARK), element]));
  const nodeIdFor = ({ element, pseudoElement = '' }: RuleQuery): number | undefined =>
    marked.get(String(element))?.[PARTS_WITH_NODES.test(pseudoElement) ? 'partId' : 'nodeId'];

  const byState = [...groupBy(queries, ({ state }) => state)].sort(([a], [b]) => Number(!!a) - Number(!!b));
  for (const [state, inState] of byState) {
    if (state) await forceState(session, elements, state);
    for (const [nodeId, asked] of groupBy(inState, nodeIdFor)) {
      if (nodeId === undefined) continue;
      const matched = await matchedStyles(styled, session, nodeId);
      for (const query of asked) {
        const own = PARTS_WITH_NODES.test(query.pseudoElement ?? '') ? { ...query, pseudoElement: undefined } : query;
        const declarations = declarationsFor(matched, own, rightToLeft.includes(query.element));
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
        await stopDebugging(session);
      }
    });
    // Rules only explain a failure, and must not take its place.
    await asking.catch(() => {});
    return queries.map((query) => answers.get(query) ?? []);
  };
}
