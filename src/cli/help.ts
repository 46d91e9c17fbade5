import { FLAGS, type Flag, type FlagName, flagUsage } from './invocation/flags.js';
import { COMMANDS, COMMON, type Command, EXIT_CODES, exitCodeOf } from './table.js';

/** Set by the build. */
declare const PACKAGE_VERSION: string | undefined;
export const VERSION: string = typeof PACKAGE_VERSION === 'string' ? PACKAGE_VERSION : 'unbuilt';

function columns(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

function about(name: FlagName): string {
  const flag: Flag = FLAGS[name];
  return flag.about + (flag.repeats ? ' Repeatable.' : '');
}

function usageLine({ name, positional = [], required, arguments: own }: Command): string {
  const words = positional.map((flag) => {
    const { value, repeats }: Flag = FLAGS[flag];
    const word = `${value}${repeats ? '…' : ''}`;
    return required.includes(flag) ? word : `[${word}]`;
  });
  return ['render-loop', name, ...words, ...(own ? [own] : []), '[options]'].join(' ');
}

export function commandList(): string[] {
  return columns(COMMANDS.map(({ name, summary }) => [name, summary]));
}

export function helpLines(command?: Command): string[] {
  if (command) {
    const flags = [...command.required, ...command.optional, ...COMMON];
    return [
      `Usage: ${usageLine(command)}`,
      '',
      command.summary,
      '',
      ...columns(flags.map((name) => [flagUsage(name), about(name)])),
      '',
      `Exit code: ${exitCodeOf(command)}.`,
    ];
  }
  return [
    'Usage: render-loop COMMAND [options]',
    '       render-loop -a COMMAND [options]',
    '',
    'Commands:',
    ...commandList(),
    '',
    'Options ("render-loop COMMAND --help" shows those of one command):',
    ...columns((Object.keys(FLAGS) as FlagName[]).map((name) => [flagUsage(name), about(name)])),
    '',
    `Exit codes: ${EXIT_CODES}`,
  ];
}

/** The page docs/cli-reference.md. A test keeps the two equal. */
export function referencePage(): string {
  const cell = (text: string): string => text.replaceAll('|', '\\|').replaceAll('<', '&lt;');
  const commands = COMMANDS.flatMap((command) => [
    `## ${command.name}\n\n${command.summary}\n\n    ${usageLine(command)}\n`,
    `- Flags: ${[...command.required, ...command.optional, ...COMMON].map((name) => `\`--${name}\``).join(', ')}`,
    `- JSON: \`${command.output}\``,
    `- Exit code: ${exitCodeOf(command)}\n`,
  ]);
  const flags = (Object.keys(FLAGS) as FlagName[]).map(
    (name) => `| \`${flagUsage(name).replace('|', '\\|')}\` | ${cell(about(name))} |`,
  );
  return [
    '# Command reference\n',
    'Generated from the command table by `npm run test:unit -- --update`. [The command line](cli.md) explains how the commands work together.\n',
    ...commands,
    '## Flags\n\n| Flag | Meaning |\n|---|---|',
    ...flags,
    '',
  ].join('\n');
}
