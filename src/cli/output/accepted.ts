import { count } from '../../base/safe-text.js';
import { namesText } from '../../format/report.js';
import type { AcceptResult } from '../../operations/accept.js';
import type { Pending } from '../../store/goldens/pending.js';
import { Invocation, type LinesOutput } from '../invocation/invocation.js';

export const NOTHING_PENDING = 'Nothing is pending. For a folder downloaded from CI, use --pending DIR.';

const MAX_NAMES = 5;

/** Refusals go to standard error. `held` were asked for, but have other changes too. */
export function acceptedOutput(
  cli: Invocation,
  { accepted, refused, broken }: AcceptResult,
  held: Pending[],
): LinesOutput {
  for (const { name, reason } of refused) cli.error(`Refused ${name}: ${reason}.`);
  const heldNames = held.map(({ outcome }) => outcome.name);
  // After an error, the user needs every name to know what is left to do.
  const names = namesText(accepted, broken ? Infinity : MAX_NAMES);
  const text = [
    accepted.length > 0 ? `Accepted ${count(accepted.length, 'golden')}: ${names}` : 'Nothing was accepted.',
  ];
  if (held.length > 0) text.push(`Still pending, with other changes too: ${namesText(heldNames, MAX_NAMES)}`);
  return { json: { accepted, held: heldNames, refused }, text, failed: refused.length > 0, broken };
}
