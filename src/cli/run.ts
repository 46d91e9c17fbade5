import { RenderLoopError, codeOf, isRenderLoopError, messageOf } from '../base/errors.js';
import { logLine } from '../base/safe-text.js';
import { parseArguments } from './arguments.js';
import { VERSION, helpLines } from './output/help.js';
import { COMMANDS } from './table.js';

async function runCommand(argv: string[]): Promise<number> {
  const parsed = parseArguments(argv);
  if (parsed.kind !== 'run') {
    process.stdout.write(`${parsed.kind === 'version' ? VERSION : helpLines(COMMANDS, parsed.command).join('\n')}\n`);
    return 0;
  }
  const output = await parsed.command.run(parsed.invocation, COMMANDS);
  parsed.invocation.print(output);
  if (output.broken) return 2;
  return output.failed ? 1 : 0;
}

function printError(error: unknown): number {
  const unexpected = isRenderLoopError(error) ? '' : ' (unexpected: RENDERLOOP_DEBUG=1 shows where)';
  process.stderr.write(`${logLine(messageOf(error))}${unexpected}\n`);
  if (process.env.RENDERLOOP_DEBUG) console.error(error);
  return 2;
}

/** Runs one command, and sets the exit code. */
export async function runCommandLine(argv: string[]): Promise<void> {
  process.stdout.on('error', (error) => {
    // A reader such as `head` may close the pipe early, which is no fault and leaves the verdict as it is.
    if (codeOf(error) === 'EPIPE') return;
    process.exitCode = printError(
      new RenderLoopError('FILE_ACCESS', `Cannot write to standard output: ${messageOf(error)}.`),
    );
  });
  const code = await runCommand(argv).catch(printError);
  process.exitCode ||= code;
}
