import { afterEach, describe, expect, test, vi } from 'vitest';
import { differenceOf, plainOutcome } from '../../src/check/outcome.ts';
import { annotations } from '../../src/format/annotations.ts';
import { coveredBy, groupsOf } from '../../src/format/groups.ts';
import { htmlReport } from '../../src/format/html/html-report.ts';
import { markdownReport } from '../../src/format/markdown.ts';
import { emptyReport } from '../../src/format/report.ts';
import { terminalReport } from '../../src/format/terminal.ts';
import { currentScreen } from '../../src/api/screen.ts';
import { HOSTILE, pageName, pageSaying, sitePage } from '../support/review-project.ts';
import { explained } from '../support/prepared.ts';

const failed = (name, before, after) => ({
  ...plainOutcome({ kind: 'html', name, golden: `golden/${name}.html` }, 'failed'),
  ...differenceOf(explained(before, after)),
  test: { file: 'a.test.js', name },
});
const edited = (...pages) =>
  pages.map((page, index) => failed(`p${index}`, page.replaceAll('@', 'old'), page.replaceAll('@', 'new')));
const summaries = (outcomes) =>
  groupsOf(outcomes).map(({ place, effect, outcomes: pages }) => `${place} ${effect} ×${pages.length}`);
const reportOf = (outcomes) => ({ ...emptyReport(), outcomes });
const shop = Array.from({ length: 5 }, (_, index) =>
  failed(pageName(index), sitePage(index, false), sitePage(index, true)),
);
const WIDE = { width: 200, colour: false };
const wholeOf = (outcome) => outcome;

describe('groups', () => {
  test.each([
    [
      'a position that holds for all',
      ['<ul id=m><li>a<li>@</ul>', '<ul id=m><li>b<li>@</ul>'],
      '#m > li:nth-of-type(2) "old" → "new" ×2',
    ],
    [
      'no position that holds for one',
      ['<ul id=m><li>a<li>@</ul>', '<ul id=m><li>@<li>b</ul>'],
      '#m > li "old" → "new" ×2',
    ],
    ['no number that holds for one', ['<p id=row-7>@</p>', '<p id=row-12>@</p>'], '#row-* "old" → "new" ×2'],
    [
      'no context that holds for one',
      ['<h2>A</h2><p class=x>@</p>', '<h2>B</h2><p class=x>@</p>'],
      'p.x "old" → "new" ×2',
    ],
    [
      'the changed words of different texts',
      ['<title>A | @</title>a', '<title>B | @</title>b'],
      'title "…old…" → "…new…" ×2',
    ],
    ['repeats on one page', ['<p class=x>@</p><p class=x>@</p>'], 'p.x "old" → "new" (2 times) ×1'],
  ])('a group shows %s', (_, pages, expected) => expect(summaries(edited(...pages))).toEqual([expected]));

  test('ids and order do not depend on the order or number of outcomes', () => {
    expect(groupsOf(shop.toReversed())).toEqual(groupsOf(shop));
    expect(groupsOf(shop.slice(4))[0].id).toBe(groupsOf(shop)[1].id);
  });

  test('a banner on every page does not cover the renumbered fields on one', () => {
    const form = (start) =>
      `<form><input name="to-${start}" type="text"><input name="cc-${start}" type="email"></form>`;
    const banner = '<p class="banner">Sale</p>';
    const outcomes = [failed('a', form(1), banner + form(1)), failed('b', form(1), banner + form(2))];
    expect(outcomes[1].changes.some(({ knockOn }) => knockOn)).toBe(false);
    const groups = groupsOf(outcomes);
    expect(coveredBy(groups, new Set([groups.at(-1).id]))).toEqual([outcomes[0]]);
  });

  test('an added element with other markup is a cause of its own, and one that names its page is not', () => {
    const links = ['href="/help?from=a"', 'href="/help/b"', 'href="/help"', 'href="/undefined"', 'href="/help" hidden'];
    const outcomes = links.map((link, index) => failed(`p${index}`, '<nav></nav>', `<nav><a ${link}>Help</a></nav>`));
    expect(summaries(outcomes)).toEqual([
      'nav > a added "Help" with href "undefined" ×1',
      'nav > a added "Help" (with other markup) ×1',
      'nav > a added "Help" (href varies) ×3',
    ]);
  });

  test('words that also moved past an element are a cause of their own', () => {
    const plain = edited('<p>@ admin ok</p>', '<p>@ admin <b>not</b> ok</p>');
    const moved = failed('moved', '<p>old admin <b>not</b> ok</p>', '<p>new admin ok <b>not</b></p>');
    const groups = groupsOf([...plain, moved]);
    expect(coveredBy(groups, new Set([groups.at(-1).id]))).toEqual(plain);
  });

  test('changes cut from a long list keep their golden out of a group', () => {
    const list = (word) => Array.from({ length: 310 }, (_, index) => `<p>${word}${index}x</p>`).join('');
    const groups = groupsOf([failed('long', list('old'), list('new'))]);
    expect(groups.at(-1).place).toBe('11 further changes');
    expect(coveredBy(groups, new Set(groups.slice(0, -1).map(({ id }) => id)))).toEqual([]);
  });
});

describe('the terminal', () => {
  afterEach(() => vi.unstubAllEnvs());

  test.each([20, 40, 80])('loses nothing at %i columns', (width) => {
    const text = terminalReport(reportOf(shop), { width, colour: false });
    expect(text.split('\n').filter((line) => line.length > width)).toEqual([]);
    expect(text.replace(/\s/g, '')).toBe(terminalReport(reportOf(shop), WIDE).replace(/\s/g, ''));
  });

  test('is one line when all is well, however narrow', () => {
    const report = { ...reportOf([plainOutcome({ kind: 'html', name: 'a', golden: 'a' }, 'written')]), passed: 1200 };
    expect(terminalReport(report, { width: 20, colour: false })).toBe('render-loop: 1 written, 1,200 passed');
  });

  test('has colour on a terminal, unless NO_COLOR is set', () => {
    const printed = (NO_COLOR) => {
      for (const [name, value] of Object.entries({ NO_COLOR, FORCE_COLOR: undefined, TERM: 'xterm' }))
        vi.stubEnv(name, value);
      return terminalReport(reportOf(shop), currentScreen({ isTTY: true, columns: 120 }));
    };
    expect(printed('')).toContain('\u001b[');
    expect(printed('1')).not.toContain('\u001b[');
  });
});

describe('1,000 different changes and a common one', () => {
  const many = reportOf([
    ...shop,
    ...Array.from({ length: 1000 }, (_, index) =>
      failed(`n${index}`, `<p>旧${index}</p>`, `<p>${'新'.repeat(50)} ${index + 1}</p>`),
    ),
  ]);

  test('the terminal stays short and keeps the common one', () => {
    const text = terminalReport(many, WIDE);
    expect(text.split('\n').length).toBeLessThan(40);
    expect(text).toMatch(/… and 972 more lines[^]*#site-name/);
  });

  test('Markdown fits a comment, keeps the common one, and says what was cut', () => {
    const text = markdownReport({
      wholeOf,
      report: { ...many, removed: Array.from({ length: 5000 }, (_, index) => `gone/${index}`) },
    });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_536);
    expect(text.match(/more \w+ cut to fit/g)).toEqual([
      'more groups cut to fit',
      'more lines cut to fit',
      'more diffs cut to fit',
    ]);
    expect(text).toContain('| `#site-name` |');
  });

  test('annotations stop at what GitHub shows', () => expect(annotations(many, String)).toHaveLength(10));
});

describe('hostile page text', () => {
  // The build supplies these.
  Object.assign(globalThis, { REPORT_SCRIPT: '', REPORT_STYLE: '' });
  const report = reportOf([failed(`::a,b\n${HOSTILE}`, pageSaying('Hi'), pageSaying(HOSTILE))]);
  const formats = {
    terminal: terminalReport(report, WIDE),
    narrow: terminalReport(report, { width: 12, colour: false }),
    markdown: markdownReport({ report, wholeOf }),
    html: htmlReport({ report, time: 0, removed: [], wholeOf, contentsOf: () => ({}) }),
  };

  test.each(Object.keys(formats))('has no control character or workflow command in %s', (format) => {
    expect(formats[format]).not.toMatch(/[^\P{Cc}\n\t]|\u202e|^\s*::|##\[/mu);
  });

  test('cannot leave its code span or fence in Markdown', () => {
    const outside = formats.markdown
      .replace(/^(`{4})diff\n[^]*?^\1$/m, '')
      .replace(/<code>[^<`|@[]*<\/code>|`[^`<|\n]*`/g, '');
    expect(outside).not.toMatch(/hacked|octocat|leak|`/);
  });

  test('stays inside one annotation', () => {
    expect(annotations(report, String)).toEqual([
      expect.stringMatching(/^::error file=a\.test\.js,title=[^:,\p{Cc}]+%250A::[^\p{Cc}]+$/u),
    ]);
  });
});
