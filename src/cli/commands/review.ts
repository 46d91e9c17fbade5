import { select } from '@clack/prompts';
import { diffLines } from '../../format/diff-text.js';
import { type Group, coveredBy, groupsOf } from '../../format/groups.js';
import { imageLines } from '../../check/image-text.js';
import { namesText } from '../../format/report.js';
import { count, logLine } from '../../base/safe-text.js';
import { displayPath } from '../../system/files.js';
import { type Pending, discard } from '../../store/goldens/pending.js';
import { acceptPending } from './accept.js';
import { NOTHING_PENDING, pendingIn } from '../invocation/choose-pending.js';
import { type Answer, type Invocation, usage } from '../invocation/invocation.js';

const MAX_DIFF_LINES = 80;
const CHOICES = [
  { value: 'accept', label: 'Accept' },
  { value: 'reject', label: 'Reject' },
  { value: 'skip', label: 'Skip' },
  { value: 'diff', label: 'Show diff' },
  { value: 'quit', label: 'Quit' },
];

function diffOf({ outcome, path }: Pending): string[] {
  const { name, reason, image, diff, diffCut, pending } = outcome;
  const details = image ? imageLines(image) : diffLines(diff, MAX_DIFF_LINES, diffCut);
  return [
    name,
    ...(reason ? [reason] : []),
    ...details,
    `Received: ${displayPath(path)}`,
    ...(pending?.diff ? [`Diff: ${displayPath(path)}.diff.png`] : []),
  ];
}

/** Asks until the answer is a decision. Each "Show diff" shows the next page of the group. */
async function decide(
  cli: Invocation,
  { place, effect }: Group,
  members: Pending[],
  progress: string,
): Promise<string> {
  const pages = `${count(members.length, 'page')}: ${namesText(
    members.map(({ outcome }) => outcome.name),
    3,
  )}`;
  const message = [`${progress} ${place}  ${effect}`, pages].map(logLine).join('\n');
  for (let shown = 0; ; shown++) {
    const choice = await select({ message, options: CHOICES });
    if (choice !== 'diff') return typeof choice === 'string' ? choice : 'cancel';
    cli.print({ json: null, text: diffOf(members[shown % members.length]!) });
  }
}

export async function run(cli: Invocation): Promise<Answer> {
  const pending = pendingIn(cli);
  if (pending.length === 0)
    return {
      json: { accepted: [], held: [], refused: [] },
      text: [NOTHING_PENDING],
    };
  if (!process.stdin.isTTY || !process.stdout.isTTY || cli.json)
    throw usage('review needs a terminal. From a script, use "render-loop report", then accept or reject.');
  const byOutcome = new Map(pending.map((entry) => [entry.outcome, entry]));
  const groups = groupsOf([...byOutcome.keys()]);
  const [accepted, rejected] = [new Set<string>(), new Set<Pending>()];
  const membersOf = ({ outcomes }: Pick<Group, 'outcomes'>): Pending[] =>
    outcomes.map((outcome) => byOutcome.get(outcome)!).filter((entry) => !rejected.has(entry));
  for (const [index, group] of groups.entries()) {
    const members = membersOf(group);
    const choice = members.length > 0 ? await decide(cli, group, members, `[${index + 1}/${groups.length}]`) : 'skip';
    if (choice === 'cancel') return { json: null, text: ['Cancelled. Nothing was changed.'] };
    if (choice === 'quit') break;
    if (choice === 'accept') accepted.add(group.id);
    if (choice === 'reject') for (const member of members) rejected.add(member);
  }
  rejected.forEach(discard);
  const covered = new Set(membersOf({ outcomes: coveredBy(groups, accepted) }));
  const held = new Set(
    groups
      .filter(({ id }) => accepted.has(id))
      .flatMap(membersOf)
      .filter((entry) => !covered.has(entry)),
  );
  const answer = acceptPending(cli, [...covered], [...held]);
  return {
    ...answer,
    failed: answer.refused,
    text: [...answer.text, ...(rejected.size > 0 ? [`Rejected ${count(rejected.size, 'golden')}.`] : [])],
  };
}
