import { usageError } from '../../base/errors.js';
import { compareImageFiles } from '../../operations/images.js';
import type { Command } from '../invocation/command.js';
import { IMAGE_FLAGS } from '../invocation/flags.js';
import { imageSettingsOf } from '../invocation/image-flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { IMAGE_JSON_KEYS, imagesOutput } from '../output/images.js';

async function run(cli: Invocation): Promise<CommandOutput> {
  const [before, after, extra] = cli.arguments;
  if (before === undefined || after === undefined || extra !== undefined) {
    throw usageError('compare-images needs two files: render-loop compare-images before.png after.png');
  }
  return imagesOutput(cli, await compareImageFiles(cli.context, { ...imageSettingsOf(cli), before, after }));
}

export const compareImagesCommand: Command = {
  name: 'compare-images',
  summary: 'Compare two PNG, WebP or JPEG files.',
  required: [],
  optional: IMAGE_FLAGS,
  arguments: 'A B',
  output: `{${IMAGE_JSON_KEYS}}`,
  fails: 'the images differ by more than a limit',
  run,
};
