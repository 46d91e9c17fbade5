/** The one way from a captured page to something that can be compared. Every guard against a false pass is here. */
import { RenderLoopError } from '../base/errors.js';
import { isAppShell } from './app-shell.js';
import { v1Views } from './legacy/old-goldens.js';
import { XML_TYPE, isXmlType } from './parse/content-type.js';
import { DOM_MARK } from './parse/dom-mark.js';
import { goldenHeader, splitGolden } from './parse/golden-header.js';
import { parsePage } from './parse/parse.js';
import { checkHeapTogether } from './tree/memory.js';
import { type Limits, type Rules, mergeRules } from './tree/rules.js';
import { type Element, childElements, findAll, walk } from './tree/tree.js';
import { type CapturedPage, type DecodedPage, decodePage } from './view/captured-page.js';
import { type View, viewOfParsed } from './view/view.js';

/** A page that has passed the guards, ready to be compared or recorded. */
export interface PreparedPage {
  captured: CapturedPage;
  decoded: DecodedPage;
  rules: Rules;
  view: View;
}

const URL_ALONE = /^\s*(?:https?:\/\/\S+|(?:localhost|127\.0\.0\.1):\d+\S*)\s*$/;
const STRINGIFIED_VALUE = /^\s*(undefined|null|\[object \w+\])\s*$/;

/** Text that stands where a page was meant. It never changes, so it would pass for ever. */
function refuseMistakenText({ source }: CapturedPage, { body }: DecodedPage): void {
  const value = STRINGIFIED_VALUE.exec(body)?.[1];
  if (value) {
    throw new RenderLoopError(
      'NOT_A_PAGE',
      `Expected a page and got the string "${value}". Look for a missing await or return.`,
    );
  }
  if (!URL_ALONE.test(body)) return;
  const next =
    source === 'value'
      ? 'To fetch it, give a matcher or freezePage a URL object: await expect(new URL(…))'
      : 'Check that the page itself is sent, and not its address.';
  throw new RenderLoopError('NOT_A_PAGE', `Expected a page and got a URL as a string. ${next}`);
}

function bodyOf(document: Element): Element | undefined {
  if (document.namespace === 'xml') return undefined;
  return childElements(document)
    .flatMap(childElements)
    .find(({ name }) => name === 'body');
}

function isFrame({ name, namespace }: Element): boolean {
  return namespace !== 'xml' && /^(?:html|head|body)$/.test(name);
}

/** No text and no element but the frame of a document is left, or the body was masked away. */
export function holdsNothing({ document, page }: View): boolean {
  if (bodyOf(page.document) && !bodyOf(document)) return true;
  let empty = true;
  walk(document, (node) => {
    empty = node.kind === 'element' ? isFrame(node) : node.kind === 'doctype';
    return empty ? undefined : 'stop';
  });
  return empty;
}

/** A whole document with nothing in its body is a white page, as a fatal error after the head leaves it. */
function hasEmptyBody({ view, decoded }: PreparedPage): boolean {
  const body = bodyOf(view.document);
  // A root that leaves the body out gets a new one, which has no origin.
  if (!body?.origin || body.children.length > 0) return false;
  if (view.page.document.children.some(({ kind }) => kind === 'doctype')) return true;
  // A fragment of head tags gets its frame from the parser, and has it spelled out in its golden.
  return !view.page.recorded && /<(?:html|body)[\s>]/i.test(decoded.body);
}

/** A root outside the body, or a script that is kept, says what is to be compared in place of the app. */
function looksAtApp({ view }: PreparedPage): boolean {
  const body = bodyOf(view.document);
  if (!body || findAll(body, ({ name }) => name === 'script').length > 0) return false;
  return body.origin !== null || body.children.length > 0;
}

/**
 * The error for an app shell, which no check can tell from a broken app. It is not thrown here, since an app that
 * stopped rendering is a difference: whatever stores a page or lets it pass throws it.
 */
export function appShellError(page: PreparedPage): RenderLoopError | undefined {
  const { captured, decoded, rules, view } = page;
  if (rules.allowBlank || view.page.recorded || view.page.syntax === 'xml' || captured.source === 'dom')
    return undefined;
  if (!isAppShell(view.page.document, decoded) || !looksAtApp(page)) return undefined;
  const problem = decoded.body.startsWith(DOM_MARK)
    ? 'The app has rendered nothing. If it takes longer, wait for one of its elements (--wait-for or "waitFor").'
    : 'The page is an app shell: a script draws its content, so a broken app would pass. Open it in a browser: ' +
      'with --browser, with "browser": true in a suite, or by giving the matcher a Playwright page.';
  return new RenderLoopError('EMPTY_PAGE', `${problem} To take it as it is, use --allow-blank or allowBlank.`);
}

export function refuseAppShell(page: PreparedPage): void {
  const error = appShellError(page);
  if (error) throw error;
}

function emptyPageError(page: PreparedPage): RenderLoopError | undefined {
  if (holdsNothing(page.view)) {
    return new RenderLoopError(
      'EMPTY_PAGE',
      'The page is empty: no element or text is left once scripts, styles, comments and masks are taken out. ' +
        'Check that it has rendered, and that no mask covers all of it.',
    );
  }
  if (page.rules.allowBlank || !hasEmptyBody(page)) return undefined;
  const drawn =
    appShellError(page) && page.captured.source !== 'browser' ? ' If a script draws it, use --browser.' : '';
  return new RenderLoopError(
    'EMPTY_PAGE',
    `The page is empty: its body holds nothing once scripts and masks are taken out. To check the head alone, set root: "head".${drawn}`,
  );
}

function read(captured: CapturedPage, decoded: DecodedPage, rules: Rules): PreparedPage {
  refuseMistakenText(captured, decoded);
  const parsed = parsePage(decoded.body, rules.limits, decoded.contentType);
  return { captured, decoded, rules, view: viewOfParsed(parsed, rules) };
}

function isXml({ body, contentType }: DecodedPage): boolean {
  return isXmlType(contentType) || splitGolden(body)?.syntax !== undefined;
}

/** A page with no content type, such as a string or a stored snapshot, is XML if the page that it meets is. */
function decodePair(before: CapturedPage, after: CapturedPage, limits?: Limits): [DecodedPage, DecodedPage] {
  const asXml = (page: CapturedPage): DecodedPage => decodePage({ ...page, contentType: XML_TYPE }, limits);
  const old = decodePage(before, limits);
  if (before.body === after.body && before.contentType === after.contentType) return [old, old];
  const now = !after.contentType && isXml(old) ? asXml(after) : decodePage(after, limits);
  return [!before.contentType && isXml(now) ? asXml(before) : old, now];
}

function readPair(before: CapturedPage, after: CapturedPage, rules: Rules): [PreparedPage, PreparedPage] {
  const [oldText, newText] = decodePair(before, after, rules.limits);
  if (newText !== oldText) checkHeapTogether(oldText.body, newText.body);
  const old = read(before, oldText, rules);
  return [old, newText === oldText ? { ...old, captured: after } : read(after, newText, rules)];
}

function againstV1Golden(golden: PreparedPage, page: PreparedPage): [golden: PreparedPage, page: PreparedPage] {
  const { views } = v1Views({ markup: golden.decoded.body, parsed: golden.view.page }, page, page.rules);
  return [
    { ...golden, view: views[0] },
    { ...page, view: views[1] },
  ];
}

/** Decodes, parses and masks a page. Throws for what is no page, and for a page that leaves nothing to examine. */
export function prepare(captured: CapturedPage, rules: Rules): PreparedPage {
  return prepareSample(captured, rules, []);
}

/** Prepares one more sample of a page, under the rules of the earlier ones. One that came before is not read again. */
export function prepareSample(captured: CapturedPage, rules: Rules, earlier: PreparedPage[]): PreparedPage {
  const decoded = decodePage(captured, rules.limits);
  const same = earlier.find(
    ({ decoded: { body, contentType } }) => body === decoded.body && contentType === decoded.contentType,
  );
  if (same) return same;
  if (earlier.length > 0) checkHeapTogether(decoded.body, ...new Set(earlier.map((page) => page.decoded.body)));
  const page = read(captured, decoded, rules);
  refuseEmpty([page]);
  return page;
}

export function prepareSamples(samples: CapturedPage[], rules: Rules): PreparedPage[] {
  const pages: PreparedPage[] = [];
  for (const sample of samples) pages.push(prepareSample(sample, rules, pages));
  return pages;
}

/** Throws if one of the pages leaves nothing to examine. */
export function refuseEmpty(pages: PreparedPage[]): void {
  const error = pages.map(emptyPageError).find(Boolean);
  if (error) throw error;
}

/**
 * Prepares two pages under the same rules, whatever a golden among them was recorded with. One empty page is a
 * difference, and two are an error. A verdict other than "equal or not" must also call `refuseEmpty` before it passes.
 */
export function preparePair(
  [before, after]: [CapturedPage, CapturedPage],
  given: Rules,
): [before: PreparedPage, after: PreparedPage] {
  const rules = mergeRules({ builtInMasks: true }, given);
  const [old, now] = readPair(before, after, rules);
  const [oldError, newError] = [emptyPageError(old), emptyPageError(now)];
  if (oldError && newError) throw newError;
  if (old.view.text === now.view.text || oldError || newError) return [old, now];
  if (old.view.page.version === 1) return againstV1Golden(old, now);
  if (now.view.page.version !== 1) return [old, now];
  const [golden, page] = againstV1Golden(now, old);
  return [page, golden];
}

/** What the golden of a page holds. */
export function goldenContent({ rules, view }: PreparedPage): string {
  return goldenHeader(rules, view.page.syntax) + view.text;
}
