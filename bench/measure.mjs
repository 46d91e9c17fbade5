// Times two pieces of work in turns, so that a busy machine slows both alike.
const MIN_ROUNDS = 5;
const MAX_ROUNDS = 101;
const BUDGET_MS = 8000;
const WARM_UP_MS = 600;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median milliseconds of each. */
export async function inTurns(works, minRounds = MIN_ROUNDS) {
  for (const work of works) for (let spent = 0; spent < WARM_UP_MS;) spent += await time(work);
  const times = works.map(() => []);
  const start = performance.now();
  for (let round = 0; round < minRounds || (round < MAX_ROUNDS && performance.now() - start < BUDGET_MS); round++) {
    for (const [index, work] of works.entries()) {
      // This run takes the collection of the other's garbage, so that the timed one pays for its own.
      await work();
      times[index].push(await time(work));
    }
  }
  return times.map(median);
}
