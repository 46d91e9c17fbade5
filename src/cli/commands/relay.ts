import { join } from 'node:path';
import { startRelay } from '../../relay/standalone.js';
import type { Answer, Invocation } from '../invocation/invocation.js';

/** The server keeps the process alive after the answer is printed. */
export async function run(cli: Invocation): Promise<Answer> {
  const { url, scriptTag } = await startRelay({
    port: cli.number('port', { max: 65_535, whole: true }),
    dir: join(cli.project.root, '.screenshots'),
    allowHosts: cli.project.allowHosts,
    timeout: cli.milliseconds('timeout', 0.001),
  });
  if (process.env.NODE_ENV === 'production')
    cli.warn('NODE_ENV is production, so the relay answers only 404. Unset it.');
  return {
    json: { url, scriptTag },
    text: [`The relay listens on ${url}. Add this tag to your pages, in development only:`, `  ${scriptTag}`],
  };
}
