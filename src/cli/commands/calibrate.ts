import { usageError } from '../../base/errors.js';
import type { MaybePromise } from '../../base/maybe-promise.js';
import { count } from '../../base/safe-text.js';
import { maskLines } from '../../format/mask-text.js';
import { namesText } from '../../format/report.js';
import { addMasks } from '../../operations/add-masks.js';
import { type FailuresResult, calibrateFailures } from '../../operations/calibrate-failures.js';
import { calibrate } from '../../operations/calibrate.js';
import type { Command } from '../invocation/command.js';
import { PAGE_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { pageInputOf } from '../invocation/page-flags.js';
import { addedMaskLines } from '../output/added-masks.js';

const MAX_DOUBTFUL = 10;
const MAX_NAMES = 5;
const APPLY_ADVICE = 'Run again with --apply to write them';

async function runOnSamples(cli: Invocation): Promise<CommandOutput> {
  const samples = cli.count('samples', 2, 2);
  const masks = await calibrate(cli.context, { ...pageInputOf(cli), samples, interval: cli.milliseconds('interval') });
  const candidates = masks.map(({ mask }) => mask);
  const json = { candidates, applied: [], masks };
  if (masks.length === 0) return { json, text: [`No noise detected: the ${samples} samples are equal.`] };

  const found = [
    `Candidate noise selectors (from ${samples} samples):`,
    ...maskLines(masks, ({ mask }) => `  - ${mask}`),
  ];
  if (!cli.has('apply')) return { json, text: [...found, `${APPLY_ADVICE} into the config.`] };
  const result = addMasks(cli.context, { masks: candidates, config: cli.text('config') });
  return { json: { ...json, applied: result.added }, text: [...found, ...addedMaskLines(cli, candidates, result)] };
}

function leftLines({ forOneCheck, doubtful, remaining }: FailuresResult): string[] {
  const lines: string[] = [];
  if (forOneCheck.length > 0) {
    lines.push('', 'In the config, these would hide values on other pages too. Pass each as "mask" to its own check:');
    lines.push(...maskLines(forOneCheck, ({ name, mask }) => `  ${name}: ${mask}`));
  }
  if (doubtful.length > 0) {
    lines.push('', 'These may be real changes, such as a price. If one is noise, run again with --group ID:');
    lines.push(...doubtful.slice(0, MAX_DOUBTFUL).map(({ id, place, effect }) => `  ${place}  ${effect}  [${id}]`));
    if (doubtful.length > MAX_DOUBTFUL) lines.push(`  … and ${doubtful.length - MAX_DOUBTFUL} more`);
  }
  if (remaining.length > 0)
    lines.push('', `Still failing: ${namesText(remaining, MAX_NAMES)}. See: npx render-loop report`);
  return lines;
}

function runOnFailures(cli: Invocation): CommandOutput {
  const apply = cli.has('apply');
  const result = calibrateFailures(cli.context, { folders: cli.list('pending'), groups: cli.list('group'), apply });
  const { failures, remaining } = result;
  const masks = result.masks.map((found) => ({
    ...found,
    file: cli.context.files.display(found.file),
    case: found.case ?? null,
  }));
  const candidates = [...new Set(masks.map(({ mask }) => mask))];
  const json = { candidates, applied: apply ? candidates : [], ...result, masks };
  if (failures === 0)
    return {
      json,
      text: ['No page that differs from its golden is pending. For a folder downloaded from CI, use --pending DIR.'],
    };
  if (masks.length === 0)
    return { json, text: [`No new noise in ${count(failures, 'failure')}.`, ...leftLines(result)] };

  const cured = `${failures - remaining.length} of ${count(failures, 'failure')}`;
  const files = [...new Set(masks.map(({ file }) => file))].join(', ');
  const text = [
    ...maskLines(masks, (found) => `  ${found.case === null ? '' : `${found.case}: `}${found.mask}`),
    apply
      ? `Wrote ${count(masks.length, 'mask')} to ${files}. That ends ${cured}: run the checks again.`
      : `${count(masks.length, 'mask')} would end ${cured}. ${APPLY_ADVICE} to ${files}.`,
  ];
  return { json, text: [...text, ...leftLines(result)] };
}

function run(cli: Invocation): MaybePromise<CommandOutput> {
  if (cli.has('failures')) {
    if (!cli.text('url') && !cli.text('relay')) return runOnFailures(cli);
    throw usageError(
      '--failures reads pending output and fetches no page. Name a downloaded folder with --pending DIR.',
    );
  }
  if (cli.list('pending').length + cli.list('group').length > 0)
    throw usageError('--pending and --group choose among failures. Add --failures.');
  return runOnSamples(cli);
}

export const calibrateCommand: Command = {
  name: 'calibrate',
  summary: 'Find the masks that quiet an unchanged page, or with --failures the pending failures that are noise.',
  required: ['url'],
  optional: ['samples', 'interval', 'apply', 'failures', 'pending', 'group', 'golden-dir', ...PAGE_FLAGS],
  positional: ['url'],
  output:
    '{candidates, applied, masks: [{mask, whole, hides}]}; with --failures also {failures, forOneCheck, doubtful, remaining}, and file and case in each mask',
  php: true,
  run,
};
