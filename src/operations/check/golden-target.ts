/** Which golden a check is about. */
import { join } from 'node:path';
import { usageError } from '../../base/errors.js';
import type { GoldenKind } from '../../check/golden-kind.js';
import { baseName, chosenName, kindOfFile } from '../../check/kinds/all.js';
import { TEST_FOLDER, generatedName } from '../../check/names.js';
import type { GoldenStore, Target } from '../../check/policy.js';
import type { Context } from '../../config/context.js';
import { goldenStore } from '../../store/goldens/golden-store.js';
import { claimContent } from '../../store/goldens/shared-names.js';
import { holdsGoldens, testFoldersOf } from '../../store/goldens/test-roots.js';
import { type CheckInput, type Plan, originOf } from './plan.js';

export interface NamedTarget extends Pick<Plan, 'name' | 'call'> {
  target: Target;
}

function targetFor({ files, project, warn }: Context, { request, signal }: CheckInput, name: string): Target {
  const store = goldenStore(files, project);
  return { store, name, update: request.update, origin: originOf(project.root, request), signal, warn };
}

/** On any platform, and in any format of its kind. */
function goldenExists(store: GoldenStore, kind: Pick<GoldenKind, 'name'>, name: string): boolean {
  return store
    .filesBeside(name)
    .some((file) => name.endsWith(`/${baseName(file)}`) && kindOfFile(file)?.name === kind.name);
}

/** Of the folders that stand for a test file, the one that has this golden, or else any of the file's goldens. */
function folderOf(
  { files, project }: Context,
  { request, fileRun }: CheckInput,
  wanted: { path: string; project: string; title: string; kind: Pick<GoldenKind, 'name'> },
): string {
  const all = testFoldersOf(project.root, wanted, fileRun.impliedProject(files, wanted.path));
  const used = all.length > 1 ? all.filter((folder) => holdsGoldens(join(project.goldenDir, folder))) : [];
  const store = goldenStore(files, project);
  const hasGolden = (folder: string): boolean =>
    goldenExists(store, wanted.kind, generatedName(folder, wanted.title, request.call));
  return (used.length > 1 ? used.find(hasGolden) : undefined) ?? used[0] ?? all[0]!;
}

/** The golden that is named after the running test. */
export function generatedTarget(context: Context, input: CheckInput, kind: Pick<GoldenKind, 'name'>): NamedTarget {
  const { file, project = '', test, call, failedCall } = input.request;
  if (typeof test === 'string' || !file) {
    const why = typeof test === 'string' ? test : 'the test file is not known';
    throw usageError(
      `This golden cannot be named after its test, because ${why}. Give it an explicit name, such as "shop/catalog".`,
    );
  }
  const folder = folderOf(context, input, { path: file, project, title: test.name, kind });
  const nameOf = (number: number): string => generatedName(folder, test.name, number);
  const target = targetFor(context, input, nameOf(call));

  // A call after a failed one may be a loop such as waitFor trying again. A fresh golden would let any page pass.
  for (let later = call; failedCall !== undefined && later > failedCall; later--) {
    if (goldenExists(target.store, kind, nameOf(later))) continue;
    return { target: { ...target, name: nameOf(failedCall) }, call: failedCall };
  }
  input.fileRun.reserve(kind, target.name, test);
  return { target, call };
}

/** A golden that belongs to another check, and is only read. */
export function borrowedTarget(context: Context, input: CheckInput, given: unknown): NamedTarget {
  const name = chosenName(given);
  return { name, target: targetFor(context, input, name) };
}

/** The golden that the request names, or else the one that is named after its test. */
export function ownTarget(context: Context, input: CheckInput, kind: Pick<GoldenKind, 'name'>): NamedTarget {
  const { request, fileRun } = input;
  if (request.name === undefined) return generatedTarget(context, input, kind);
  const name = chosenName(request.name);
  if (TEST_FOLDER.test(name)) {
    throw usageError(
      `The name "${name}" lies in the folder of a test file, where prune would take it for obsolete. Choose another.`,
    );
  }
  const target = targetFor(context, input, name);
  target.claim = (file, content) =>
    claimContent(context, { golden: target.store.locate(file), content }, fileRun.claimant(request));
  return { name, target };
}
