import { capture } from '../../api/capture-loop.js';
import type { Answer, Invocation } from '../invocation/invocation.js';
import { requestOf, sourceOf, storeOf } from '../invocation/page-source.js';
import { entryOf } from '../invocation/snapshot-entry.js';

export async function run(cli: Invocation): Promise<Answer> {
  const options = {
    source: await sourceOf(cli),
    store: storeOf(cli),
    tag: cli.text('tag'),
    limits: cli.project.rules.limits,
  };
  const snapshot = await capture(requestOf(cli), options);
  return { json: entryOf(snapshot), text: [`Snapshot saved: ${snapshot.id}`] };
}
