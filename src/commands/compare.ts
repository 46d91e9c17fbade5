import { differenceAnswer } from './difference.js';
import type { Answer, Invocation } from './invocation.js';
import { storeOf } from './page-source.js';

export function run(cli: Invocation): Answer {
  const store = storeOf(cli);
  return differenceAnswer(cli, store.get(cli.text('from')!), store.get(cli.text('to')!));
}
