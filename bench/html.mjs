// The HTML checks beside diffable-html, jsdom and jsdiff.
import assert from 'node:assert';
import { createPatch } from 'diff';
import diffableHtml from 'diffable-html';
import { format, plugins } from 'pretty-format';
import { compare, normalize } from '../dist/esm/index.js';
import { SIZES, pageOf, withOneWordChanged } from './pages.mjs';

/** Through bytes, as from a file: a flat string that shares nothing with the next result. */
const stored = (text) => Buffer.from(text).toString();

/** As in a suite, the pages differ. */
const PAGES_IN_TURN = 3;

export function pagesOf(size, folder, length = PAGES_IN_TURN) {
  return Array.from({ length }, (_, number) => {
    const page = stored(pageOf(size, folder, number));
    const text = stored(normalize(page));
    const golden = stored(`<!-- render-loop golden v2 -->\n${text}`);
    return { page, text, golden, edited: stored(withOneWordChanged(page)), theirText: stored(diffableHtml(page)) };
  });
}

function row(work, beside, limit, pages, ours, theirs) {
  return {
    work,
    beside,
    limit,
    per: pages.length,
    ours: () => pages.forEach(ours),
    theirs: () => pages.forEach(theirs),
  };
}

export const passes = ({ page, text }) => assert(normalize(page) === text);
export const fails = ({ golden, edited }) => assert(compare(golden, edited).changes.length === 1);
const theyPass = ({ page, theirText }) => assert(diffableHtml(page) === theirText);
export const theyFail = ({ page, edited }) => createPatch('page', diffableHtml(page), diffableHtml(edited));

export function* htmlRows(folder) {
  for (const [label, size] of Object.entries(SIZES)) {
    const pages = pagesOf(size, folder);
    const limit = size >= SIZES['500 KB'] ? 0.8 : 1;
    yield row(`Passing check, ${label}`, 'diffable-html', limit, pages, passes, theyPass);
    yield row(`Failing check, ${label}`, 'diffable-html twice + jsdiff', limit, pages, fails, theyFail);
  }
}

export async function* jsdomRows(folder) {
  const { JSDOM } = await import('jsdom');
  const theirs = ({ page }) => {
    const { window } = new JSDOM(page);
    format(window.document.documentElement, { plugins: [plugins.DOMElement, plugins.DOMCollection] });
    window.close();
  };
  for (const [label, size] of Object.entries(SIZES)) {
    const pages = pagesOf(size, folder, 1);
    yield row(`Passing check, ${label}`, 'jsdom + pretty-format', 0.1, pages, passes, theirs);
  }
}
