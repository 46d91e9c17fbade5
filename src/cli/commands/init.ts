import { join } from 'node:path';
import { displayPath, fs, readIfPresent, writeOutput } from '../../system/files.js';
import { editJsonObject } from '../../system/json-file.js';
import { inNodeModules, projectPath } from '../../config/project.js';
import { type Answer, type Invocation, usage } from '../invocation/invocation.js';

const RUNNERS = {
  vitest: {
    where: 'under "test" in vitest.config',
    lines: ["setupFiles: ['render-loop/vitest'],", "reporters: ['default', 'render-loop/reporter'],"],
  },
  jest: {
    where: 'in jest.config',
    lines: ["setupFilesAfterEnv: ['render-loop/jest'],", "reporters: ['default', 'render-loop/reporter'],"],
  },
  '@playwright/test': {
    where: 'in your tests and in playwright.config',
    lines: ["import { expect } from 'render-loop/playwright';", "reporter: [['list'], ['render-loop/reporter']],"],
  },
};

/** Adds the lines that a file lacks, and answers whether there were any. */
function ensureLines(path: string, wanted: string[]): boolean {
  const bytes = readIfPresent(path) ?? Buffer.alloc(0);
  const text = bytes.toString();
  const present = new Set(text.split(/\r?\n/).map((line) => line.trim()));
  const missing = wanted.filter((line) => !present.has(line));
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const addition = (text === '' || text.endsWith('\n') ? '' : newline) + missing.map((line) => line + newline).join('');
  if (missing.length > 0) writeOutput(path, Buffer.concat([bytes, Buffer.from(addition)]));
  return missing.length > 0;
}

export function run(cli: Invocation): Answer {
  const { project } = cli;
  const { root, configPath } = project;
  if (inNodeModules(root)) throw usage("This folder is inside node_modules. Run init in your project's folder.");
  const written = fs.existsSync(configPath) ? [] : [configPath];
  if (written.length > 0) editJsonObject(configPath, (config) => (config.mask = []));
  const folder = projectPath(project, project.goldenDir);
  const pattern = folder.replaceAll(' ', '[[:space:]]');
  const attributes = ['html text eol=lf', 'png binary', 'webp binary', 'jpg binary'].map(
    (rule) => `${pattern}/**/*.${rule}`,
  );
  // These files reach only downward, and a pattern for the root itself would cover the whole project.
  const below = !/^(?:$|\.\.(?:\/|$))/.test(folder);
  if (!below) cli.warn('"goldenDir" is not below the project root. Keep git and Prettier from rewriting it yourself.');
  const settings = {
    '.gitattributes': below ? attributes : [],
    '.prettierignore': [...(below ? [`${folder}/`] : []), '.render-loop/'],
    '.gitignore': ['.render-loop/', '.screenshots/'],
  };
  for (const [file, lines] of Object.entries(settings))
    if (ensureLines(join(root, file), lines)) written.push(join(root, file));

  const manifest = readIfPresent(join(root, 'package.json'))?.toString() ?? '';
  const used = Object.entries(RUNNERS).filter(([name]) => new RegExp(`"${name}"\\s*:`).test(manifest));
  const runners = used.length > 0 ? used : Object.entries(RUNNERS).slice(0, 2);
  return {
    json: { written: written.map(displayPath), runner: used[0]?.[0] ?? null, lines: runners[0]![1].lines },
    text: [
      written.length > 0 ? `Wrote ${written.map(displayPath).join(', ')}.` : 'Everything is set up already.',
      ...runners.flatMap(([, { where, lines }]) => [
        '',
        `Add these two lines ${where}:`,
        ...lines.map((line) => `  ${line}`),
      ]),
    ],
  };
}
