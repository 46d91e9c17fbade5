import { join } from 'node:path';
import { displayPath, ensureLocalFolder, readRequired } from '../../system/files.js';
import { DEFAULT_RELAY_PORT } from '../../relay/protocol.js';
import { requestScreenshot } from '../../relay/request.js';
import { imageOptionsOf, imagesAnswer } from './compare-images.js';
import { type Answer, type Invocation, usage } from '../invocation/invocation.js';
import { tabOptionsOf } from '../invocation/page-source.js';

export async function run(cli: Invocation): Promise<Answer> {
  const against = cli.text('against');
  if (!against && cli.text('diff')) throw usage('--diff needs an image to compare with. Add --against FILE.');
  imageOptionsOf(cli);
  // Read first: it may be the `latest` file, which the capture replaces.
  const before = against ? { path: against, bytes: readRequired(against) } : null;
  const shot = await requestScreenshot(
    cli.text('relay') ?? `http://127.0.0.1:${DEFAULT_RELAY_PORT}`,
    tabOptionsOf(cli),
  );
  const json = { ok: true, path: displayPath(shot.path), latest: displayPath(shot.latest) };
  const text = [`Screenshot saved: ${json.path}`];
  if (!before) return { json, text };
  const folder = join(cli.project.root, '.screenshots');
  if (!cli.text('diff')) ensureLocalFolder(folder);
  const compared = await imagesAnswer(cli, [before, shot], cli.text('diff') ?? join(folder, 'diff.png'));
  return { ...compared, json: { ...json, ...compared.json }, text: [...text, ...compared.text] };
}
