import { usageError } from '../../base/errors.js';
import { count, logLines } from '../../base/safe-text.js';
import { imageLines } from '../../check/kinds/image-text.js';
import { diffLines } from '../../format/diff-text.js';
import { groupsOf } from '../../format/groups.js';
import { namesText } from '../../format/report.js';
import { acceptChosen } from '../../operations/accept.js';
import { listPending, pendingInGroups } from '../../operations/pending.js';
import { reject } from '../../operations/reject.js';
import type { Pending } from '../../store/goldens/pending.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { NOTHING_PENDING, acceptedOutput } from '../output/accepted.js';

const MAX_DIFF_LINES = 80;
const MAX_NAMES = 3;
const CHOICES = [
  { value: 'accept', label: 'Accept' },
  { value: 'reject', label: 'Reject' },
  { value: 'skip', label: 'Skip' },
  { value: 'diff', label: 'Show diff' },
  { value: 'quit', label: 'Quit' },
];

interface Decisions {
  acceptedGroups: string[];
  rejected: Set<Pending>;
}

function detailLines({ context }: Invocation, { outcome, path }: Pending): string[] {
  const { name, reason, image, diff, diffCut, pending } = outcome;
  const received = context.files.display(path);
  return [
    name,
    ...(reason ? [reason] : []),
    ...(image ? imageLines(image) : diffLines(diff, MAX_DIFF_LINES, diffCut)),
    `Received: ${received}`,
    ...(pending?.diff ? [`Diff: ${received}.diff.png`] : []),
  ];
}

/** Asks until the answer is a decision. Each "Show diff" shows the next page of the group. */
async function askAbout(cli: Invocation, title: string, members: Pending[]): Promise<string> {
  const { select } = await import('@clack/prompts');
  const names = members.map(({ outcome }) => outcome.name);
  const message = logLines([title, `${count(members.length, 'page')}: ${namesText(names, MAX_NAMES)}`]);
  for (let shown = 0; ; shown++) {
    const choice = await select({ message, options: CHOICES });
    if (choice !== 'diff') return typeof choice === 'string' ? choice : 'cancel';
    cli.print({ json: null, text: detailLines(cli, members[shown % members.length]!) });
  }
}

/** Undefined when the reviewer cancels. */
async function askAboutAll(cli: Invocation, pending: Pending[]): Promise<Decisions | undefined> {
  const byOutcome = new Map(pending.map((entry) => [entry.outcome, entry]));
  const groups = groupsOf([...byOutcome.keys()]);
  const decisions: Decisions = { acceptedGroups: [], rejected: new Set() };
  for (const [index, { id, place, effect, outcomes }] of groups.entries()) {
    const members = outcomes
      .map((outcome) => byOutcome.get(outcome)!)
      .filter((entry) => !decisions.rejected.has(entry));
    if (members.length === 0) continue;
    const choice = await askAbout(cli, `[${index + 1}/${groups.length}] ${place}  ${effect}`, members);
    if (choice === 'cancel') return undefined;
    if (choice === 'quit') break;
    if (choice === 'accept') decisions.acceptedGroups.push(id);
    if (choice === 'reject') members.forEach((member) => decisions.rejected.add(member));
  }
  return decisions;
}

async function run(cli: Invocation): Promise<CommandOutput> {
  const pending = listPending(cli.context, { folders: cli.list('pending') });
  if (pending.length === 0)
    return { json: { accepted: [], partial: [], held: [], refused: [] }, text: [NOTHING_PENDING] };
  if (!process.stdin.isTTY || !process.stdout.isTTY || cli.json) {
    throw usageError('review needs a terminal. From a script, use "render-loop report", then accept or reject.');
  }
  const decisions = await askAboutAll(cli, pending);
  if (!decisions) return { json: null, text: ['Cancelled. Nothing was changed.'] };

  const chosen = pendingInGroups(pending, decisions.acceptedGroups, { partial: true });
  const isKept = (entry: Pending): boolean => !decisions.rejected.has(entry);
  const { rejected } = reject(cli.context, { pending: [...decisions.rejected] });
  const kept = { covered: chosen.covered.filter(isKept), partial: chosen.partial.filter(({ entry }) => isKept(entry)) };
  const output = acceptedOutput(cli, acceptChosen(cli.context, { ...chosen, ...kept }));
  if (rejected.length > 0) output.text.push(`Rejected ${count(rejected.length, 'golden')}.`);
  return output;
}

export const reviewCommand: Command = {
  name: 'review',
  summary: 'Walk through the pending changes, cause by cause.',
  required: [],
  optional: ['pending', 'golden-dir'],
  output: 'none: it is interactive',
  fails: 'a golden could not be accepted',
  run,
};
