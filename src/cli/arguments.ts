import { parseArgs } from 'node:util';
import { didYouMean } from '../base/did-you-mean.js';
import { usageError } from '../base/errors.js';
import type { Command } from './invocation/command.js';
import { COMMON_FLAGS, FLAGS, type Flag, PHP_FLAGS } from './invocation/flags.js';
import { type FlagValues, Invocation } from './invocation/invocation.js';
import { COMMANDS } from './table.js';

/** Switches of the PHP tool's console library, which scripts may pass. They change nothing here. */
const IGNORED = /^(?:--(?:no-ansi|ansi|no-interaction|verbose)|-n|-v+)$/;
const KNOWN_FLAGS: Map<string, Flag> = new Map(Object.entries(FLAGS));

export type ParsedArguments =
  { kind: 'version' } | { kind: 'help'; command?: Command } | { kind: 'run'; command: Command; invocation: Invocation };

function takesValue(word: string | undefined): boolean {
  return [...KNOWN_FLAGS].some(([name, { short, value }]) => value && (word === `--${name}` || word === `-${short}`));
}

function checkOption({
  name,
  rawName,
  value,
  inlineValue,
}: {
  name: string;
  rawName: string;
  value?: string;
  inlineValue?: boolean;
}): void {
  const flag = KNOWN_FLAGS.get(name);
  if (!flag) {
    const known = [...KNOWN_FLAGS.keys()].map((other) => `--${other}`);
    throw usageError(`Unknown option ${rawName}.${didYouMean(rawName, known)} See render-loop --help.`);
  }
  if (!flag.value && value !== undefined) throw usageError(`Option --${name} takes no value.`);
  if (flag.value && (value === undefined || (!inlineValue && /^--?[a-z]/.test(value)))) {
    throw usageError(`Option --${name} needs a value. Write one that starts with a dash as --${name}=VALUE.`);
  }
}

function readFlags(argv: string[]): { values: FlagValues; positionals: string[] } {
  const options = Object.fromEntries(
    [...KNOWN_FLAGS].map(([name, { short, value, repeats = false }]) => [
      name,
      { type: value ? 'string' : 'boolean', multiple: repeats, ...(short && { short }) } as const,
    ]),
  );
  const args = argv.filter((word, index) => !IGNORED.test(word) || takesValue(argv[index - 1]));
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind === 'option') checkOption(token);
  }
  return { values, positionals };
}

function findCommand(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  const known = COMMANDS.map((candidate) => candidate.name);
  throw usageError(`Unknown action: ${name}.${didYouMean(name, known)} See render-loop --help.`);
}

/** Moves plain arguments into the flags that they stand for. */
function bindPositionals(command: Command, values: FlagValues, positionals: string[]): void {
  for (const name of command.positional ?? []) {
    const flag: Flag = FLAGS[name];
    if (flag.repeats) values[name] = [...((values[name] as string[] | undefined) ?? []), ...positionals.splice(0)];
    else if (!values[name] && positionals.length > 0) values[name] = positionals.shift();
  }
  if (positionals.length === 0 || command.arguments) return;
  throw usageError(
    `${command.name} takes no further argument. Quote values that hold spaces; see render-loop ${command.name} --help.`,
  );
}

function checkFlags(command: Command, values: FlagValues): void {
  const seeHelp = `See render-loop ${command.name} --help.`;
  const allowed = [
    ...command.required,
    ...command.optional,
    ...COMMON_FLAGS,
    ...(command.php ? PHP_FLAGS : []),
    'action',
  ];
  const stray = Object.keys(values).find((name) => !allowed.includes(name));
  if (stray) throw usageError(`${command.name} has no option --${stray}. ${seeHelp}`);
  const absent = command.required.find(
    (name) => !values[name] && !(name === 'url' && (values.relay || values.failures)),
  );
  if (absent) throw usageError(`Option --${absent} is required. ${seeHelp}`);
  const formats = ['table', 'json', ...(command.formats ?? [])];
  if (values.format && ![...formats, 'text'].includes(values.format as string)) {
    throw usageError(`Unknown format ${JSON.stringify(values.format)}. Use ${formats.join(', ')}.`);
  }
}

/** Takes the command's name out of the plain arguments, unless a flag gives it. A bare URL is for the default command. */
function takeCommandName(values: FlagValues, positionals: string[]): string | undefined {
  if (values.action) return values.action as string;
  return /[:/]/.test(positionals[0] ?? '') ? undefined : positionals.shift();
}

export function parseArguments(argv: string[]): ParsedArguments {
  if (argv.length === 0) {
    throw usageError('Option --url is required for recheck, the default. For all commands: render-loop --help');
  }
  const { values, positionals } = readFlags(argv);
  if (values.version) return { kind: 'version' };
  if (positionals[0] === 'help') {
    positionals.shift();
    values.help = true;
  }
  const name = takeCommandName(values, positionals);
  if (values.help) return { kind: 'help', command: name === undefined ? undefined : findCommand(name) };

  const command = findCommand(name ?? 'recheck');
  bindPositionals(command, values, positionals);
  checkFlags(command, values);
  return { kind: 'run', command, invocation: new Invocation(values, positionals) };
}
