import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..');
const ORDER = [
  'src/errors',
  ...'page diff image check format io relay commands cli'.split(' ').map((name) => `src/${name}/`),
  'src/index',
];
const PURE = ['src/page/', 'src/diff/', 'src/check/', 'src/format/'];

const sources = ['src', 'matchers', 'reporter'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => `${folder}/${file}`),
);
const importsOf = (file) =>
  [...readFileSync(join(ROOT, file), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => name);
const rank = (file) => (file.startsWith('src/') ? ORDER.findIndex((layer) => file.startsWith(layer)) : ORDER.length);

test('a folder imports only from those above it', () => {
  const wrong = sources.flatMap((file) =>
    importsOf(file)
      .filter((name) => name.startsWith('.'))
      .map((name) => relative(ROOT, resolve(ROOT, dirname(file), name)))
      .filter(
        (target) =>
          rank(target) > rank(file) || (rank(target) === ORDER.length && target.split('/')[0] !== file.split('/')[0]),
      )
      .map((target) => `${file} imports ${target}`),
  );
  expect(sources.filter((file) => rank(file) < 0)).toEqual([]);
  expect(wrong).toEqual([]);
});

test('the pure folders touch no file, process or network', () => {
  const impure = sources.filter(
    (file) =>
      PURE.some((layer) => file.startsWith(layer)) &&
      importsOf(file).some((name) => /^node:(fs|child_process|https?|net|os)|node-fetch/.test(name)),
  );
  expect(impure).toEqual([]);
});
