import { join } from 'node:path';
import type { Context } from '../config/context.js';
import { isFolder } from '../system/files.js';

// The build puts SKILL.md here as text.
declare const SKILL_TEXT: string;

/** Where coding agents look for a project's skills. The first is for a project that has none of them. */
const AGENT_FOLDERS = ['.claude', '.agents'];

/** Copies the instructions for coding agents into the project. Answers the files that it wrote. */
export function copySkill({ files, root, warn }: Context): string[] {
  const present = AGENT_FOLDERS.filter((folder) => isFolder(join(root, folder)));
  const written: string[] = [];
  for (const folder of present.length > 0 ? present : AGENT_FOLDERS.slice(0, 1)) {
    const path = join(root, folder, 'skills/render-loop/SKILL.md');
    if (files.create(path, SKILL_TEXT)) written.push(path);
    else if (files.read(path)?.toString().replaceAll('\r\n', '\n') !== SKILL_TEXT)
      warn(`${files.display(path)} differs from this version's, and is left as it is. To replace it, delete it first.`);
  }
  return written;
}
