/** What reports ask of an HTML golden. */
import { clip } from '../../base/safe-text.js';
import { type PageView, changedPageView, lonePageView } from '../../diff/draw/page-view.js';
import { splitGolden } from '../../page/parse/golden-header.js';
import { parsePage } from '../../page/parse/parse.js';
import { prepare } from '../../page/prepare.js';
import { goldenText, goldenViews, readGolden } from '../../page/read-golden.js';
import { type Limits, type Rules, mergeRules } from '../../page/tree/rules.js';
import { visibleText } from '../../page/tree/text.js';
import { type Element, attributeOf, findAll, walk } from '../../page/tree/tree.js';
import { type View, viewOfParsed } from '../../page/view/view.js';
import type { Contents, OwnContent, ViewOptions } from '../golden-kind.js';

const MAX_GIST = 100;
/** The title and the first words of a page lie within this many characters. */
const GIST_SOURCE = 4000;
const LAYOUT = /^(?:header|nav|footer|aside|head)$/;
const TELLING_ATTRIBUTES = ['alt', 'src', 'name', 'value', 'placeholder', 'action'];
/** What a mask leaves in the place of a value. */
const PLACEHOLDER = /^\[[a-z]+\]$/;

function storedView(bytes: Buffer, rules: Rules): View {
  return viewOfParsed(parsePage(goldenText(bytes), rules.limits), rules);
}

/** The golden under the rules of the check that received `after`. Undefined for a damaged golden. */
function checkedViews(before: Buffer, after: Buffer, limits?: Limits): [View, View] | undefined {
  const body = goldenText(after);
  const received = prepare(
    { source: 'value', body },
    mergeRules(splitGolden(body)?.rules, { limits, allowBlank: true }),
  );
  const stored = readGolden(before, received, 'the golden');
  return stored.state === 'read' ? stored.views : undefined;
}

export function htmlPageView({ before, after }: Contents, { limits, asStored }: ViewOptions): PageView | undefined {
  if (!after) return before && lonePageView('before', storedView(before, { limits }));
  const views = before && (asStored ? goldenViews(before, after, limits) : checkedViews(before, after, limits));
  return views ? changedPageView(...views) : lonePageView('after', storedView(after, { limits }));
}

/** Only the start is parsed, since a first run may have thousands of new pages. */
export function htmlGist(bytes: Buffer): string {
  const text = goldenText(bytes);
  const { document } = parsePage(text.slice(0, text.lastIndexOf('>', GIST_SOURCE) + 1 || GIST_SOURCE));
  const heads = ['title', 'h1'].flatMap((tag) => findAll(document, ({ name }) => name === tag).slice(0, 1));
  const body = findAll(document, ({ name }) => name === 'body')[0] ?? document;
  const shown = heads.at(-1)?.name === 'h1' ? heads : [...heads, body];
  return clip(
    [...new Set(shown.map((element) => visibleText(element, MAX_GIST)))].filter(Boolean).join(' · '),
    MAX_GIST,
  );
}

function piecesIn(root: Element, skips: (element: Element) => boolean): string[] {
  const pieces: string[] = [];
  walk(root, (node) => {
    if (node.kind === 'text') pieces.push(node.value.trim());
    if (node.kind !== 'element') return undefined;
    if (skips(node)) return 'skip';
    for (const name of TELLING_ATTRIBUTES) pieces.push(attributeOf(node, name) ?? '');
    return undefined;
  });
  return pieces.filter((piece) => piece !== '' && !PLACEHOLDER.test(piece));
}

/** A landmark, or an item of a menu. */
function isLayout({ name, parent }: Element): boolean {
  return LAYOUT.test(name) || (name === 'a' && parent?.name === 'li');
}

export function htmlOwnContent(bytes: Buffer, rules: Rules): OwnContent {
  const { document } = storedView(bytes, rules);
  const [main] = findAll(document, (element) => element.name === 'main' || attributeOf(element, 'role') === 'main');
  const pieces = main ? piecesIn(main, ({ name }) => name === 'nav') : piecesIn(document, isLayout);
  const headings = findAll(document, ({ name, namespace }) => namespace === 'html' && /^(?:title|h1)$/.test(name));
  return {
    headings: headings.map((heading) => visibleText(heading)),
    pieces: pieces.length > 0 ? pieces : piecesIn(document, () => false),
  };
}
