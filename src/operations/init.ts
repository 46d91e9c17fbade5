import { join } from 'node:path';
import { usageError } from '../base/errors.js';
import { KINDS } from '../check/kinds/all.js';
import { inNodeModules } from '../config/config-file.js';
import type { Context } from '../config/context.js';
import { LOCAL_FOLDER, SCREENSHOT_FOLDER, projectPath } from '../config/project.js';
import { type Files, fs } from '../system/files.js';
import { copySkill } from './skill.js';

const NEW_CONFIG = '{\n  "mask": []\n}\n';

/** Adds the lines that a file lacks, and answers whether there were any. */
function addMissingLines(files: Files, path: string, wanted: string[]): boolean {
  const bytes = files.read(path) ?? Buffer.alloc(0);
  const text = bytes.toString();
  const present = new Set(text.split(/\r?\n/).map((line) => line.trim()));
  const missing = wanted.filter((line) => !present.has(line));
  if (missing.length === 0) return false;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const endOfLastLine = text === '' || text.endsWith('\n') ? '' : newline;
  files.writeOutput(path, Buffer.concat([bytes, Buffer.from(endOfLastLine + missing.join(newline) + newline)]));
  return true;
}

function gitAttributes(folder: string): string[] {
  const pattern = folder.replaceAll(' ', '[[:space:]]');
  return KINDS.flatMap(({ extensions, isText }) =>
    extensions.map((extension) => `${pattern}/**/*.${extension} ${isText ? 'text eol=lf' : 'binary'}`),
  );
}

/** Writes the config, and the git and Prettier settings that protect goldens. Answers the files that it changed. */
export function init(context: Context, { skill = false } = {}): { written: string[] } {
  const { files, project } = context;
  const { root, configPath } = project;
  if (inNodeModules(root)) throw usageError("This folder is inside node_modules. Run init in your project's folder.");
  const written: string[] = [];
  if (!fs.existsSync(configPath) && files.create(configPath, NEW_CONFIG)) written.push(configPath);

  const folder = projectPath(project, project.goldenDir);
  // These files reach only downward, and a pattern for the root itself would cover the whole project.
  const isBelow = !/^(?:$|\.\.(?:\/|$))/.test(folder);
  if (!isBelow)
    context.warn('"goldenDir" is not below the project root. Keep git and Prettier from rewriting it yourself.');
  const settings = {
    '.gitattributes': isBelow ? gitAttributes(folder) : [],
    '.prettierignore': [...(isBelow ? [`${folder}/`] : []), `${LOCAL_FOLDER}/`],
    '.gitignore': [`${LOCAL_FOLDER}/`, `${SCREENSHOT_FOLDER}/`],
  };
  for (const [file, lines] of Object.entries(settings)) {
    if (addMissingLines(files, join(root, file), lines)) written.push(join(root, file));
  }
  return { written: skill ? [...written, ...copySkill(context)] : written };
}
