import { expect, test } from 'vitest';
import { chosenName } from '../../src/check/kinds/all.ts';
import { generatedName, portableSegment, testFolder } from '../../src/check/names.ts';

test('a generated name follows the test file and title, and these paths never change', () => {
  expect(generatedName(testFolder('test/shop.test.ts'), 'cart shows the total', 1)).toBe(
    'test/shop.test.ts/cart shows the total',
  );
  expect(generatedName(testFolder('shop.test.ts', 'mobile'), 'GET /cart?', 2)).toBe(
    'shop.test.ts/@mobile/GET _cart_~33137a41.2',
  );
});

test('names are safe on Windows, short, and distinct where the titles are', () => {
  const titles = [
    'a/b',
    'a:b',
    'a_b',
    'CON',
    'nul.txt',
    'end.',
    '..',
    '',
    'tab\there',
    `${'é'.repeat(300)}1`,
    `${'é'.repeat(300)}2`,
  ];
  const names = titles.map(portableSegment);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(titles.length);
  for (const name of names) {
    expect(name).not.toMatch(/[<>:"/\\|?*\t]|^\.|[. ]$|^(con|nul)(\.|$)|^$/i);
    expect(Buffer.byteLength(name)).toBeLessThanOrEqual(100);
  }
});

test.for(['../x', 'a/../../x', '/etc/x', 'C:\\x', 'a//b', '', 5])('the name %j is refused', (name) => {
  expect(() => chosenName(name)).toThrow('is not a valid golden name');
});

test('a chosen name may carry its extension', () => {
  expect(chosenName('shop\\catalog.html')).toBe('shop/catalog');
});
