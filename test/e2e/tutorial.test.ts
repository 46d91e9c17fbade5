// Follows docs/tutorial.md block by block: `js` is a file, `diff` an edit, and `console` commands with their output.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { paste } from '../support/any-runner.ts';
import { Consumer } from '../support/consumer.ts';
import { CLI, REPOSITORY } from '../support/folder.ts';

const TUTORIAL = readFileSync(join(REPOSITORY, 'docs/tutorial.md'), 'utf8');
const GIT_USER = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Test'],
    [`GIT_${role}_EMAIL`, 'test@example.invalid'],
  ]),
);

const fileOf = (block) => /^ ?\/\/ (\S+)\n/.exec(block)[1];

function writeFile(app, block) {
  app.write({ [fileOf(block)]: block });
}

function editFile(app, block) {
  const lines = block.trimEnd().split('\n').slice(1);
  const without = (sign) => lines.flatMap((line) => (line.startsWith(sign) ? [] : `${line.slice(1)}\n`)).join('');
  const text = app.read(fileOf(block));
  expect(text).toContain(without('+'));
  app.write({ [fileOf(block)]: text.replace(without('+'), () => without('-')) });
}

/** Whole lines that follow each other. `…` is any text within a line, and alone any number of lines. */
function patternOf(shown) {
  const lines = shown.map((line) =>
    line === '…' ? '(?:.*\n)*?' : `${line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*')}\n`,
  );
  return new RegExp(`^${lines.join('')}`, 'm');
}

async function openReview(app, args) {
  const { child, until, done } = app.start(process.execPath, [CLI, ...args], { input: null });
  onTestFinished(() => void child.kill());
  const [address] = /http\S+/.exec(await until(/http\S+\s/));
  expect((await fetch(address)).status).toBe(200);
  child.kill('SIGINT');
  await done;
}

async function runCommands(app, block) {
  for (const step of block.split(/^\$ /m).slice(1)) {
    const [command, ...shown] = step.trimEnd().split('\n');
    // The consumer project has these two installed, render-loop from the packed tarball.
    if (command === 'npm install --save-dev vitest render-loop') continue;
    if (command.endsWith('--web')) {
      await openReview(app, command.split(' ').slice(2));
      continue;
    }
    const { code, output } = await paste(app, `${command} 2>&1`, { env: GIT_USER });
    const fails = shown.some((line) => /^Error: |^render-loop: \d+ failed/.test(line));
    expect(output, command).toMatch(patternOf(shown));
    expect(code, `${command}\n${output}`).toBe(fails ? 1 : 0);
  }
}

test('the tutorial prints what it shows, and ends with everything committed', async () => {
  const app = new Consumer('vitest-4');
  for (const file of app.list('.')) app.remove(file);
  const follow = { js: writeFile, diff: editFile, console: runCommands };
  for (const [, language, block] of TUTORIAL.matchAll(/^```(\w*)\n([^]*?)^```$/gm)) await follow[language](app, block);

  expect(app.list('golden/shop.test.mjs')).toEqual(['chair.html', 'desk.html', 'lamp.html']);
  expect((await paste(app, 'git status --porcelain')).output).toBe('');
}, 300_000);
