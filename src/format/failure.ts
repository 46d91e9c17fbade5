import type { Outcome } from '../check/outcome.js';
import { changeLines } from '../diff/describe/change-text.js';
import { diffLines } from './diff-text.js';
import { imageLines } from '../check/image-text.js';
import { count, logLines, shellWord } from '../base/safe-text.js';

const MAX_CHANGES = 10;
const MAX_BRIEF_CHANGES = 3;
const MAX_DIFF_LINES = 30;
const MAX_HINTS = 5;

export interface FailureStyle {
  /** The runner's command that re-records. */
  updateCommand: string;
  /** A reporter will print the changes again, so the diff is left out. */
  brief: boolean;
  /** Turns a path from the project root into one that works where the user stands. */
  locate: (path: string) => string;
}

function headline({ kind, status, reason, changeCount }: Outcome): string {
  if (reason) return reason;
  if (status === 'missing')
    return 'The golden is missing, and this run may not write one (as in CI). Record it locally and commit it.';
  return kind === 'screenshot'
    ? 'The screenshot differs from its golden:'
    : `The page differs from its golden in ${count(changeCount, 'place')}:`;
}

/** What changed, then the diff, then where the golden is and how to accept the change. */
export function failureMessage(outcome: Outcome, { updateCommand, brief, locate }: FailureStyle): string {
  const { changes, changeCount, image, golden, pending, hints } = outcome;
  const findings = image
    ? imageLines(image)
    : changeLines(changes, { total: changeCount, limit: brief ? MAX_BRIEF_CHANGES : MAX_CHANGES });
  const diff = brief ? [] : diffLines(outcome.diff, MAX_DIFF_LINES, outcome.diffCut);
  const lines = [headline(outcome), ...findings.map((line) => `  ${line}`)];
  if (diff.length > 0) lines.push('', ...diff, '');
  lines.push(...hints.slice(0, MAX_HINTS).map((hint) => `Hint: ${hint}`));
  if (golden) lines.push(`Golden: ${locate(golden)}`);
  if (pending && outcome.kind === 'screenshot') lines.push(`Received: ${locate(pending.received)}`);
  if (pending?.diff) lines.push(`Diff: ${locate(pending.diff)}`);
  if (pending || outcome.status === 'missing' || (outcome.kind === 'html' && golden))
    lines.push(`Accept: ${updateCommand}`);
  return logLines(lines);
}

export function acceptCommand(name: string): string {
  return `npx render-loop accept ${name.startsWith('-') ? '-- ' : ''}${shellWord(name)}`;
}
