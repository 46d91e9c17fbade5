import type { MaybePromise } from '../../base/maybe-promise.js';
import type { FlagName } from './flags.js';
import { type CommandOutput, Invocation } from './invocation.js';

/** A command: what help says of it, the flags that it takes, and how it runs. */
export interface Command {
  name: string;
  summary: string;
  required: FlagName[];
  optional: FlagName[];
  /** The flags that plain arguments stand for, in order. One that repeats takes all the rest. */
  positional?: FlagName[];
  /** What help calls its plain arguments, when the command reads them itself. */
  arguments?: string;
  /** What --format takes besides table and json. */
  formats?: string[];
  /** The shape of its JSON. */
  output: string;
  /** When it exits with 1. */
  fails?: string;
  /** An action of RenderLoop (PHP), which ignores that tool's flags where they do not apply. */
  php?: true;
  run(cli: Invocation, commands: Command[]): MaybePromise<CommandOutput>;
}
