import { HTML, compareHtml } from '../../src/check/kinds/html.ts';
import { plainOutcome } from '../../src/check/outcome.ts';
import { groupsOf } from '../../src/format/groups.ts';
import { goldenOf, prepared } from './prepared.ts';

const goldenFile = (content) => ({ path: 'golden', bytes: Buffer.from(content) });

/** The outcome of a page against the content of a golden. */
export function outcomeOf(name, golden, page) {
  const { matches, ...findings } = compareHtml(prepared(page), goldenFile(golden));
  return { ...plainOutcome({ kind: 'html', name, golden: name }, matches ? 'passed' : 'failed'), ...findings };
}

/** The groups of some pairs of an old and a new page. */
export const groupsOfPairs = (pairs) =>
  groupsOf(pairs.map(([before, after], index) => outcomeOf(`p${index}`, goldenOf(before), after)));

export const linesOfPairs = (pairs) =>
  groupsOfPairs(pairs).map(({ place, effect, outcomes }) => `${place}  ${effect} ×${outcomes.length}`);

/** The golden of `before` after these causes of its difference from `after` were accepted. */
export function withCauses([before, after], keys) {
  const outcome = outcomeOf('page', goldenOf(before), after);
  if (outcome.causes.every(({ key }) => keys.includes(key))) return goldenOf(after);
  const result = HTML.applyCauses({
    golden: goldenFile(goldenOf(before)),
    received: Buffer.from(goldenOf(after)),
    keys,
    outcome,
  });
  if (typeof result === 'string') throw new Error(result);
  return result.content;
}
