import { join, resolve } from 'node:path';
import { RenderLoopError } from '../../base/errors.js';
import { escapeCharacter, logLine, logLines } from '../../base/safe-text.js';
import { type Project, LOCAL_FOLDER, loadProject } from '../../config/project.js';
import type { FlagName } from './flags.js';

export type Values = Partial<Record<FlagName, string | string[] | boolean>>;

/** What a command found. The command line prints one of the two forms. */
export interface Answer {
  json: unknown;
  /** Lines that may hold page text, or a whole text that is safe already. */
  text: string[] | string;
  /** A check failed: exit with 1. */
  failed?: boolean;
  /** A part could not be done: exit with 2. */
  broken?: boolean;
}

/** An answer that another command builds on. */
export interface LinesAnswer extends Answer {
  json: object;
  text: string[];
}

export function usage(message: string): RenderLoopError {
  return new RenderLoopError('USAGE', message);
}

/** One run of a command: its flags, its project and its output. */
export class Invocation {
  readonly arguments: string[];
  private readonly values: Values;
  private loaded: Project | undefined;

  constructor(values: Values, positionals: string[]) {
    this.values = values;
    this.arguments = positionals;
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
    const value = Number(text);
    if (text === undefined) return undefined;
    if (text.trim() !== '' && value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw usage(
      `--${name} must be a ${whole ? 'whole ' : ''}number ${max < Infinity ? `from ${min} to ${max}` : `of at least ${min}`}, not ${JSON.stringify(text)}.`,
    );
  }

  /** For the counts of the PHP tool, which raises a low value and falls back from one that is no number. */
  count(name: FlagName, fallback: number, min: number): number {
    const value = Math.trunc(Number(this.text(name) ?? fallback));
    if (Number.isNaN(value)) this.warn(`--${name} is not a number, so ${fallback} is used.`);
    return Math.max(min, Number.isNaN(value) ? fallback : value);
  }

  milliseconds(name: FlagName, min = 0): number | undefined {
    const seconds = this.number(name, { min });
    return seconds === undefined ? undefined : seconds * 1000;
  }

  get json(): boolean {
    return this.text('format') === 'json';
  }

  get project(): Project {
    if (this.loaded) return this.loaded;
    const project = loadProject(process.cwd(), this.text('config'), { mayBeNew: this.has('apply') });
    for (const warning of project.warnings) this.warn(warning);
    const goldenDir = resolve(this.text('golden-dir') ?? project.goldenDir);
    return (this.loaded = { ...project, goldenDir, allowHosts: [...project.allowHosts, ...this.list('allow-host')] });
  }

  get localFolder(): string {
    return join(this.project.root, LOCAL_FOLDER);
  }

  warn(message: string): void {
    process.stderr.write(`${logLine(`Warning: ${message}`)}\n`);
  }

  error(message: string): void {
    process.stderr.write(`${logLine(message)}\n`);
  }

  /** `oneLine` suits a stream of JSON answers. */
  print({ json, text }: Answer, oneLine = false): void {
    // JSON.stringify leaves these controls as they are, and a terminal would act on them.
    const output = this.json
      ? JSON.stringify(json, null, oneLine ? 0 : 4).replace(
          /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]|(?<=#)#(?=\[)/g,
          escapeCharacter,
        )
      : typeof text === 'string'
        ? text
        : logLines(text);
    if (output !== '' && !this.has('quiet')) process.stdout.write(`${output}\n`);
  }
}
