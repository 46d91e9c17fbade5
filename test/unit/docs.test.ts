import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/folder.ts';

const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');
const filesIn = (folder, extension) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(folder, name));
const prose = (page) => read(page).replace(/^```[^]*?^```$/gm, '');
const linksOf = (page) =>
  [
    ...prose(page)
      .replace(/`.*?`/g, '')
      .matchAll(/\]\((?!https:)(.*?)\)/g),
  ].map((match) => match[1]);

/** As GitHub makes them. */
function anchorsOf(page) {
  const headings = prose(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

const PAGES = filesIn('docs', '.md');

test.for(['README.md', ...PAGES])('every link in %s leads to a file and a heading', (page) => {
  const broken = linksOf(page).filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map((link) => normalize(link));
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});

test('each message that the troubleshooting page quotes is in the source', () => {
  const files = ['src', 'matchers', 'reporter', 'vitest-plugin'].flatMap((folder) => filesIn(folder, '.ts'));
  const lines = files.flatMap((file) => read(file).split('\n')).filter((line) => !/^\s*(?:\/\/|\/?\*)/.test(line));
  const messages = read('docs/troubleshooting.md').match(/(?<=^\| `)[^`]+/gm);
  const isInSource = (message) => lines.some((line) => message.split('…').every((part) => line.includes(part)));
  expect(messages.filter((message) => !isInSource(message))).toEqual([]);
});
