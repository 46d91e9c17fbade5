import { join } from 'node:path';
import { init } from '../../operations/init.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';

const RUNNERS = [
  {
    name: 'vitest',
    where: 'in vitest.config',
    lines: ["import renderLoop from 'render-loop/vitest-plugin';", 'plugins: [renderLoop()],'],
  },
  {
    name: 'jest',
    where: 'in jest.config',
    lines: ["setupFilesAfterEnv: ['render-loop/jest'],", "reporters: ['default', 'render-loop/reporter'],"],
  },
  {
    name: '@playwright/test',
    where: 'in your tests and in playwright.config',
    lines: ["import { expect } from 'render-loop/playwright';", "reporter: [['list'], ['render-loop/reporter']],"],
  },
];

function run(cli: Invocation): CommandOutput {
  const { context } = cli;
  const { files, project } = context;
  const written = init(context, { skill: cli.has('skill') }).written.map((path) => files.display(path));
  const packageJson = files.read(join(project.root, 'package.json'))?.toString() ?? '';
  const used = RUNNERS.filter(({ name }) => new RegExp(`"${name}"\\s*:`).test(packageJson));
  const shown = used.length > 0 ? used : RUNNERS.slice(0, 2);
  const advice = shown.flatMap(({ where, lines }) => [
    '',
    `Add these two lines ${where}:`,
    ...lines.map((line) => `  ${line}`),
  ]);
  return {
    json: { written, runner: used[0]?.name ?? null, lines: shown[0]!.lines },
    text: [written.length > 0 ? `Wrote ${written.join(', ')}.` : 'Everything is set up already.', ...advice],
  };
}

export const initCommand: Command = {
  name: 'init',
  summary: 'Write the config, and the git and Prettier settings that protect goldens.',
  required: [],
  optional: ['skill'],
  output: '{written, runner, lines}',
  run,
};
