import { count } from '../../base/safe-text.js';
import { namesText } from '../../format/report.js';
import type { AcceptResult } from '../../operations/accept.js';
import { Invocation, type LinesOutput } from '../invocation/invocation.js';

export const NOTHING_PENDING = 'Nothing is pending. For a folder downloaded from CI, use --pending DIR.';

const MAX_NAMES = 5;

/** Refusals go to standard error. */
export function acceptedOutput(
  cli: Invocation,
  { accepted, partial, held, refused, broken }: AcceptResult,
): LinesOutput {
  for (const { name, reason } of refused) cli.error(`Refused ${name}: ${reason}.`);
  // After an error, the user needs every name to know what is left to do.
  const listed = (names: string[]): string => namesText(names, broken ? Infinity : MAX_NAMES);
  const text: string[] = [];
  if (accepted.length > 0) text.push(`Accepted ${count(accepted.length, 'golden')}: ${listed(accepted)}`);
  if (partial.length > 0) {
    text.push(
      `Accepted in part, with other changes still pending, ${count(partial.length, 'golden')}: ${listed(partial)}`,
    );
  }
  if (text.length === 0) text.push('Nothing was accepted.');
  if (held.length > 0) text.push(`Still pending, with other changes too: ${namesText(held, MAX_NAMES)}`);
  return { json: { accepted, partial, held, refused }, text, failed: refused.length > 0, broken };
}
