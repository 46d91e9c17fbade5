import { maskLines } from '../../format/mask-text.js';
import { record } from '../../operations/record.js';
import type { Command } from '../invocation/command.js';
import { REQUEST_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { suiteInputOf } from '../invocation/page-flags.js';

async function run(cli: Invocation): Promise<CommandOutput> {
  const { cases, folder, added, masks } = await record(cli.context, suiteInputOf(cli));
  const errors = cases.filter(({ error }) => error !== null);
  for (const { id, error } of errors) cli.error(`ERROR ${id} — ${error}`);

  const recorded = cases.length - errors.length;
  const broken = errors.length > 0;
  const next = broken ? `${errors.length} case(s) failed and were not recorded.` : `Review and commit ${folder}.`;
  const text = [
    ...maskLines(added, (found) => `Mask added to ${found.case ?? 'the suite'}: ${found.mask}`),
    recorded > 0 ? `Golden recorded: ${recorded} case(s), noise mask = ${masks.length} selector(s). ${next}` : next,
  ];
  return {
    json: {
      status: broken ? 'error' : 'ok',
      recorded,
      cases,
      masks: added.map((found) => ({ ...found, case: found.case ?? null })),
    },
    text,
    broken,
  };
}

export const goldenRecordCommand: Command = {
  name: 'golden-record',
  summary: 'Calibrate the cases of a suite, or those named, and record their goldens.',
  required: ['suite'],
  optional: ['golden-dir', 'interval', 'concurrency', ...REQUEST_FLAGS],
  positional: ['suite'],
  arguments: '[ID…]',
  output: '{status, recorded, cases: [{id, status, masks, error}], masks: [{mask, whole, hides, case}]}',
  php: true,
  run,
};
