import type { Command } from '../invocation/command.js';
import { COMMON_FLAGS, FLAGS, type Flag, type FlagName, flagUsage } from '../invocation/flags.js';
import { alignColumns } from './columns.js';

/** Set by the build. */
declare const PACKAGE_VERSION: string | undefined;
export const VERSION: string = typeof PACKAGE_VERSION === 'string' ? PACKAGE_VERSION : 'unbuilt';

export const EXIT_CODES = '0: done, and no check failed. 1: a check failed. 2: an error, told on standard error.';

export function exitCodeOf({ fails }: Command): string {
  return `0 when done${fails ? `; 1 when ${fails}` : ''}; 2 on an error`;
}

function columns(rows: string[][]): string[] {
  return alignColumns(rows).map((line) => `  ${line}`);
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

export function commandList(commands: Command[]): string[] {
  return columns(commands.map(({ name, summary }) => [name, summary]));
}

export function helpLines(commands: Command[], command?: Command): string[] {
  if (command) {
    const flags = [...command.required, ...command.optional, ...COMMON_FLAGS];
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
    ...commandList(commands),
    '',
    'Options ("render-loop COMMAND --help" shows those of one command):',
    ...columns((Object.keys(FLAGS) as FlagName[]).map((name) => [flagUsage(name), about(name)])),
    '',
    `Exit codes: ${EXIT_CODES}`,
  ];
}

/** The page docs/cli-reference.md. A test keeps the two equal. */
export function referencePage(commands: Command[]): string {
  const cell = (text: string): string => text.replaceAll('|', '\\|').replaceAll('<', '&lt;');
  const sections = commands.flatMap((command) => [
    `## ${command.name}\n\n${command.summary}\n\n    ${usageLine(command)}\n`,
    `- Flags: ${[...command.required, ...command.optional, ...COMMON_FLAGS].map((name) => `\`--${name}\``).join(', ')}`,
    `- JSON: \`${command.output}\``,
    `- Exit code: ${exitCodeOf(command)}\n`,
  ]);
  const flags = (Object.keys(FLAGS) as FlagName[]).map(
    (name) => `| \`${flagUsage(name).replace('|', '\\|')}\` | ${cell(about(name))} |`,
  );
  return [
    '# Command reference\n',
    'Generated from the command table by `npm run test:unit -- --update`. [The command line](cli.md) explains how the commands work together.\n',
    ...sections,
    '## Flags\n\n| Flag | Meaning |\n|---|---|',
    ...flags,
    '',
  ].join('\n');
}
