// Time and peak memory of the commands that work on a whole site.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { launchOptions } from '../.tools/chromium.mjs';
import { theyFail } from './html.mjs';
import { time } from './measure.mjs';
import { CLI, VITEST, makeProject } from './project.mjs';

/** Edits to the templates of Debian's python3.11-doc. */
const rename = (html) => html.replaceAll('class="reference internal"', 'class="ref internal"');
const refactor = (html) =>
  rename(html)
    .replace('<div class="document">', '<main><div class="document">')
    .replace('<div class="footer">', '</main><div class="footer">')
    .replace(
      /(<div>\s*<h4>Previous topic<\/h4>[^]*?<\/div>)(\s*)(<div>\s*<h4>Next topic<\/h4>[^]*?<\/div>)/g,
      '$3$2$1',
    );

const pagesIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));

function copyEdited(folder, copy, edit) {
  cpSync(folder, copy, { recursive: true, dereference: true });
  for (const name of pagesIn(copy)) writeFileSync(join(copy, name), edit(readFileSync(join(copy, name), 'utf8')));
}

/** Each process notes its own peak. A runner's worker may be killed, so its test file does that. */
const NOTE_PEAK = "fs.appendFileSync('peaks.txt', process.resourceUsage().maxRSS + '\\n')";
const FILES = {
  'render-loop.config.json': '{}',
  'peak.cjs': `const fs = require('node:fs'); process.on('exit', () => ${NOTE_PEAK});`,
  'site.test.mjs': `import fs from 'node:fs';
    import { afterAll } from 'vitest';
    import { goldenSuite } from 'render-loop/vitest';
    goldenSuite('golden/site.json');
    afterAll(() => ${NOTE_PEAK});`,
  'vitest.config.mjs': "export default { test: { testTimeout: 600_000, reporters: ['render-loop/reporter'] } };",
};

async function siteProject(pageAt, paths) {
  const server = createServer(({ url }, response) =>
    response.setHeader('content-type', 'text/html; charset=utf-8').end(pageAt(url)),
  );
  await new Promise((done) => server.listen(0, '127.0.0.1', done).unref());
  const project = makeProject(FILES);
  const cases = paths.map((path) => ({ id: path.replace(/\W+/g, '-'), url: `/${path}` }));
  mkdirSync(join(project.folder, 'golden'));
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  writeFileSync(join(project.folder, 'golden/site.json'), JSON.stringify({ baseUrl, cases }, null, 2));
  return project;
}

/** Runs a command, checks its exit code, and prints its row. Answers the milliseconds. */
async function row(project, work, args, exitCode = 0) {
  const peaks = join(project.folder, 'peaks.txt');
  rmSync(peaks, { force: true });
  const milliseconds = await time(() => project.node(['--require', './peak.cjs', ...args], exitCode));
  const kilobytes = Math.max(...readFileSync(peaks, 'utf8').split('\n').map(Number));
  console.log(`| ${work} | ${(milliseconds / 1000).toFixed(1)} s | ${Math.round(kilobytes / 1024)} MB |`);
  return milliseconds;
}

async function printReport(path) {
  const browser = await chromium.launch(launchOptions());
  const page = await browser.newPage();
  const opening = await time(async () => {
    await page.goto(pathToFileURL(path).href);
    await page.getByText('class').first().waitFor();
  });
  await browser.close();
  console.log(
    `| That report, of ${(statSync(path).size / 1e6).toFixed(1)} MB, opened | ${(opening / 1000).toFixed(1)} s | |`,
  );
}

async function printSite(folder) {
  let edit = (html) => html;
  const project = await siteProject((url) => edit(readFileSync(join(folder, url), 'utf8')), pagesIn(folder));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], {
      cwd: project.folder,
    });
  const verify = [CLI, 'golden-verify', 'site'];

  await row(project, 'golden-record', [CLI, 'golden-record', 'site']);
  for (const args of [
    ['init', '-q'],
    ['add', 'golden'],
    ['commit', '-qm', 'Record'],
  ])
    git(...args);
  await row(project, 'golden-verify, passing', verify);
  await row(project, 'goldenSuite, passing', VITEST);
  edit = rename;
  await row(project, 'golden-verify, a class renamed', verify, 1);
  edit = refactor;
  await row(project, 'goldenSuite, a refactor', VITEST, 1);
  await row(project, 'golden-verify, a refactor', verify, 1);
  await row(project, 'The HTML report', [CLI, 'report', '--format', 'html', '--out', 'report.html']);
  await printReport(join(project.folder, 'report.html'));
  await row(project, 'accept --all', [CLI, 'accept', '--all']);
  const againstGit = [CLI, 'report', '--base', 'HEAD', '--exit-code'];
  await row(project, 'report --base', againstGit, 1);
  await row(project, 'report --base, as Markdown', [...againstGit, '--out', 'report.md'], 1);
  await row(project, 'report --base, as HTML', [...againstGit, '--out', 'report.html'], 1);
  copyEdited(folder, join(project.folder, 'before'), (html) => html);
  copyEdited(folder, join(project.folder, 'after'), refactor);
  await row(project, 'diff, equal', [CLI, 'diff', 'before', folder, '--exit-code']);
  await row(project, 'diff, a refactor', [CLI, 'diff', 'before', 'after', '--exit-code'], 1);
  copyEdited(folder, join(project.folder, 'after'), rename);
  const renamed = [CLI, 'diff', 'before', 'after', '--exit-code'];
  const ours = [
    await row(project, 'diff, a class renamed', renamed, 1),
    await row(project, 'diff, a class renamed, as Markdown', [...renamed, '--out', 'diff.md'], 1),
  ];
  const theirs = await time(() => {
    for (const name of pagesIn(folder)) {
      const [page, edited] = ['before', 'after'].map((side) => readFileSync(join(project.folder, side, name), 'utf8'));
      theyFail({ page, edited });
    }
  });
  const ratios = ours.map((milliseconds) => `${(milliseconds / theirs).toFixed(2)}×`).join(', ');
  console.log(`| Those two, beside diffable-html twice + jsdiff on each pair | ${ratios} | |`);
}

/** Each page has a counter under a class of its own, so that no mask can be shared. */
async function printMasked(count, command, args) {
  let views = 0;
  const pageAt = (url) =>
    `<!doctype html><h1>Page ${url}</h1><p>A chair of solid oak.</p><p class="views-${url.slice(1)}">${views++} views</p>`;
  const letters = (number) => String(number).replace(/\d/g, (digit) => 'abcdefghij'[digit]);
  const project = await siteProject(
    pageAt,
    Array.from({ length: count }, (_, number) => letters(number)),
  );
  const milliseconds = await row(project, `${command}, ${count} pages with a mask each`, args);
  const { cases } = JSON.parse(readFileSync(join(project.folder, 'golden/site.json'), 'utf8'));
  assert(cases.every(({ mask }) => mask?.length === 1));
  return milliseconds;
}

export async function printSuites(folder) {
  console.log('\n| Command | Time | Peak memory |\n|---|---|---|');
  for (const recorder of [
    ['golden-record', [CLI, 'golden-record', 'site']],
    ['goldenSuite', VITEST],
  ]) {
    const [few, many] = [await printMasked(300, ...recorder), await printMasked(3000, ...recorder)];
    console.log(`| Ten times the pages | ${(many / few).toFixed(1)}× | |`);
  }
  if (folder) await printSite(folder);
}
