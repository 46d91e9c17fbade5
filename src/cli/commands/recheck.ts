import { normalize } from '../../api/engine.js';
import { isRenderLoopError } from '../../base/errors.js';
import { DEFAULT_INTERVAL_MS, sleep } from '../../base/timers.js';
import { type CaptureSource, pushedSource } from '../../capture/capture-source.js';
import { guardUrl } from '../../capture/http/url-guard.js';
import { capturePageAtHand } from '../../capture/page-at-hand.js';
import { decodePage } from '../../page/captured-page.js';
import { RECHECK_TAG } from '../../store/snapshots/snapshot-store.js';
import { comparedViews, differenceAnswer, expectedScope } from '../invocation/difference.js';
import { type Answer, type Invocation, usage } from '../invocation/invocation.js';
import { requestOf, sourceOf, storeOf } from '../invocation/page-source.js';

/** Runs until the process is stopped or its reader leaves. A server that restarts or shows an error for a while does not end it. */
async function watch(
  cli: Invocation,
  source: CaptureSource,
  check: (source: CaptureSource) => Promise<Answer>,
): Promise<Answer> {
  const interval = cli.milliseconds('interval', 0.01) ?? DEFAULT_INTERVAL_MS;
  let heard = true;
  process.stdout.once('error', () => (heard = false));
  for (let last = ''; heard; await sleep(interval)) {
    try {
      const page = await source.read(requestOf(cli));
      const state = `${storeOf(cli).reference(requestOf(cli)).id}\n${normalize(page, cli.project.rules)}`;
      if (state !== last) cli.print(await check(pushedSource(page)), true);
      last = state;
    } catch (error) {
      if (!isRenderLoopError(error)) throw error;
      if (error.message !== last) cli.error(error.message);
      last = error.message;
    }
  }
  return { json: null, text: '' };
}

export async function run(cli: Invocation): Promise<Answer> {
  if (cli.has('watch') && cli.has('stdin'))
    throw usage('--watch cannot read standard input again and again. Leave out one of the two.');
  const [request, store] = [requestOf(cli), storeOf(cli)];
  // Whatever can be refused is refused before a request goes out or a snapshot is stored.
  expectedScope(cli);
  if (!cli.has('stdin')) guardUrl(cli.text('relay') ?? request.url, cli.project.allowHosts);
  const reference = store.reference(request);
  const source = await sourceOf(cli);
  const check = async (from: CaptureSource): Promise<Answer> => {
    const html = decodePage(capturePageAtHand(await from.read(request)), cli.project.rules.limits).body;
    const current = cli.has('watch') ? store.reference(request) : reference;
    const views = comparedViews(cli, current.html, html);
    return differenceAnswer(cli, views, [current.id, store.save(request, html, RECHECK_TAG).id]);
  };
  return cli.has('watch') ? watch(cli, source, check) : check(source);
}
