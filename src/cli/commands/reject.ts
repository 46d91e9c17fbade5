import { count } from '../../base/safe-text.js';
import { discard } from '../../store/goldens/pending.js';
import { choosePending } from '../invocation/choose-pending.js';
import type { Answer, Invocation } from '../invocation/invocation.js';

export function run(cli: Invocation): Answer {
  const { chosen } = choosePending(cli);
  chosen.forEach(discard);
  return {
    json: { rejected: chosen.map(({ outcome }) => outcome.name) },
    text: [`Rejected ${count(chosen.length, 'pending golden')}. The goldens are as they were.`],
  };
}
