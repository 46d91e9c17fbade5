import { processContext } from '../../api/process-context.js';
import { usageError } from '../../base/errors.js';
import { escapeCharacter, logLine, logLines } from '../../base/safe-text.js';
import type { Context } from '../../config/context.js';
import { isFolder } from '../../system/files.js';
import type { FlagName } from './flags.js';

export type FlagValues = Partial<Record<FlagName, string | string[] | boolean>>;

/** What a command found. The command line prints one of the two forms. */
export interface CommandOutput {
  json: unknown;
  /** Lines that may hold page text, or a whole text that is safe already. */
  text: string[] | string;
  /** A check failed: exit with 1. */
  failed?: boolean;
  /** A part could not be done: exit with 2. */
  broken?: boolean;
}

/** Output that a command builds on. */
export interface LinesOutput extends CommandOutput {
  json: object;
  text: string[];
}

/** JSON.stringify leaves these as they are, and a terminal or a CI log would act on them. */
const ACTIVE_IN_JSON = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]|(?<=#)#(?=\[)/g;

function jsonText(json: unknown, indent: number): string {
  return JSON.stringify(json, null, indent).replace(ACTIVE_IN_JSON, escapeCharacter);
}

function plainText(text: CommandOutput['text']): string {
  return typeof text === 'string' ? text : logLines(text);
}

/** One run of a command: its flags, its project and its output. */
export class Invocation {
  readonly arguments: string[];
  readonly context: Context;
  private readonly values: FlagValues;

  constructor(values: FlagValues, positionals: string[]) {
    this.values = values;
    this.arguments = positionals;
    const folder = this.text('project');
    if (folder !== undefined && !isFolder(folder))
      throw usageError(`--project takes the folder of a project, and ${JSON.stringify(folder)} is no folder.`);
    const project = {
      folder,
      config: this.text('config'),
      configMayBeNew: this.has('apply'),
      goldenDir: this.text('golden-dir'),
      allowHosts: this.list('allow-host'),
    };
    this.context = processContext(project, (message) => this.error(`Warning: ${message}`));
  }

  /** An empty value counts as absent, as it does for scripts written for the PHP tool. */
  text(name: FlagName): string | undefined {
    return (this.values[name] as string | undefined) || undefined;
  }

  list(name: FlagName): string[] {
    return (this.values[name] as string[] | undefined) ?? [];
  }

  has(name: FlagName): boolean {
    return this.values[name] === true;
  }

  number(name: FlagName, { min = 0, max = Infinity, whole = false } = {}): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const value = Number(text);
    if (text.trim() !== '' && value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    const range = max < Infinity ? `from ${min} to ${max}` : `of at least ${min}`;
    throw usageError(`--${name} must be a ${whole ? 'whole ' : ''}number ${range}, not ${JSON.stringify(text)}.`);
  }

  /** For the counts of the PHP tool, which raises a low value and falls back from one that is no number. */
  count(name: FlagName, fallback: number, min: number): number {
    const value = Math.trunc(Number(this.text(name) ?? fallback));
    if (Number.isNaN(value)) this.context.warn(`--${name} is not a number, so ${fallback} is used.`);
    return Math.max(min, Number.isNaN(value) ? fallback : value);
  }

  milliseconds(name: FlagName, min = 0): number | undefined {
    const seconds = this.number(name, { min });
    return seconds === undefined ? undefined : seconds * 1000;
  }

  get json(): boolean {
    return this.text('format') === 'json';
  }

  error(message: string): void {
    process.stderr.write(`${logLine(message)}\n`);
  }

  /** `oneLine` suits a stream of JSON values. */
  print({ json, text }: CommandOutput, { oneLine = false } = {}): void {
    if (this.has('quiet')) return;
    const printed = this.json ? jsonText(json, oneLine ? 0 : 4) : plainText(text);
    if (printed !== '') process.stdout.write(`${printed}\n`);
  }
}
