import { isRenderLoopError } from '../../base/errors.js';
import { goldenContent } from '../../page/prepare.js';
import { type Case, addCaseMasks } from '../../suite/manifest.js';
import { orError } from '../../suite/samples.js';
import type { Calibrated, Suite } from '../../suite/suite.js';
import type { Answer, Invocation } from '../invocation/invocation.js';
import { openSuite } from '../invocation/open-suite.js';

type Status = 'written' | 'updated' | 'unchanged';

/** Unlike an update, recording also rewrites a golden that passes in another form, which converts a PHP one. */
function record(suite: Suite, entry: Case, { page, masks }: Calibrated): Status {
  const subject = suite.subject(entry, page, masks);
  addCaseMasks(suite.manifest, entry, masks);
  const { status } = suite.check(entry, subject, 'all');
  if (status !== 'passed') return status as Status;
  const file = `${entry.name}.html`;
  if (suite.store.read(file)?.toString().replaceAll('\r\n', '\n') === goldenContent(subject)) return 'unchanged';
  suite.store.write(file, goldenContent(subject));
  return 'updated';
}

export async function run(cli: Invocation): Promise<Answer> {
  const suite = openSuite(cli);
  const { cases } = suite.manifest;
  const results = await suite.calibrate(await suite.fetch());
  const rows = cases.map((entry) => {
    const result = results.get(entry)!;
    const status = isRenderLoopError(result) ? result : orError(() => record(suite, entry, result));
    if (!isRenderLoopError(status)) return { id: entry.id, status, masks: (result as Calibrated).masks, error: null };
    cli.error(`ERROR ${entry.id} — ${status.message}`);
    return { id: entry.id, status: 'error', masks: [], error: status.message };
  });
  const recorded = rows.filter(({ error }) => error === null).length;
  const masks = new Set(cases.flatMap(({ rules }) => rules.mask ?? []));
  const broken = recorded < cases.length;
  const next = broken
    ? `${cases.length - recorded} case(s) failed and were not recorded.`
    : `Review and commit ${suite.store.locate(suite.manifest.name)}.`;
  const text = [
    ...rows.flatMap(({ id, masks: added }) => added.map((mask) => `Mask added to ${id}: ${mask}`)),
    recorded > 0 ? `Golden recorded: ${recorded} case(s), noise mask = ${masks.size} selector(s). ${next}` : next,
  ];
  return { json: { status: broken ? 'error' : 'ok', recorded, cases: rows }, text, broken };
}
