import { join } from 'node:path';
import { fs } from '../../system/files.js';
import { readManifest } from '../../suite/manifest.js';
import { Suite } from '../../suite/suite.js';
import type { Invocation } from './invocation.js';
import { httpOptionsOf } from './page-source.js';

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? `Fetched ${done} of ${total} pages` : ''}`);
}

/** The suite that --suite names: by its name, or by the path of its manifest. */
export function openSuite(cli: Invocation): Suite {
  const name = cli.text('suite')!;
  const manifest = readManifest(
    name.endsWith('.json') && fs.existsSync(name)
      ? name
      : join(cli.project.goldenDir, `${name.replace(/\.json$/, '')}.json`),
  );
  for (const warning of manifest.warnings) cli.warn(warning);
  return new Suite(manifest, cli.project, {
    request: { ...httpOptionsOf(cli), method: cli.text('method'), body: cli.text('data') },
    concurrency: cli.number('concurrency', { min: 1, whole: true }),
    interval: cli.milliseconds('interval'),
    onProgress: showProgress,
  });
}
