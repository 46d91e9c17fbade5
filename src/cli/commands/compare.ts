import { comparedViews, differenceAnswer } from '../invocation/difference.js';
import type { Answer, Invocation } from '../invocation/invocation.js';
import { storeOf } from '../invocation/page-source.js';

export function run(cli: Invocation): Answer {
  const store = storeOf(cli);
  const [from, to] = [store.get(cli.text('from')!), store.get(cli.text('to')!)];
  return differenceAnswer(cli, comparedViews(cli, from.html, to.html), [from.id, to.id]);
}
