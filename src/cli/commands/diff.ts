import { usageError } from '../../base/errors.js';
import { isClean } from '../../format/report.js';
import { diff } from '../../operations/diff/diff.js';
import type { Detail } from '../../operations/diff/kept-pages.js';
import type { Command } from '../invocation/command.js';
import { SITE_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { expectedScope, siteInputOf } from '../invocation/page-flags.js';
import { reportFormatOf, reportOutput } from '../output/report-output.js';

const DETAIL_BY_FORMAT: Record<string, Detail> = { table: 'causes', html: 'pages' };

async function run(cli: Invocation): Promise<CommandOutput> {
  const [before, after, ...rest] = cli.arguments;
  if (!before || !after || rest.length > 0) {
    throw usageError('diff takes two URLs or built folders, the old one first: render-loop diff old/dist dist');
  }
  const found = await diff(cli.context, {
    ...siteInputOf(cli),
    sides: [before, after],
    suite: cli.text('suite'),
    scope: expectedScope(cli),
    interval: cli.milliseconds('interval'),
    detail: DETAIL_BY_FORMAT[reportFormatOf(cli)] ?? 'changes',
  });
  const { assertion, errors } = found.report.sites!;
  return {
    ...(await reportOutput(cli, found)),
    failed: assertion ? !assertion.satisfied : cli.has('exit-code') && !isClean(found.report),
    broken: errors.length > 0,
  };
}

export const diffCommand: Command = {
  name: 'diff',
  summary: 'Compare two sites or built folders, with no goldens.',
  required: [],
  optional: ['suite', 'exit-code', 'expect-selector', 'out', 'full', 'interval', ...SITE_FLAGS],
  arguments: 'A B',
  formats: ['markdown', 'html'],
  output:
    '{base, other, totals, groups, goldens, removed, assets, hidden, noisyAssets, leftOut, errors, notes, assertion?}',
  fails: 'the sites differ under --exit-code, or --expect-selector is not satisfied',
  run,
};
