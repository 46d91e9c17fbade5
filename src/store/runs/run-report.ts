/** From runs to one report. */
import { groupBy } from '../../base/group-by.js';
import { type Outcome, findingKey } from '../../check/outcome.js';
import { type Report, emptyReport, inNameOrder } from '../../format/report.js';
import type { LastRun } from './last-run.js';

/** Tests that find the same in one golden tell of it once, and so do shards that hold the same failure. */
function distinctOutcomes(runs: LastRun[]): Outcome[] {
  const distinct = new Map<string, Outcome>();
  for (const { outcomes } of runs) {
    const keyOf = (outcome: Outcome): string => JSON.stringify([findingKey(outcome), outcome.name, outcome.test]);
    // Within one run, each check without a golden counts.
    for (const [key, alike] of groupBy(
      outcomes.filter(({ golden }) => golden === null),
      keyOf,
    )) {
      for (const [index, outcome] of alike.entries()) distinct.set(`${key} ${index}`, outcome);
    }
    for (const outcome of outcomes.filter(({ golden }) => golden !== null)) distinct.set(findingKey(outcome), outcome);
  }
  return [...distinct.values()];
}

export function reportOf(runs: LastRun[]): Report {
  return {
    ...emptyReport(),
    outcomes: inNameOrder(distinctOutcomes(runs)),
    passed: runs.reduce((sum, { passed }) => sum + passed, 0),
    obsolete: [...new Set(runs.flatMap(({ unclaimed }) => unclaimed.map(({ golden }) => golden)))].sort(),
  };
}

/** Such as `2/3`, for each shard that the others speak of and that is not among them. */
export function missingShards(runs: LastRun[]): string[] {
  const shards = runs.flatMap(({ shard }) => shard ?? []);
  const present = new Set(shards.map(({ index, count }) => `${index}/${count}`));
  return [...new Set(shards.map(({ count }) => count))]
    .flatMap((count) => Array.from({ length: count }, (_, index) => `${index + 1}/${count}`))
    .filter((shard) => !present.has(shard));
}
