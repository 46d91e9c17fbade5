import { logLines, pasteableName, shellWord } from '../base/safe-text.js';
import { kindOfOutcome } from '../check/kinds/all.js';
import type { Outcome } from '../check/outcome.js';
import { diffLines } from './diff-text.js';
import { CALIBRATE_FAILURES } from './mask-text.js';

const MAX_CHANGES = 10;
const MAX_BRIEF_CHANGES = 3;
const MAX_DIFF_LINES = 30;
const MAX_HINTS = 5;

export interface FailureStyle {
  /** The way to the project root, if a command would not find it from where the user stands. */
  project?: string;
  /** A reporter will print the changes again, so the diff is left out. */
  brief: boolean;
  /** Turns a path from the project root into one that works where the user stands. */
  locate: (path: string) => string;
}

function headline(outcome: Outcome): string {
  if (outcome.reason) return outcome.reason;
  if (outcome.status !== 'missing') return kindOfOutcome(outcome).headline(outcome);
  return 'The golden is missing, and this run may not write one (as in CI). Record it locally and commit it.';
}

/** What changed, then the diff, then where the golden is and how to accept the change. */
export function failureMessage(outcome: Outcome, { project, brief, locate }: FailureStyle): string {
  const { golden, pending, hints } = outcome;
  const kind = kindOfOutcome(outcome);
  const findings = kind.describe(outcome, brief ? MAX_BRIEF_CHANGES : MAX_CHANGES);
  const diff = brief || kind.describesAll ? [] : diffLines(outcome.diff, MAX_DIFF_LINES, outcome.diffCut);
  const lines = [headline(outcome), ...findings.map((line) => `  ${line}`)];
  if (diff.length > 0) lines.push('', ...diff, '');
  lines.push(...hints.slice(0, MAX_HINTS).map((hint) => `Hint: ${hint}`));
  if (pending && outcome.hasNoise) lines.push(`Noise: ${CALIBRATE_FAILURES}`);
  if (golden) lines.push(`Golden: ${locate(golden)}`);
  if (pending && kind.picture) lines.push(`Received: ${locate(pending.received)}`);
  if (pending?.diff) lines.push(`Diff: ${locate(pending.diff)}`);
  // A runner's own update takes a whole test at the least, and finds its file by a pattern.
  if (pending && golden) lines.push(`Accept: ${acceptCommandLine(golden, project)}`);
  return logLines(lines);
}

export function acceptCommandLine(name: string, project?: string): string {
  const flag = project === undefined ? '' : `--project=${shellWord(project)} `;
  return `npx render-loop accept ${flag}${name.startsWith('-') ? '-- ' : ''}${shellWord(pasteableName(name))}`;
}
