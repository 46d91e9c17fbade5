/** From pending output to a golden. */
import { join, resolve } from 'node:path';
import { attempt } from '../../base/errors.js';
import { baseName, goldenDigest, kindOfFile } from '../../check/kinds/all.js';
import type { Context } from '../../config/context.js';
import type { Project } from '../../config/project.js';
import type { Files } from '../../system/files.js';
import type { Pending } from './pending.js';

/** Whether a note may write there: inside one of the folders, and only what can be a golden. */
function isGoldenPath(path: string, folders: string[]): boolean {
  const folder = folders.find((candidate) => path.startsWith(join(candidate, '/')));
  if (folder === undefined || !kindOfFile(path)) return false;
  return !/[/\\](?:\.git|node_modules)[/\\]/i.test(path.slice(folder.length));
}

/** The file to write, and the golden that it replaces, which may have another format. Null outside the golden folder. */
function pathsOf(project: Project, pending: Pending): { target: string; golden: string } | null {
  const target = resolve(project.root, pending.target);
  const golden = resolve(project.root, pending.outcome.golden ?? pending.target);
  // A download may come from anyone's pull request, so it gets no further than the golden folder.
  const folders = pending.folder === project.localDir ? [project.goldenDir, project.root] : [project.goldenDir];
  const allowed =
    baseName(target) === baseName(golden) && [target, golden].every((path) => isGoldenPath(path, folders));
  return allowed ? { target, golden } : null;
}

function digestOfFile(files: Files, path: string): string | null {
  const bytes = files.read(path);
  return bytes && goldenDigest(path, bytes);
}

/** Whether the golden has become what the check received: accepted in another checkout, or copied by hand. */
export function isAcceptedAlready({ files, project }: Context, pending: Pending): boolean {
  const paths = pathsOf(project, pending);
  if (!paths || pending.unreadable || pending.receivedDigest === pending.goldenDigest) return false;
  return attempt(() => digestOfFile(files, paths.target)) === pending.receivedDigest;
}

/** Makes the received output the golden. Answers why not, if it must not. */
export function promote({ files, project, warn }: Context, pending: Pending): string | undefined {
  if (pending.unreadable) return pending.outcome.reason!.replace(/\.$/, '');
  const paths = pathsOf(project, pending);
  if (!paths)
    return `${pending.target} is not in the golden folder. If goldens are kept there, name it with --golden-dir`;
  if (pending.blank) return 'the screenshot is blank. If that is meant, set allowBlank: true and run the test again';

  const { target, golden } = paths;
  const content = files.read(pending.path);
  if (!content || goldenDigest(target, content) !== pending.receivedDigest) {
    return 'the received file is missing, or is not what the check saw. Run it again';
  }
  const current = digestOfFile(files, golden);
  if (current !== pending.goldenDigest && current !== pending.receivedDigest) {
    return 'the golden has changed since the check ran. Run it again';
  }
  files.write(target, content);
  if (golden !== target) files.remove(golden);
  for (const text of kindOfFile(target)!.warningsFor?.(content) ?? []) warn(`${pending.target}: ${text}`);
  return undefined;
}
