import { VERSION, helpLines } from './help.js';
import { RenderLoopError, codeOf, isRenderLoopError, messageOf } from '../base/errors.js';
import { logLine } from '../base/safe-text.js';
import { readArguments } from './arguments.js';

async function main(): Promise<number> {
  const request = readArguments(process.argv.slice(2));
  if (request.kind !== 'run') {
    process.stdout.write(`${request.kind === 'version' ? VERSION : helpLines(request.command).join('\n')}\n`);
    return 0;
  }
  const answer = await (await request.command.load()).run(request.invocation);
  request.invocation.print(answer);
  return answer.broken ? 2 : answer.failed ? 1 : 0;
}

function fail(error: unknown): number {
  const unexpected = isRenderLoopError(error) ? '' : ' (unexpected: RENDERLOOP_DEBUG=1 shows where)';
  process.stderr.write(`${logLine(messageOf(error))}${unexpected}\n`);
  if (process.env.RENDERLOOP_DEBUG) console.error(error);
  return 2;
}

// A reader such as `head` may close the pipe early, which is no fault and leaves the verdict as it is.
process.stdout.on('error', (error) => {
  if (codeOf(error) === 'EPIPE') return;
  process.exitCode = fail(new RenderLoopError('FILE_ACCESS', `Cannot write to standard output: ${messageOf(error)}.`));
});
void main()
  .catch(fail)
  .then((code) => (process.exitCode ||= code));
