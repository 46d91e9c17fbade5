import { join } from 'node:path';
import { SCREENSHOT_FOLDER } from '../../config/project.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';

/** The server keeps the process alive after the output is printed. */
async function run(cli: Invocation): Promise<CommandOutput> {
  const { project, env, warn } = cli.context;
  const { startRelay } = await import('../../relay/standalone.js');
  const { url, scriptTag } = await startRelay({
    port: cli.number('port', { max: 65_535, whole: true }),
    dir: join(project.root, SCREENSHOT_FOLDER),
    allowHosts: project.allowHosts,
    timeout: cli.milliseconds('timeout', 0.001),
  });
  if (env.NODE_ENV === 'production') warn('NODE_ENV is production, so the relay answers only 404. Unset it.');
  return {
    json: { url, scriptTag },
    text: [`The relay listens on ${url}. Add this tag to your pages, in development only:`, `  ${scriptTag}`],
  };
}

export const relayCommand: Command = {
  name: 'relay',
  summary: 'Run the screenshot relay alone, for an app in any language.',
  required: [],
  optional: ['port', 'allow-host', 'timeout'],
  output: '{url, scriptTag}',
  run,
};
