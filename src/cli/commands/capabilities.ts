import type { FlagName } from '../invocation/flags.js';
import { VERSION, commandList } from '../help.js';
import type { Answer } from '../invocation/invocation.js';
import { COMMANDS, COMMON, EXIT_CODES, exitCodeOf } from '../table.js';

const spelled = (names: FlagName[]): string[] => names.map((name) => `--${name}`);

export function run(): Answer {
  const actions = COMMANDS.map((command) => ({
    name: command.name,
    summary: command.summary,
    required: spelled(command.required),
    optional: spelled([...command.optional, ...COMMON]),
    output: command.output,
    exit_code: exitCodeOf(command),
  }));
  const errors =
    'An error is one line on standard error, with exit code 2. Standard output then holds JSON or nothing.';
  return {
    json: {
      tool: 'render-loop',
      version: VERSION,
      formats: ['table', 'json'],
      exit_codes: EXIT_CODES,
      errors,
      actions,
    },
    text: [
      'render-loop commands:',
      ...commandList(),
      '',
      'For flags, JSON shapes and exit codes: render-loop capabilities -f json',
    ],
  };
}
