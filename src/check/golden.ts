import { explain } from '../diff/describe/explain.js';
import { type PreparedPage, goldenContent } from '../page/prepare.js';
import { readGolden, unusedMaskHints } from '../page/read-golden.js';
import { type Outcome, differenceOf, plainOutcome } from './outcome.js';
import { type Target, settle } from './policy.js';

function judge(subject: PreparedPage, { store, name, update }: Target, before: Buffer | null): Outcome {
  const golden = store.locate(`${name}.html`);
  const outcome = { ...plainOutcome({ kind: 'html', name, golden }, 'passed'), hints: unusedMaskHints(subject) };
  if (!before) return { ...outcome, status: 'missing' };
  const stored = readGolden(before, subject, golden);
  if (stored.state === 'damaged')
    return { ...outcome, status: 'failed', reason: `The golden ${golden} cannot be used. ${stored.reason}` };
  const difference = differenceOf(explain(...stored.views));
  if (difference.changeCount > 0) {
    return {
      ...outcome,
      ...difference,
      status: 'failed',
      hints: [...difference.hints, ...stored.hints, ...outcome.hints],
    };
  }
  // A new mask passes at once. An update then writes it into the golden, where a reviewer sees it.
  return stored.outdated && update === 'all' ? { ...outcome, status: 'failed' } : outcome;
}

/** Compares a page with its golden, and records it where the update mode allows. */
export function checkGolden(subject: PreparedPage, target: Target): Outcome {
  const file = `${target.name}.html`;
  const before = target.store.read(file);
  const outcome = settle(target, file, judge(subject, target, before), { content: goldenContent(subject), before });
  return outcome === 'raced' ? checkGolden(subject, target) : outcome;
}
