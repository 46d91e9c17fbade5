import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { goldenName } from '../../src/check/names.ts';
import { caseIds, readableId } from '../../src/suite/crawl/case-ids.ts';
import { readReferences } from '../../src/suite/walk/references.ts';
import { readSitemap } from '../../src/suite/walk/sitemap.ts';
import { SEEDED, soup } from '../support/pages.ts';

const holds = (arbitraries, check) => fc.assert(fc.property(...arbitraries, check), SEEDED);
const urls = fc.array(fc.webUrl({ withQueryParameters: true }), { maxLength: 6 });
const SPELLINGS = [
  (url) => url.replaceAll('&', '&amp;').replaceAll("'", '&apos;'),
  (url) => `\r\n  <![CDATA[${url}]]>\r\n`,
];
const PACKINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => gzipSync(text),
];

function sitemapOf(pages, spell, prefix) {
  const extras = '<!-- <loc>https://no.example/</loc> --><image:loc>https://no.example/a.png</image:loc>';
  const entries = pages.map(
    (url) => `<${prefix}url><${prefix}loc>${spell(url)}</${prefix}loc>${extras}</${prefix}url>`,
  );
  return `<?xml version="1.0"?>\n<${prefix}urlset xmlns="x">${entries.join('\n')}</${prefix}urlset>`;
}

test('a sitemap gives its URLs and no others, however it is written and packed', () => {
  const forms = [fc.constantFrom(...SPELLINGS), fc.constantFrom('', 'sm:'), fc.constantFrom(...PACKINGS)];
  holds([urls, ...forms], (pages, spell, prefix, pack) => {
    expect(readSitemap(pack(sitemapOf(pages, spell, prefix)))).toEqual({ pages, sitemaps: [] });
  });
});

test('a sitemap that is cut or has junk in it gives nothing but URLs', () => {
  const pieces = fc.constantFrom('<loc>', '</', '<!--', '<![CDATA[', '<sitemapindex>', '&#x110000;', '\0', '<loc/>');
  const junk = fc.oneof(
    fc.uint8Array(),
    pieces.map((text) => Buffer.from(text)),
  );
  holds([urls, fc.constantFrom(...PACKINGS), fc.nat(), junk, fc.boolean()], (pages, pack, place, bytes, isCut) => {
    const whole = pack(sitemapOf(pages, SPELLINGS[0], ''));
    const at = place % whole.length;
    const read = readSitemap(Buffer.concat([whole.subarray(0, at), bytes, whole.subarray(isCut ? whole.length : at)]));
    for (const url of [...(read?.pages ?? []), ...(read?.sitemaps ?? [])])
      expect(url).toMatch(/^(?:https?:\/)?\/\S*$/i);
  });
});

test('a sitemap that unpacks beyond the limit of the protocol is none', () => {
  expect(readSitemap(gzipSync(Buffer.alloc(51 * 1024 * 1024, '<urlset>'), { level: 1 }))).toBeUndefined();
});

test('a link is found before any tag soup', () => {
  holds([soup], (markup) => {
    expect(readReferences(`<A HREF=/a?b&amp;c>${markup}`).links[0].url).toBe('/a?b&c');
  });
});

test('a page loads the same assets, whether or not its links are wanted', () => {
  const tags = fc.constantFrom(
    '<img src="a.png">',
    '<IMG SRC=b.png>',
    '<link rel="stylesheet" href="c.css">',
    '<base href="/d/">',
    '<h1>',
    '<p style="background: url(e.png)">',
    '<p title="<img src=f.png>">',
    '<p title="',
    '<image href="g.png"/>',
    '<script>',
    '</script>',
    '<textarea>',
    '</textarea>',
    '<!--',
    '-->',
    '</h1>',
    '<b class="x">',
    '</b>',
    'Text',
  );
  holds([fc.array(fc.oneof({ arbitrary: tags, weight: 9 }, soup), { minLength: 10, maxLength: 40 })], (pieces) => {
    const markup = pieces.join('');
    expect(readReferences(markup, { withLinks: false })).toEqual({ ...readReferences(markup), links: [] });
  });
});

test('ids are valid names, differ from each other, and stay when pages are added', () => {
  const segment = fc.oneof(fc.constantFrom('a', 'A', 'a.html', 'con', '..', 'é', '%', 'x'.repeat(70)), fc.string());
  const paths = fc.uniqueArray(fc.array(segment, { maxLength: 3 }).map((names) => `/${names.join('/')}`));
  holds([paths], (all) => {
    const ids = caseIds(all, ['Home']);
    expect(ids.map((id) => goldenName(id))).toEqual(ids);
    expect(new Set(['home', ...ids.map((id) => id.toLowerCase())]).size).toBe(all.length + 1);
    expect(caseIds(all.slice(0, -1), ['Home'])).toEqual(ids.slice(0, -1));
  });
});

test.each([
  ['/shop/lamp.php?tab=faq', 'shop-lamp-tab-faq'],
  ['/docs/index.html', 'docs'],
  ['/edit?id=3&next=%2Flist', 'edit-id-3'],
  ['/view?url=http%3A%2F%2Flocalhost%3A8000%2Fabout', 'view-url-about'],
])('%s is %s', (path, id) => expect(readableId(path)).toBe(id));
