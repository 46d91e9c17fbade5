import { usageError } from '../../base/errors.js';
import { screenshot } from '../../operations/images.js';
import { DEFAULT_RELAY_PORT } from '../../relay/protocol.js';
import type { Command } from '../invocation/command.js';
import { IMAGE_FLAGS, TAB_FLAGS } from '../invocation/flags.js';
import { imageSettingsOf } from '../invocation/image-flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { tabRequestOf } from '../invocation/page-flags.js';
import { IMAGE_JSON_KEYS, imagesOutput } from '../output/images.js';

async function run(cli: Invocation): Promise<CommandOutput> {
  const against = cli.text('against');
  if (!against && cli.text('diff')) throw usageError('--diff needs an image to compare with. Add --against FILE.');
  const tab = tabRequestOf(cli, cli.text('relay') ?? `http://127.0.0.1:${DEFAULT_RELAY_PORT}`);
  const { path, latest, compared } = await screenshot(cli.context, { ...imageSettingsOf(cli), tab, against });

  const { files } = cli.context;
  const json = { ok: true, path: files.display(path), latest: files.display(latest) };
  const text = [`Screenshot saved: ${json.path}`];
  if (!compared) return { json, text };
  const images = imagesOutput(cli, compared);
  return { ...images, json: { ...json, ...images.json }, text: [...text, ...images.text] };
}

export const screenshotCommand: Command = {
  name: 'screenshot',
  summary: 'Take a screenshot in the open browser tab.',
  required: [],
  optional: [...TAB_FLAGS, 'against', ...IMAGE_FLAGS, 'allow-host'],
  positional: ['relay'],
  output: `{ok, path, latest}, and with --against {${IMAGE_JSON_KEYS}}`,
  fails: 'the capture differs from --against by more than a limit',
  run,
};
