import { parseArgs } from 'node:util';
import { FLAGS, type Flag, type FlagName } from './invocation/flags.js';
import { Invocation, type Values, usage } from './invocation/invocation.js';
import { COMMANDS, COMMON, type Command, PHP_FLAGS } from './table.js';
import { didYouMean } from '../config/shape.js';

/** Switches of the PHP tool's console library, which scripts may pass. They change nothing here. */
const IGNORED = /^(?:--(?:no-ansi|ansi|no-interaction|verbose)|-n|-v+)$/;

function readFlags(argv: string[]): { values: Values; positionals: string[] } {
  const flags: [string, Flag][] = Object.entries(FLAGS);
  const options = Object.fromEntries(
    flags.map(([name, { short, value, repeats = false }]) => [
      name,
      { type: value ? 'string' : 'boolean', multiple: repeats, ...(short && { short }) } as const,
    ]),
  );
  const wantsValue = (word: string | undefined): boolean =>
    flags.some(([name, { short, value }]) => value && (word === `--${name}` || word === `-${short}`));
  const { values, positionals, tokens } = parseArgs({
    args: argv.filter((word, index) => !IGNORED.test(word) || wantsValue(argv[index - 1])),
    options,
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(options, name))
      throw usage(
        `Unknown option ${rawName}.${didYouMean(
          rawName,
          flags.map(([known]) => `--${known}`),
        )} See render-loop --help.`,
      );
    const takesValue = options[name]!.type === 'string';
    if (takesValue && (value === undefined || (!inlineValue && /^--?[a-z]/.test(value))))
      throw usage(`Option --${name} needs a value. Write one that starts with a dash as --${name}=VALUE.`);
    if (!takesValue && value !== undefined) throw usage(`Option --${name} takes no value.`);
  }
  return { values, positionals };
}

function findCommand(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  throw usage(
    `Unknown action: ${name}.${didYouMean(
      name,
      COMMANDS.map((known) => known.name),
    )} See render-loop --help.`,
  );
}

/** Moves plain arguments into the flags that they stand for. */
function bindPositionals(command: Command, values: Values, positionals: string[]): void {
  for (const name of command.positional ?? []) {
    const flag: Flag = FLAGS[name];
    if (flag.repeats) values[name] = [...((values[name] as string[] | undefined) ?? []), ...positionals.splice(0)];
    else if (!values[name] && positionals.length > 0) values[name] = positionals.shift();
  }
  if (positionals.length > 0 && !command.arguments)
    throw usage(
      `${command.name} takes no further argument. Quote values that hold spaces; see render-loop ${command.name} --help.`,
    );
}

function checkFlags(command: Command, values: Values): void {
  const allowed = [...command.required, ...command.optional, ...COMMON, ...(command.php ? PHP_FLAGS : []), 'action'];
  const stray = Object.keys(values).find((name) => !allowed.includes(name as FlagName));
  if (stray) throw usage(`${command.name} has no option --${stray}. See render-loop ${command.name} --help.`);
  const absent = command.required.find((name) => !values[name] && !(name === 'url' && values.relay));
  if (absent) throw usage(`Option --${absent} is required. See render-loop ${command.name} --help.`);
  const formats = ['table', 'json', ...(command.name === 'report' ? ['markdown', 'html'] : [])];
  if (values.format && ![...formats, 'text'].includes(values.format as string))
    throw usage(`Unknown format ${JSON.stringify(values.format)}. Use ${formats.join(', ')}.`);
}

export type Request =
  { kind: 'version' } | { kind: 'help'; command?: Command } | { kind: 'run'; command: Command; invocation: Invocation };

export function readArguments(argv: string[]): Request {
  const { values, positionals } = readFlags(argv);
  if (values.version) return { kind: 'version' };
  if (positionals[0] === 'help') values.help = Boolean(positionals.shift());
  // A bare URL is for the default command.
  const name =
    (values.action as string | undefined) || (/[:/]/.test(positionals[0] ?? '') ? undefined : positionals.shift());
  if (values.help) return { kind: 'help', command: name === undefined ? undefined : findCommand(name) };
  if (argv.length === 0)
    throw usage('Option --url is required for recheck, the default. For all commands: render-loop --help');
  const command = findCommand(name ?? 'recheck');
  bindPositionals(command, values, positionals);
  checkFlags(command, values);
  return { kind: 'run', command, invocation: new Invocation(values, positionals) };
}
