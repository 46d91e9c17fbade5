import { usageError } from '../../base/errors.js';
import { addMasks } from '../../operations/add-masks.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { addedMaskLines } from '../output/added-masks.js';

function run(cli: Invocation): CommandOutput {
  const masks = [...new Set(cli.list('selector').map((mask) => mask.trim()))].filter(Boolean);
  if (masks.length === 0)
    throw usageError('mask-add requires at least one --selector, such as --selector=.chat-widget');
  const result = addMasks(cli.context, { masks, config: cli.text('config') });
  return { json: { applied: result.added }, text: addedMaskLines(cli, masks, result) };
}

export const maskAddCommand: Command = {
  name: 'mask-add',
  summary: 'Add masks to the config.',
  required: ['selector'],
  optional: [],
  positional: ['selector'],
  output: '{applied}',
  php: true,
  run,
};
