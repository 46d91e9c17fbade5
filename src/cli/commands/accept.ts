import { isRenderLoopError } from '../../base/errors.js';
import { namesText } from '../../format/report.js';
import { count } from '../../base/safe-text.js';
import { type Pending, promote } from '../../store/goldens/pending.js';
import { amendRunRecord } from '../../store/runs/run-record.js';
import { NOTHING_PENDING, choosePending } from '../invocation/choose-pending.js';
import type { Answer, Invocation, LinesAnswer } from '../invocation/invocation.js';

const MAX_NAMES = 5;

/** Promotes `covered`. `held` are those that were asked for but have other changes too. */
export function acceptPending(
  cli: Invocation,
  covered: Pending[],
  held: Pending[],
): LinesAnswer & { refused: boolean } {
  const results = covered.map((pending) => ({ name: pending.outcome.name, reason: promote(pending, cli.project) }));
  const promoted = covered.filter((_, index) => !results[index]!.reason);
  try {
    for (const folder of new Set([cli.localFolder, ...promoted.map((pending) => pending.folder)]))
      amendRunRecord(folder, { accepted: promoted.map(({ outcome }) => outcome) });
  } catch (error) {
    // The goldens are written by now, and the user must hear which.
    if (!isRenderLoopError(error)) throw error;
    cli.warn(error.message);
  }
  const accepted = results.flatMap(({ name, reason }) => (reason ? [] : name));
  const refused = results.filter(({ reason }) => reason);
  const heldNames = held.map(({ outcome }) => outcome.name);
  for (const { name, reason } of refused) cli.error(`Refused ${name}: ${reason}.`);
  const text = [
    accepted.length > 0
      ? `Accepted ${count(accepted.length, 'golden')}: ${namesText(accepted, MAX_NAMES)}`
      : 'Nothing was accepted.',
  ];
  if (held.length > 0) text.push(`Still pending, with other changes too: ${namesText(heldNames, MAX_NAMES)}`);
  return {
    json: { accepted, held: heldNames, refused },
    text,
    refused: refused.length > 0,
    failed: refused.length > 0 || (accepted.length === 0 && held.length > 0),
  };
}

export function run(cli: Invocation): Answer {
  const { chosen, covered } = choosePending(cli);
  const promoted = new Set(covered);
  const held = chosen.filter((pending) => !promoted.has(pending));
  const answer = acceptPending(cli, covered, held);
  return chosen.length > 0 ? answer : { ...answer, text: [...answer.text, NOTHING_PENDING] };
}
