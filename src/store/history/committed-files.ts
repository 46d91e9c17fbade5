/** The files below a path as a commit has them, seen through its links as a checkout would show them. */
import { posix } from 'node:path';
import { RenderLoopError } from '../../base/errors.js';
import type { Repository } from '../../system/repository.js';

export const LINK_MODE = '120000';

interface GitObject {
  id: string;
  type: string;
}

/** What each of git's names leads to in a commit. Undefined where that is nothing, or lies outside the commit. */
function objectsAt(repository: Repository, commit: string, names: string[]): (GitObject | undefined)[] {
  if (names.length === 0) return [];
  const input = names.map((name) => `${commit}:${name}\n`).join('');
  const lines = repository.lines(['cat-file', '--batch-check', '--follow-symlinks'], { input });
  return names.map(() => {
    const line = lines.shift()!;
    // These answers take a second line.
    if (/^(symlink|dangling|loop|notdir) \d+$/.test(line)) lines.shift();
    const [, id, type] = /^([\da-f]+) (blob|tree) \d+$/.exec(line) ?? [];
    return id && type ? { id, type } : undefined;
  });
}

/**
 * The ids of the files at or below `name`, by their path from there.
 * `leadsTo` tells where a link leads on disk, for one that git cannot follow, such as an absolute one.
 */
export function committedFiles(
  repository: Repository,
  { commit, name }: { commit: string; name: string },
  leadsTo: (path: string) => string | undefined,
): Map<string, string> {
  const found = new Map<string, string>();
  const queue = [{ links: [{ path: '', name }], above: [] as string[] }];
  for (const { links, above } of queue) {
    const names = links.map((link) => link.name);
    const objects = objectsAt(repository, commit, names);
    for (const [index, link] of links.entries()) {
      const start = objects[index] ? link.name : leadsTo(link.path);
      if (start === undefined) continue;
      const object = objects[index] ?? objectsAt(repository, commit, [start])[0];
      if (object?.type === 'blob') found.set(link.path, object.id);
      if (object?.type !== 'tree' || above.includes(object.id)) continue;
      const inner = [];
      for (const entry of repository.entries(['ls-tree', '-r', object.id], '')) {
        const [, mode, type, id, below] = /^(\d+) (\w+) (\w+)\t(.*)$/.exec(entry) ?? [];
        if (type !== 'blob') continue;
        const path = posix.join(link.path, below!);
        if (mode === LINK_MODE) inner.push({ path, name: posix.join(start, below!) });
        else found.set(path, id!);
      }
      queue.push({ links: inner, above: [...above, object.id] });
    }
  }
  return found;
}

/** Reads many files from git through one process. */
export function readObjects(repository: Repository, wanted: { id: string; path: string }[]): Buffer[] {
  const output = repository.run(['cat-file', '--batch'], { input: wanted.map(({ id }) => `${id}\n`).join('') });
  let at = 0;
  return wanted.map(({ id, path }) => {
    const lineEnd = output.indexOf('\n', at);
    const size = /^[\da-f]+ blob (\d+)$/.exec(output.toString('utf8', at, lineEnd))?.[1];
    if (size === undefined)
      throw new RenderLoopError('GIT', `git lacks the content of ${path} (object ${id}). Fetch it and try again.`);
    at = lineEnd + Number(size) + 2;
    return output.subarray(lineEnd + 1, at - 1);
  });
}
