import { applyPatch } from 'diff';
import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { unifiedDiff } from '../../src/diff/match/unified-diff.ts';
import { checkScope, compare, normalize } from '../../src/index.ts';
import { parseMasks } from '../../src/page/masks/masks.ts';
import { select } from '../../src/page/tree/select.ts';
import { parseServed } from '../../src/page/parse/parse-served.ts';
import { EDGE, SEEDED, markedPage, page, soup } from '../support/pages.ts';
import { goldenOf, prepared } from '../support/prepared.ts';

const holds = (arbitraries, check) => fc.assert(fc.property(...arbitraries, check), SEEDED);
const { DOMParser } = new JSDOM().window;
const parse = (markup) => new DOMParser().parseFromString(markup, 'text/html');
const markupOf = (document) => {
  const copy = document.cloneNode(true);
  // A parser drops the first newline of these, and jsdom does not put it back.
  for (const element of copy.querySelectorAll('pre, textarea')) element.prepend('\n');
  return `<!doctype html>${copy.documentElement.outerHTML}`;
};

/** Makes one visible edit to one element, and answers that element. */
function editOne(document, pick, kind) {
  const candidates = [...document.body.querySelectorAll('h1, h2, p, li, td, b, em, span, pre, label, div, section')];
  const element = candidates[pick % candidates.length];
  if (kind === 'text') element.append('EDITED');
  if (kind === 'attribute') element.setAttribute('data-state', 'EDITED');
  if (kind !== 'added') return element;
  const added = Object.assign(document.createElement('mark'), { textContent: 'EDITED' });
  return element.appendChild(added);
}
const edit = [fc.nat(), fc.constantFrom('text', 'attribute', 'added')];

test('normalizing canonical text changes nothing', () => {
  holds([page], (markup) => {
    expect(normalize(normalize(markup))).toBe(normalize(markup));
  });
});

test('a golden reads back as the page it was made from, whatever the tag soup and the masks', () => {
  const rules = fc.constantFrom(
    {},
    { mask: ['li:first-child', 'b::text', 'p::time', 'div::attr(title)'] },
    { keep: ['script', '::comment'] },
    { root: 'h1, b, td, path' },
  );
  holds([fc.oneof(page, soup), rules], (markup, given) => {
    const [content, { view }] = [goldenOf(markup, given), prepared(markup, given)];
    expect(normalize(content, given)).toBe(view.text);
    expect(normalize(content.replaceAll('\n', '\r\n'), given)).toBe(view.text);
  });
});

test('re-indenting blocks changes nothing', () => {
  holds([markedPage, fc.constantFrom('\n', '\r\n\t\t', '   ')], (marked, indent) => {
    // A hidden block ends no line, so a space beside it may show.
    const markup = marked.replace(/(<(?:p|h2|pre|div|section|ul|li|table|tr|td)\b[^>]*) hidden/g, '$1');
    expect(normalize(markup.replaceAll(EDGE, indent))).toBe(normalize(markup.replaceAll(EDGE, '')));
  });
});

test('the quick tokenizer builds what parse5 builds alone', () => {
  const pieces = [
    '<',
    '</',
    '>',
    '/>',
    '<a',
    '<DIV',
    '</div',
    '<svg',
    '<path',
    ' b',
    '=',
    '"',
    "'",
    ' ',
    '\n',
    '&amp',
    '&#10;',
    '&notit;',
    '<!--',
    '-->',
    '<script>',
    '</script>',
    '<style>',
    '</style>',
    '<title>',
    '<pre>',
    '<table>',
    '<p>',
    '</p>',
    '<li>',
    '</li>',
    '<b>',
    '</b>',
    '<a>',
    '</a>',
    '<nobr>',
    '</nobr>',
    '<td>',
    '<x-a>',
    '</x-a>',
    '<span>',
    '</span>',
    '😀',
    'viewbox',
  ];
  const garbled = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));
  const shape = (markup) =>
    JSON.stringify(parseServed(markup, 100).document, (key, value) =>
      /^(parent|origin|traits)$/.test(key) ? undefined : value,
    );
  // A carriage return anywhere turns the quick tokenizer off, and ahead of all content it leaves no trace.
  fc.assert(
    fc.property(fc.oneof(garbled, soup, page), (markup) => {
      expect(shape(markup)).toBe(shape(`\r${markup}`));
    }),
    { ...SEEDED, numRuns: SEEDED.numRuns * 10 },
  );
});

test('a page reads the same whatever was read before it', () => {
  const tags = [
    '<svg viewbox="0 0 1 1">',
    '<svg viewBox="0 0 1 1">',
    '<math viewbox="0 0 1 1">',
    '</svg>',
    '<title class="b a">',
    '</title>',
    '<a xlink:href="#a" VIEWBOX="1">',
    '<body class="a">',
    '<body lang="en">',
    '<input type="hidden" name="csrf_token" value="6749795bc0f572c8f943f60d9f74bc3e">',
    '<a href="/out/6749795bc0f572c8f943f60d9f74bc3e">',
    '<p id=":r1:">',
    '<p id=":r2:" class="b a">',
    '<label for=":r2:">',
    '<div id="djDebug">',
    'tea ',
  ];
  const markup = fc.array(fc.constantFrom(...tags), { maxLength: 8, size: 'max' }).map((parts) => parts.join(''));
  const reading = fc.tuple(
    fc.constantFrom('<h1>Shop</h1>', '<!-- render-loop golden v2 -->\n<h1>Shop</h1>'),
    markup,
    fc.constantFrom({}, { builtInMasks: false }, { mask: ['p::attr(class)'] }),
  );
  const read = ([start, rest, rules]) => normalize(start + rest, rules);
  fc.assert(
    fc.property(reading, reading, (first, second) => {
      normalize('<hr>');
      const fresh = read(second);
      normalize('<hr>');
      read(first);
      expect(read(second)).toBe(fresh);
    }),
    { ...SEEDED, numRuns: SEEDED.numRuns * 10 },
  );
});

test('a selector matches what it matches in jsdom', () => {
  const step = fc.constantFrom(
    'div',
    'li',
    'b',
    '*',
    '.a',
    'span:first-child',
    'td:nth-child(2)',
    ':not(div span)',
    'li:nth-last-of-type(odd)',
  );
  const selector = fc
    .array(fc.tuple(step, fc.constantFrom(' ', ' > ', ' + ', ' ~ ')), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.flat().slice(0, -1).join(''));
  holds([page, selector], (markup, text) => {
    const theirs = [...parse(markup).querySelectorAll(text)].map(({ localName }) => localName);
    expect(select(parseServed(markup, 100).document, text).map(({ name }) => name)).toEqual(theirs);
  });
});

test('a jsdom document equals its markup', () => {
  holds([page], (markup) => {
    expect(normalize(parse(markup))).toBe(normalize(markup));
  });
});

test('any single edit is seen, and the selector of its change finds exactly that element', () => {
  holds([page, ...edit], (markup, pick, kind) => {
    const document = parse(markup);
    const edited = editOne(document, pick, kind);
    const { identical, changes } = compare(markup, markupOf(document));
    const named = changes.filter(({ after }) => after?.includes('EDITED'));
    expect(identical).toBe(false);
    expect(named.map((change) => change.kind)).toEqual([kind]);
    const found = document.querySelectorAll(named[0].selector);
    expect(found.length).toBe(1);
    expect(found[0] === edited).toBe(true);
  });
});

test('an edit outside a scope never satisfies it, and one inside always does', () => {
  holds([page, fc.nat(), ...edit], (markup, scopePick, pick, kind) => {
    const document = parse(markup);
    const elements = [...document.body.querySelectorAll('h1, h2, p, li, td, b, span, div')];
    const scope = elements[scopePick % elements.length];
    scope.setAttribute('data-scope', '');
    const before = markupOf(document);
    const inside = scope.contains(editOne(document, pick, kind));
    const { satisfied, changedInside } = checkScope(before, markupOf(document), ['[data-scope]']);
    if (inside) expect(changedInside).toBe(true);
    // Text added to an inline element can bring out a space beside it, which is a change outside.
    if (!inside || !/^(B|SPAN)$/.test(scope.tagName)) expect(satisfied).toBe(inside);
  });
});

/** Without tree matching, the one change names `html` and quotes lines of the diff. No real text stands there. */
const isLastResort = ({ selector, kind }) => selector === 'html' && kind === 'text';

test('different pages always give a real change, and a diff that turns one into the other', () => {
  holds([fc.oneof(page, soup), fc.oneof(page, soup)], (before, after) => {
    const { identical, changes, diff } = compare(before, after);
    expect(identical).toBe(normalize(before) === normalize(after));
    expect(changes.length === 0).toBe(identical);
    expect(changes.filter(isLastResort)).toEqual([]);
    if (!identical) expect(applyPatch(normalize(before), `${diff}\n`)).toBe(normalize(after));
  });
});

test('a diff too long to be the shortest is still right', () => {
  const lines = fc.array(fc.nat(600), { minLength: 500, maxLength: 700 }).map((numbers) => `${numbers.join('\n')}\n`);
  fc.assert(
    fc.property(lines, lines, (before, after) => applyPatch(before, `${unifiedDiff(before, after)}\n`) === after),
    { ...SEEDED, numRuns: 5 },
  );
});

const damaged = (pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 3 })), { maxLength: 8 })
    .map((parts) => parts.join(''));
const onlyOurErrors = (read) => {
  try {
    read();
  } catch (error) {
    if (error.name !== 'RenderLoopError') throw error;
  }
};

test('no mask crashes its reader or the engine', () => {
  const mask = damaged([
    'p',
    '.a',
    '::text',
    '::attr(',
    '::param(',
    ')',
    ':nth-child(',
    '2n',
    ':not(',
    ':has(',
    '>',
    ',',
    '[',
    ']',
    '\\',
    ' ',
    '::constructor',
    ':constructor',
    ':toString(1)',
    ':contains(',
  ]);
  fc.assert(
    fc.property(mask, (text) =>
      onlyOurErrors(() => parseMasks([text]) && normalize('<h1>Shop</h1><p class="a">x</p>', { mask: [text] })),
    ),
    { ...SEEDED, numRuns: SEEDED.numRuns * 20 },
  );
});

test('no damage to a golden crashes its reader', () => {
  const content = goldenOf(
    '<!doctype html><title>Shop</title><pre>\na</pre><svg><path/></svg><p id="a">x &amp; y</p>',
    { mask: ['.a'], root: 'html' },
  );
  const splice = damaged([
    '<',
    '>',
    '</',
    '<!--',
    '-->',
    '"',
    '{',
    '}',
    '[',
    'null',
    '<script>',
    '<![CDATA[',
    '<?',
    '&#',
    '</html>',
    '<body>',
    '<!doctype',
  ]);
  fc.assert(
    fc.property(fc.nat(content.length), fc.nat(20), splice, (at, cut, text) =>
      onlyOurErrors(() => compare(content.slice(0, at) + text + content.slice(at + cut), '<p>x</p>')),
    ),
    { ...SEEDED, numRuns: SEEDED.numRuns * 10 },
  );
});
