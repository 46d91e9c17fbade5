/** A report as the lists that its page opens with. */
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { count } from '../../base/safe-text.js';
import type { Contents } from '../../check/golden-kind.js';
import { kindOfOutcome } from '../../check/kinds/all.js';
import type { Outcome } from '../../check/outcome.js';
import { acceptCommands } from '../accept-commands.js';
import { type Group, groupsOf } from '../groups.js';
import { type IllustratedReport, isClean, sideLists, statusWord, totalsText, withStatus } from '../report.js';
import type { CauseData, EntryData, ReportData } from './model.js';

/** The data, with the outcome behind each entry and the group behind each cause. */
export interface ListedReport {
  data: ReportData;
  outcomes: Outcome[];
  groups: Group[];
}

/** The words that one side has more often than the other. They stand for the changes that an outcome has no room for. */
function changedWords({ before, after }: Contents): string[] {
  if (!before || !after) return [];
  const surplus = new Map<string, number>();
  for (const [bytes, step] of [
    [before, -1],
    [after, 1],
  ] as const) {
    for (const [word] of bytes.toString().matchAll(/[^\s<>"]+/g)) surplus.set(word, (surplus.get(word) ?? 0) + step);
  }
  return [...surplus].flatMap(([word, amount]) => (amount === 0 ? [] : word));
}

/** The filter looks for each word apart, so a word that comes again adds nothing. */
function wordsOf(found: IllustratedReport, outcome: Outcome): string {
  const { changes, changeCount, reason, test } = found.wholeOf(outcome);
  const texts = [
    ...changes.flatMap(({ selector, context, attribute, before, after }) => [
      selector,
      context,
      attribute,
      before,
      after,
    ]),
    ...(changes.length > 0 ? [] : kindOfOutcome(outcome).describe(outcome, Infinity)),
    ...(changeCount > changes.length ? changedWords(found.contentsOf(outcome)) : []),
    reason,
    test?.name,
  ];
  return [...new Set(texts.join(' ').toLowerCase().split(/\s+/))].join(' ');
}

/** What a page that is new or gone says, so that no error page is accepted unseen. */
function gistOf(found: IllustratedReport, outcome: Outcome): string {
  const kind = kindOfOutcome(outcome);
  const gist = attempt(() => {
    const { before, after = before } = kind.gist ? found.contentsOf(outcome) : {};
    return after && kind.gist!(after);
  });
  return gist && !isRenderLoopError(gist) ? `“${gist}”` : '';
}

function isMaskable({ pending, changes }: Outcome): boolean {
  return pending !== undefined && changes.length > 0;
}

export function reportData(found: IllustratedReport): ListedReport {
  const { report } = found;
  const groups = groupsOf(withStatus(report, 'failed', 'missing', 'updated'));
  const inGroups = new Set(groups.flatMap((group) => group.outcomes));
  const removed = new Set(found.removed);
  const outcomes = [...inGroups, ...withStatus(report, 'written'), ...removed];
  const indexes = new Map(outcomes.map((outcome, index) => [outcome, index]));
  const commands = acceptCommands(report);

  const entries = outcomes.map((outcome): EntryData => {
    const { name, golden, status, changeCount, rejected } = outcome;
    const isLone = status === 'missing' || !inGroups.has(outcome);
    const changes = changeCount > 0 ? count(changeCount, 'change') : '';
    const word = rejected ? 'rejected' : statusWord(report, status);
    return {
      name,
      path: golden,
      status: removed.has(outcome) ? 'removed' : word,
      note: isLone ? gistOf(found, outcome) : changes,
      words: wordsOf(found, outcome),
      command: commands.forGolden(outcome),
      maskable: isMaskable(outcome),
    };
  });
  const causes = groups.map((group): CauseData => {
    const members = group.outcomes.map((outcome) => indexes.get(outcome)!);
    const isNew = group.outcomes.every(({ status }) => status === 'missing');
    return {
      id: group.id,
      place: group.place,
      effect: group.effect,
      extent: group.extent,
      lines: isNew ? members.map((entry) => `+${entries[entry]!.name}  ${entries[entry]!.note}`) : group.lines,
      keys: [...new Set([...group.keys.values()].flat())],
      entries: members,
      command: commands.forGroup(group),
      maskable: group.change !== undefined && group.outcomes.some(isMaskable),
    };
  });
  // Goldens that were written or removed are entries here.
  const lists = sideLists({ ...report, outcomes: [], removed: [] }, Infinity);
  const { time, commit } = found;
  const data = { totals: totalsText(report), isClean: isClean(report), time, commit, causes, entries, lists };
  return { data, outcomes, groups };
}
