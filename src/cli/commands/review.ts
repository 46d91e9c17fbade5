import { usageError } from '../../base/errors.js';
import { count, logLines } from '../../base/safe-text.js';
import { imageLines } from '../../check/kinds/image-text.js';
import { diffLines } from '../../format/diff-text.js';
import { type Group, extentOf, groupsOf } from '../../format/groups.js';
import { namesText } from '../../format/report.js';
import { acceptChosen } from '../../operations/accept.js';
import { markNoise } from '../../operations/mark-noise.js';
import { listPending, pendingInGroups } from '../../operations/pending.js';
import { reject } from '../../operations/reject.js';
import { noiseNotice } from '../../review/noise-notice.js';
import type { Pending } from '../../store/goldens/pending.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation, type LinesOutput } from '../invocation/invocation.js';
import { NOTHING_PENDING, acceptedOutput } from '../output/accepted.js';

const MAX_DIFF_LINES = 80;
const MAX_NAMES = 3;
const CHOICES = [
  { value: 'accept', label: 'Accept' },
  { value: 'reject', label: 'Reject' },
  { value: 'skip', label: 'Skip' },
  { value: 'diff', label: 'Show diff' },
  { value: 'quit', label: 'Quit' },
  { value: 'noise', label: 'This is noise', hint: 'add a mask' },
];

interface Decisions {
  acceptedGroups: string[];
  rejected: Set<Pending>;
  /** The causes that are noise. */
  noise: Group['keys'];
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
async function askAbout(cli: Invocation, title: string[], members: Pending[]): Promise<string> {
  const { select } = await import('@clack/prompts');
  const names = members.map(({ outcome }) => outcome.name);
  const message = logLines([
    ...title,
    `${extentOf(members.map(({ outcome }) => outcome))}: ${namesText(names, MAX_NAMES)}`,
  ]);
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
  const decisions: Decisions = { acceptedGroups: [], rejected: new Set(), noise: new Map() };
  for (const [index, { id, place, effect, lines, outcomes, keys }] of groups.entries()) {
    const members = outcomes
      .map((outcome) => byOutcome.get(outcome)!)
      .filter((entry) => !decisions.rejected.has(entry));
    if (members.length === 0) continue;
    const title = `[${index + 1}/${groups.length}] ${place}  ${effect}`;
    const choice = await askAbout(cli, [title, ...lines], members);
    if (choice === 'cancel') return undefined;
    if (choice === 'quit') break;
    if (choice === 'accept') decisions.acceptedGroups.push(id);
    if (choice === 'noise') {
      for (const [outcome, own] of keys)
        decisions.noise.set(outcome, [...(decisions.noise.get(outcome) ?? []), ...own]);
    }
    if (choice === 'reject') members.forEach((member) => decisions.rejected.add(member));
  }
  return decisions;
}

function withNoiseMasked(cli: Invocation, output: LinesOutput, keys: Group['keys']): LinesOutput {
  const result = markNoise(cli.context, { folders: cli.list('pending'), keys, vouched: true });
  const { text, details } = noiseNotice(cli.context.files, result, true);
  return { ...output, text: [...output.text, text, ...details] };
}

/** The server keeps the process alive after the output is printed. */
async function serve(cli: Invocation): Promise<CommandOutput> {
  const [{ ReviewSession }, { serveReview }] = await Promise.all([
    import('../../review/session.js'),
    import('../../review/server.js'),
  ]);
  const port = cli.number('port', { max: 65_535, whole: true });
  const url = await serveReview(new ReviewSession(cli.context, cli.list('pending')), port);
  return { json: { url }, text: [`Review at ${url}`, 'Each answer is written at once. Ctrl-C ends the review.'] };
}

async function run(cli: Invocation): Promise<CommandOutput> {
  if (cli.text('port') && !cli.has('web')) throw usageError('--port is for the review in a browser. Add --web.');
  const pending = listPending(cli.context, { folders: cli.list('pending') });
  if (pending.length === 0)
    return { json: { accepted: [], partial: [], held: [], refused: [] }, text: [NOTHING_PENDING] };
  if (cli.has('web')) return serve(cli);
  if (!process.stdin.isTTY || !process.stdout.isTTY || cli.json) {
    throw usageError(
      'review needs a terminal, or --web. From a script, use "render-loop report", then accept or reject.',
    );
  }
  const decisions = await askAboutAll(cli, pending);
  if (!decisions) return { json: null, text: ['Cancelled. Nothing was changed.'] };

  const chosen = pendingInGroups(pending, decisions.acceptedGroups, { partial: true });
  const isKept = (entry: Pending): boolean => !decisions.rejected.has(entry);
  const { rejected } = reject(cli.context, { pending: [...decisions.rejected] });
  const kept = { covered: chosen.covered.filter(isKept), partial: chosen.partial.filter(({ entry }) => isKept(entry)) };
  const output = acceptedOutput(cli, acceptChosen(cli.context, { ...chosen, ...kept }));
  if (rejected.length > 0) output.text.push(`Rejected ${count(rejected.length, 'golden')}.`);
  return decisions.noise.size > 0 ? withNoiseMasked(cli, output, decisions.noise) : output;
}

export const reviewCommand: Command = {
  name: 'review',
  summary: 'Walk through the pending changes, cause by cause, in the terminal or a browser.',
  required: [],
  optional: ['web', 'port', 'pending', 'golden-dir'],
  output: 'none: it is interactive; with --web, {url}',
  fails: 'a golden could not be accepted',
  run,
};
