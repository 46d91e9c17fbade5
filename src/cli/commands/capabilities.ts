import type { Command } from '../invocation/command.js';
import { COMMON_FLAGS, type FlagName } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { EXIT_CODES, VERSION, commandList, exitCodeOf } from '../output/help.js';

const ERRORS = 'An error is one line on standard error, with exit code 2. Standard output then holds JSON or nothing.';

const spelled = (names: FlagName[]): string[] => names.map((name) => `--${name}`);

function run(_cli: Invocation, commands: Command[]): CommandOutput {
  const actions = commands.map((command) => ({
    name: command.name,
    summary: command.summary,
    required: spelled(command.required),
    optional: spelled([...command.optional, ...COMMON_FLAGS]),
    output: command.output,
    exit_code: exitCodeOf(command),
  }));
  return {
    json: {
      tool: 'render-loop',
      version: VERSION,
      formats: ['table', 'json'],
      exit_codes: EXIT_CODES,
      errors: ERRORS,
      actions,
    },
    text: [
      'render-loop commands:',
      ...commandList(commands),
      '',
      'For flags, JSON shapes and exit codes: render-loop capabilities -f json',
    ],
  };
}

export const capabilitiesCommand: Command = {
  name: 'capabilities',
  summary: 'Describe every command for a program.',
  required: [],
  optional: [],
  output:
    '{tool, version, formats, exit_codes, errors, actions: [{name, summary, required, optional, output, exit_code}]}',
  php: true,
  run,
};
