/** What each button of the served report does. */
import { count } from '../base/safe-text.js';
import type { Outcome } from '../check/outcome.js';
import type { Context } from '../config/context.js';
import type { Group } from '../format/groups.js';
import type { Answer, Notice } from '../format/html/model.js';
import { type IllustratedReport, namesText } from '../format/report.js';
import { acceptChosen } from '../operations/accept.js';
import { markNoise, noiseOfPage } from '../operations/mark-noise.js';
import { type PendingChoice, choosePending } from '../operations/pending.js';
import { reject } from '../operations/reject.js';
import { noiseNotice } from './noise-notice.js';

const MAX_NAMES = 3;

/** A cause or a golden, and the token of the output that the page showed for it. */
export type Subject = { folders: string[]; shown: string } & Pick<IllustratedReport, 'wholeOf'> &
  ({ group: Group } | { outcome: Outcome });

function choiceOf(subject: Subject): PendingChoice {
  const what = 'group' in subject ? { groups: [subject.group.id] } : { names: [subject.outcome.golden!] };
  return { ...what, folders: subject.folders, shown: [subject.shown] };
}

function titleOf(subject: Subject): string {
  return 'group' in subject ? `${subject.group.place}  ${subject.group.effect}`.trim() : subject.outcome.name;
}

function accepted(context: Context, subject: Subject): Notice {
  const result = acceptChosen(context, choosePending(context, { ...choiceOf(subject), partial: true }));
  const taken = result.accepted.length + result.partial.length;
  const where = 'group' in subject ? ` in ${count(taken, 'golden')}` : '';
  const details = result.refused.map(({ name, reason }) => `Refused ${name}: ${reason}.`);
  const isProblem = details.length > 0 || taken === 0;
  if (result.partial.length > 0) details.push(`Other changes still wait in ${namesText(result.partial, MAX_NAMES)}.`);
  return { text: taken > 0 ? `Accepted ${titleOf(subject)}${where}.` : 'Nothing was accepted.', details, isProblem };
}

function rejected(context: Context, subject: Subject): Notice {
  const { covered, held } = choosePending(context, choiceOf(subject));
  const names = reject(context, { pending: [...covered, ...held] }).rejected;
  if (names.length === 0) return { text: 'Nothing was rejected.', details: [], isProblem: true };
  const details = ['Mend the code, and run the checks again. Until then they count as failed.'];
  if (held.length > 0)
    details.push(`The other changes of ${count(held.length, 'golden')} went too, and return with that run.`);
  return { text: `Rejected ${namesText(names, MAX_NAMES)}.`, details, isProblem: false };
}

function masked(context: Context, subject: Subject): Notice {
  const { folders, wholeOf } = subject;
  const { keys, vouched } =
    'group' in subject ? { keys: subject.group.keys, vouched: true } : noiseOfPage(subject.outcome);
  const whole = new Map([...keys].map(([outcome, own]) => [wholeOf(outcome), own]));
  return noiseNotice(context.files, markNoise(context, { keys: whole, vouched, folders }), vouched);
}

export const ANSWERS: Record<Answer, (context: Context, subject: Subject) => Notice> = {
  accept: accepted,
  reject: rejected,
  noise: masked,
};
