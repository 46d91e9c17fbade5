import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { checkGolden } from '../../src/check/check-golden.ts';
import { HTML } from '../../src/check/kinds/html.ts';
import { SCREENSHOT } from '../../src/check/kinds/screenshot.ts';
import { finishRun } from '../../src/operations/finish-run.ts';
import { goldenStore } from '../../src/store/goldens/golden-store.ts';
import { contextOf } from './context.ts';
import { REPOSITORY } from './folder.ts';
import { prepared } from './prepared.ts';

export const image = (name) => readFileSync(join(REPOSITORY, 'fixtures/images', name));

/** Page `index` of a site of 200. Editing it renames the site on all of them, and changes one price on the first. */
export function sitePage(index, edited) {
  const name = edited ? 'Shop administration' : 'Django administration';
  const price = edited ? '995.00' : '1295.00';
  const row = (product, cost) => `<tr><th>${product}</th><td class="price">${cost}</td></tr>`;
  const catalog = `<table><tr><th>Product</th><th>Price</th></tr>${row('Desk Lamp', '40.00')}${row('Aeron Chair', price)}</table>`;
  const body = index === 0 ? catalog : `<p>Order ${index}</p>`.repeat(1 + (index % 3));
  return `<!doctype html><title>Page ${index}</title><header><div id="site-name">${name}</div></header><main>${body}</main>`;
}

export const pageName = (index) => (index === 0 ? 'shop/catalog' : `orders/${index}`);

export const site = (edited, size = 200) =>
  Object.fromEntries(Array.from({ length: size }, (_, index) => [pageName(index), sitePage(index, edited)]));

/** Checks pages and images in this process, and leaves what a run with the reporter would. */
export async function check(folder, pages, { update = 'new', rules = {} } = {}) {
  const context = contextOf(folder);
  const store = goldenStore(context.files, { root: folder.path, goldenDir: join(folder.path, 'golden') });
  const outcomes = [];
  for (const [name, page] of Array.isArray(pages) ? pages : Object.entries(pages)) {
    const target = { store, name, update };
    outcomes.push(
      typeof page === 'string'
        ? await checkGolden(HTML, prepared(page, rules), target)
        : await checkGolden(SCREENSHOT, { bytes: page, options: {} }, target),
    );
  }
  finishRun(context, { root: folder.path, outcomes, setAside: [], complete: [] });
  return outcomes;
}

export async function commitAll(folder, cwd = '.') {
  const identity = '-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false';
  const { code, output } = await folder.run(
    'sh',
    ['-c', `git init -q && git add -A && git ${identity} commit -qm state`],
    { cwd },
  );
  if (code !== 0) throw new Error(output);
}

/** What our reporter printed: from its totals to its advice, or to the end of its last list, without the short diffs. */
export function ourLines(output) {
  const text = stripVTControlCharacters(output).replace(/\n {4}[-+ ] .*(?:\n {6}.*)*/g, '');
  const found = /^render-loop: .*(?:\n\n(?:(?:Accepted by|Obsolete|Next: ).*|  \S.*)(?:\n  \S.*)*)*/m.exec(text);
  if (!found) throw new Error(`The reporter printed nothing:\n${text}`);
  return found[0].split('\n');
}

export const HOSTILE =
  '</code></template></script><script>window.hacked=1</script><img src=/leak onerror="window.hacked=1"> ``` | @octocat ' +
  '[x](/leak) \u001b[2J\u009b\u202e ##[error]x %0A';

/** A page with `text` in a paragraph, an attribute, and at the start of lines of a `pre`. */
export function pageSaying(text) {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
  return `<h2>${escaped}</h2><p class="note" title="${escaped}">${escaped}</p><pre>\n::error::same\n${escaped}\n::stop-commands::x\n</pre>`;
}
