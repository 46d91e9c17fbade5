import { dirname, join } from 'node:path';
import { fs } from './files.js';

/** A folder and all those above it, the nearest first. */
export function upwardFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwardFrom(parent)];
}

/** Whether a path lies somewhere below a folder. Both are absolute. */
export function isBelow(folder: string, path: string): boolean {
  return path.startsWith(join(folder, '/'));
}

/** The nearest folder, from this one upward, that has an entry with one of these names. */
export function nearestWith(folder: string, ...names: string[]): string | undefined {
  return upwardFrom(folder).find((candidate) => names.some((name) => fs.existsSync(join(candidate, name))));
}
