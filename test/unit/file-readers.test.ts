import { lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { diffChars } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addConfigMasks } from '../../src/config/config-file.ts';
import { loadProject } from '../../src/config/project.ts';
import { readSnapshot } from '../../src/store/snapshots/snapshot-file.ts';
import { readManifest } from '../../src/suite/manifest.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';

const CONFIG = 'render-loop.config.json';
const RULES = { root: 'main', mask: ['.a::text'], keep: ['style'], builtInMasks: true, limits: { maxBytes: 9 } };
const CASE = { id: 'a', url: '/', method: 'PUT', headers: { a: 'b' }, data: { c: 1 }, status: [200], ...RULES };
const SCREENSHOT = { threshold: 0.1, localThreshold: 0.2, ignore: [{ x: 0, y: 0, width: 1, height: 1 }], mask: ['i'] };
const LOGIN = { url: '/', form: 'form', fields: { a: 'b' } };
const SNAPSHOT = { version: 1, url: '/', method: 'GET', tag: 'a', captured_at: 1.5, timestamp: 1, html: '<p>Tea</p>' };

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(null, '', [], {}, [null], [[]], [['a']], { toString: 1 }, -1, 1e308, '..', 'a >', ':not(', '::text'),
);

/** The value with one part, at any depth, replaced by something odd. */
function damaged(value) {
  if (typeof value !== 'object') return oddValue;
  const parts = Object.keys(value).map((key) =>
    damaged(value[key]).map((part) => Object.assign(structuredClone(value), { [key]: part })),
  );
  return fc.oneof(oddValue, ...parts);
}

function spliced(text) {
  const bytes = Buffer.from(text);
  return fc
    .tuple(fc.nat(bytes.length), fc.nat(bytes.length), fc.uint8Array({ maxLength: 4 }))
    .map(([end, start, middle]) => Buffer.concat([bytes.subarray(0, end), middle, bytes.subarray(start)]));
}

test.each([
  [
    CONFIG,
    { ...RULES, goldenDir: 'g', allowHosts: ['a'], screenshot: SCREENSHOT, noise_selectors: ['b'] },
    (files) => loadProject(files),
  ],
  ['shop.json', { name: 's', baseUrl: '/', login: LOGIN, cases: [CASE], ...RULES }, readManifest],
  ['1.5000.json', SNAPSHOT, (files, path) => readSnapshot(files, path, 'page_1.5000')],
])('a damaged %s is read, or refused by name', (name, valid, read) => {
  const folder = new Folder({ [name]: valid });
  expect(read(contextOf(folder).files, join(folder.path, name))).toBeTypeOf('object');
  const files = fc.oneof(
    { weight: 3, arbitrary: damaged(valid).map((value) => JSON.stringify(value)) },
    { weight: 1, arbitrary: spliced(JSON.stringify(valid)) },
  );
  const property = fc.property(files, (content) => {
    folder.write({ [name]: content });
    try {
      read(contextOf(folder).files, join(folder.path, name));
    } catch (error) {
      expect(error).toMatchObject({ name: 'RenderLoopError', message: expect.stringContaining(name) });
      expect(error.message).not.toMatch(/Cannot read prop|is not a function|is not iterable|Cannot convert/);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

describe('a config', () => {
  const TEXT = '{\r\n\t"mask": [".thé"]\r\n}\r\n';

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`), '\ufeff'],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), ''],
    ['windows-1252', Buffer.from(TEXT, 'latin1'), ''],
  ])('in %s is read, and keeps its indentation and line endings', (_, bytes, mark) => {
    const folder = new Folder({ [CONFIG]: bytes });
    expect(addConfigMasks(contextOf(folder), join(folder.path, CONFIG), ['.thé', '.b'])).toEqual(['.b']);
    expect(folder.read(CONFIG)).toBe(`${mark}{\r\n\t"mask": [".thé", ".b"]\r\n}\r\n`);
  });

  test.each([
    ['{}', '{ "mask": [".new"] }'],
    ['{ "mask": null }', '{ "mask": [".new"] }'],
    ['{ "mask": ".a" /* one */ }', '{ "mask": [".a", ".new"] /* one */ }'],
    ['{"mask":[".a",],}', '{"mask":[".a", ".new",],}'],
    ['{\n  "root": "main" // why\n}', '{\n  "root": "main", // why\n  "mask": [".new"]\n}'],
    ['{ "mask": [\n\t".a", // chat\n\t// ".b",\n] }', '{ "mask": [\n\t".a", // chat\n\t".new",\n\t// ".b",\n] }'],
    ['{ "noise_selectors": [\r\n ".a" /* , */\r\n] }', '{ "noise_selectors": [\r\n ".a", /* , */\r\n ".new"\r\n] }'],
  ])('%j gains a mask, and nothing else changes', (before, after) => {
    const folder = new Folder({ [CONFIG]: before });
    addConfigMasks(contextOf(folder), join(folder.path, CONFIG), ['.new']);
    expect(folder.read(CONFIG)).toBe(after);
  });

  test('gains a mask by insertion alone, however it is laid out', () => {
    const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' // a, "b"]\n', '/* ] */', '\n/*\n*/ ');
    const tokens = fc
      .tuple(
        fc.constantFrom(
          '',
          '"mask" : [ ]',
          '"mask" : [ ".a" ]',
          '"mask" : [ ".a" , ".b" , ] ,',
          '"keep" : [ "style" ] ,',
        ),
      )
      .map(([members]) => `{ ${members} }`.split(/ +/));
    const folder = new Folder();
    const property = fc.property(tokens, fc.array(gap, { minLength: 16, maxLength: 16 }), (words, gaps) => {
      const text = words.map((word, index) => word + gaps[index]).join('');
      folder.write({ [CONFIG]: text });
      const { rules } = contextOf(folder).project;
      addConfigMasks(contextOf(folder), join(folder.path, CONFIG), ['.new']);
      expect(contextOf(folder).project.rules).toEqual({ ...rules, mask: [...rules.mask, '.new'] });
      expect(diffChars(text, folder.read(CONFIG)).filter(({ removed }) => removed)).toEqual([]);
    });
    fc.assert(property, { seed: 11, numRuns: 300 });
  });

  test('of the PHP tool gives its root and masks, less those that never matched there', () => {
    const php = { root_selector: 'main', noise_selectors: ['.a', 'html:nth-of-type(1) > body'] };
    const { rules, warnings } = contextOf(new Folder({ [CONFIG]: php })).project;
    expect(rules).toMatchObject({ root: 'main', mask: ['.a'] });
    expect(warnings).toEqual([expect.stringContaining('never matched in RenderLoop (PHP)')]);
  });

  test('may hold null for a setting that is not set', () => {
    const nulls = { root: null, builtInMasks: null, limits: { maxBytes: null }, screenshot: { threshold: null } };
    const { rules, screenshot } = contextOf(new Folder({ [CONFIG]: nulls })).project;
    expect({ rules, screenshot }).toEqual({ rules: { mask: [], keep: [], limits: {} }, screenshot: {} });
  });

  test('that is a link stays one', () => {
    const folder = new Folder({ 'shared.json': {} });
    const link = join(folder.path, CONFIG);
    symlinkSync('shared.json', link);
    addConfigMasks(contextOf(folder), link, ['.a']);
    expect([lstatSync(link).isSymbolicLink(), JSON.parse(folder.read('shared.json'))]).toEqual([
      true,
      { mask: ['.a'] },
    ]);
  });
});
