/** From pending output to a golden. */
import { join, resolve } from 'node:path';
import { attempt } from '../../base/errors.js';
import { baseName, goldenDigest, kindOfFile } from '../../check/kinds/all.js';
import type { Context } from '../../config/context.js';
import type { Project } from '../../config/project.js';
import type { Files } from '../../system/files.js';
import { BASE_SUFFIX, type Pending, writeNote } from './pending.js';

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

const GOLDEN_CHANGED = 'the golden has changed since the check ran. Run it again';

/** What was received and where it goes, or why it must not become a golden. */
function vetted(
  { files, project }: Context,
  pending: Pending,
): { target: string; golden: string; content: Buffer } | string {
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
  if (current !== pending.goldenDigest && current !== pending.receivedDigest) return GOLDEN_CHANGED;
  return { target, golden, content };
}

function warnOfContent({ warn }: Context, { target }: Pending, content: string | Uint8Array): void {
  for (const text of kindOfFile(target)!.warningsFor?.(content) ?? []) warn(`${target}: ${text}`);
}

/** Makes the received output the golden. Answers why not, if it must not. */
export function promote(context: Context, pending: Pending): string | undefined {
  const found = vetted(context, pending);
  if (typeof found === 'string') return found;
  const { target, golden, content } = found;
  context.files.write(target, content);
  if (golden !== target) context.files.remove(golden);
  warnOfContent(context, pending, content);
  return undefined;
}

/**
 * Applies some causes to the golden, and leaves the others in its note and in the `copies` of that. Each time starts
 * from the golden that the check read, so that every cause keeps its key. Answers why not, if it must not.
 */
export function promoteCauses(
  context: Context,
  pending: Pending,
  { keys, copies }: { keys: string[]; copies: Pending[] },
): string | undefined {
  const { files, project } = context;
  const found = vetted(context, pending);
  if (typeof found === 'string') return found;
  const { target, golden, content: received } = found;
  const baseDigest = pending.applied?.baseDigest ?? pending.goldenDigest;
  const base = files.read(pending.applied ? pending.path + BASE_SUFFIX : golden);
  if (!base || goldenDigest(golden, base) !== baseDigest) return GOLDEN_CHANGED;
  const applied = { keys: [...(pending.applied?.keys ?? []), ...keys], baseDigest };
  const result = kindOfFile(target)!.applyCauses?.({
    golden: { path: pending.target, bytes: base },
    received,
    keys: applied.keys,
    outcome: pending.outcome,
    limits: project.rules.limits,
  });
  if (typeof result !== 'object') return result ?? 'this kind of golden can only be accepted whole';

  const notes = [pending, ...copies];
  for (const { path } of notes) files.write(path + BASE_SUFFIX, base);
  // Should a note not be written after this, it no longer fits its golden, and asks for a new run.
  files.write(golden, result.content);
  for (const note of notes) {
    const outcome = { ...note.outcome, ...result.findings };
    writeNote(files, { ...note, goldenDigest: goldenDigest(golden, result.content), applied, outcome });
  }
  warnOfContent(context, pending, result.content);
  return undefined;
}
