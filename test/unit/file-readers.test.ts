import { lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addConfigMasks, loadProject } from '../../src/config/project.ts';
import { readSnapshot } from '../../src/store/snapshots/snapshot-file.ts';
import { readManifest } from '../../src/suite/manifest.ts';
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
    loadProject,
  ],
  ['shop.json', { name: 's', baseUrl: '/', login: LOGIN, cases: [CASE], ...RULES }, readManifest],
  ['1.5000.json', SNAPSHOT, (path) => readSnapshot(path, 'page_1.5000')],
])('a damaged %s is read, or refused by name', (name, valid, read) => {
  const folder = new Folder({ [name]: valid });
  expect(read(join(folder.path, name))).toBeTypeOf('object');
  const files = fc.oneof(
    { weight: 3, arbitrary: damaged(valid).map((value) => JSON.stringify(value)) },
    { weight: 1, arbitrary: spliced(JSON.stringify(valid)) },
  );
  const property = fc.property(files, (content) => {
    folder.write({ [name]: content });
    try {
      read(join(folder.path, name));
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
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['windows-1252', Buffer.from(TEXT, 'latin1')],
  ])('in %s is read, and keeps its indentation and line endings', (_, bytes) => {
    const folder = new Folder({ [CONFIG]: bytes });
    expect(addConfigMasks(join(folder.path, CONFIG), ['.thé', '.b'])).toEqual(['.b']);
    expect(folder.read(CONFIG)).toBe('{\r\n\t"mask": [\r\n\t\t".thé",\r\n\t\t".b"\r\n\t]\r\n}\r\n');
  });

  test('of the PHP tool gives its root and masks, less those that never matched there', () => {
    const php = { root_selector: 'main', noise_selectors: ['.a', 'html:nth-of-type(1) > body'] };
    const { rules, warnings } = loadProject(new Folder({ [CONFIG]: php }).path);
    expect(rules).toMatchObject({ root: 'main', mask: ['.a'] });
    expect(warnings).toEqual([expect.stringContaining('never matched in RenderLoop (PHP)')]);
  });

  test('may hold null for a setting that is not set', () => {
    const nulls = { root: null, builtInMasks: null, limits: { maxBytes: null }, screenshot: { threshold: null } };
    const { rules, screenshot } = loadProject(new Folder({ [CONFIG]: nulls }).path);
    expect({ rules, screenshot }).toEqual({ rules: { mask: [], keep: [], limits: {} }, screenshot: {} });
  });

  test('that is a link stays one', () => {
    const folder = new Folder({ 'shared.json': {} });
    const link = join(folder.path, CONFIG);
    symlinkSync('shared.json', link);
    addConfigMasks(link, ['.a']);
    expect([lstatSync(link).isSymbolicLink(), JSON.parse(folder.read('shared.json'))]).toEqual([
      true,
      { mask: ['.a'] },
    ]);
  });
});
