// The HTML checks beside diffable-html, jsdom and jsdiff.
import assert from 'node:assert';
import { createPatch } from 'diff';
import diffableHtml from 'diffable-html';
import { format, plugins } from 'pretty-format';
import { compare, normalize } from '../dist/esm/index.js';
import { SIZES, pageOf, withOneWordChanged } from './pages.mjs';

/** Through bytes, as from a file: a flat string that shares nothing with the next result. */
const stored = (text) => Buffer.from(text).toString();

function passing(label, page) {
  const text = stored(normalize(page));
  return { work: `Passing check, ${label}`, ours: () => assert(normalize(page) === text) };
}

export function* htmlRows(folder) {
  for (const [label, size] of Object.entries(SIZES)) {
    const page = stored(pageOf(size, folder));
    const edited = stored(withOneWordChanged(page));
    const [golden, theirText] = [
      stored(`<!-- render-loop golden v1 -->\n${normalize(page)}`),
      stored(diffableHtml(page)),
    ];
    yield {
      ...passing(label, page),
      beside: 'diffable-html',
      limit: 1,
      theirs: () => assert(diffableHtml(page) === theirText),
    };
    yield {
      work: `Failing check, ${label}`,
      beside: 'diffable-html twice + jsdiff',
      limit: 1,
      ours: () => assert(compare(golden, edited).changes.length === 1),
      theirs: () => createPatch('page', diffableHtml(page), diffableHtml(edited)),
    };
  }
}

export async function* jsdomRows(folder) {
  const { JSDOM } = await import('jsdom');
  for (const [label, size] of Object.entries(SIZES)) {
    const page = stored(pageOf(size, folder));
    const theirs = () => {
      const { window } = new JSDOM(page);
      format(window.document.documentElement, { plugins: [plugins.DOMElement, plugins.DOMCollection] });
      window.close();
    };
    yield { ...passing(label, page), beside: 'jsdom + pretty-format', limit: 0.1, theirs };
  }
}
