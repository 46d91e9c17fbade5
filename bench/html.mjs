// The HTML checks beside diffable-html, jsdom and jsdiff.
import assert from 'node:assert';
import { createPatch } from 'diff';
import diffableHtml from 'diffable-html';
import { JSDOM } from 'jsdom';
import { format, plugins } from 'pretty-format';
import { compare, normalize } from '../dist/esm/index.js';
import { SIZES, pageOf, withOneWordChanged } from './pages.mjs';

function prettyDom(page) {
  const { window } = new JSDOM(page);
  const text = format(window.document.documentElement, { plugins: [plugins.DOMElement, plugins.DOMCollection] });
  window.close();
  return text;
}

export function* htmlRows(folder) {
  for (const [label, size] of Object.entries(SIZES)) {
    const page = pageOf(size, folder);
    const edited = withOneWordChanged(page);
    // Through bytes, as from a file: a flat string that shares nothing with the next result.
    const [text, theirText] = [normalize(page), diffableHtml(page)].map((made) => Buffer.from(made).toString());
    const golden = Buffer.from(`<!-- render-loop golden v1 -->\n${text}`).toString();
    const ours = () => assert(normalize(page) === text);
    const work = `Passing check, ${label}`;
    yield { work, beside: 'diffable-html', limit: 1, ours, theirs: () => assert(diffableHtml(page) === theirText) };
    yield { work, beside: 'jsdom + pretty-format', limit: 0.1, ours, theirs: () => prettyDom(page) };
    yield {
      work: `Failing check, ${label}`,
      beside: 'diffable-html twice + jsdiff',
      limit: 1,
      ours: () => assert(compare(golden, edited).changes.length === 1),
      theirs: () => createPatch('page', diffableHtml(page), diffableHtml(edited)),
    };
  }
}
