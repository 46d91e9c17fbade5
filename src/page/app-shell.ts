/** Knows the page that a client-rendered app is served as. It stays the same however broken the app is. */
import { DOM_MARK } from './parse/dom-mark.js';
import { words } from './tree/tag-traits.js';
import { type Element, type Node, attributeOf, closest, findAll, isElement, walk } from './tree/tree.js';
import type { DecodedPage } from './view/captured-page.js';

const UNSEEN = words('head script style noscript defs symbol');
/** Elements that show something with no text. */
const CONTENT = words('img svg video audio iframe frame object embed input textarea select button form table math');
/** Where the usual starters mount their apps. */
const MOUNT_ID = /^(?:root|app|app-root|react-root|__next|__nuxt|___gatsby|q-app|svelte|ember-app)$/;
const WAITING_TEXT = /^[^\p{L}\p{N}]*(?:(?:loading|please wait)\b[\p{L} ]{0,20}[^\p{L}\p{N}]*)?$/iu;
const WAITING_NAME = /load(?:ing|er)|spinner|splash/i;

function isMountPoint(element: Element): boolean {
  return element.name === 'app-root' || MOUNT_ID.test(attributeOf(element, 'id') ?? '');
}

function isUnseen(element: Element): boolean {
  if (element.name === 'template') return attributeOf(element, 'shadowrootmode') === undefined;
  return UNSEEN.has(element.name) || /display:\s*none/.test(attributeOf(element, 'style') ?? '');
}

function isSpinner(element: Element): boolean {
  return ['id', 'class', 'src'].some((name) => WAITING_NAME.test(attributeOf(element, name) ?? ''));
}

function isContent(node: Node): boolean {
  if (node.kind === 'text') return !WAITING_TEXT.test(node.value);
  if (node.kind !== 'element') return false;
  // Inertia and its like hand the data of the page over in an attribute, which is compared.
  if (node.attributes.some(({ value }) => /^\s*[{[].*"/s.test(value))) return true;
  return CONTENT.has(node.name) && !closest(node, isSpinner);
}

function hasContent(root: Element): boolean {
  let found = false;
  walk(root, (node) => {
    if (node.kind === 'element' && isUnseen(node)) return 'skip';
    found = isContent(node);
    return found ? 'stop' : undefined;
  });
  return found;
}

function isProgram(element: Element): boolean {
  return element.name === 'script' && /^$|module|javascript/i.test(attributeOf(element, 'type') ?? '');
}

/** Whether a page, as it came, shows nothing but the place where a script is to draw, and perhaps "Loading…". */
export function isAppShell(document: Element, { body }: DecodedPage): boolean {
  if (hasContent(document)) return false;
  const elements = findAll(document);
  const mount = elements.find(isMountPoint);
  const hasScript = elements.some(isProgram);
  const isWhole = /<(?:!doctype|html|body)[\s>]/i.test(body);
  // Scripts have run here, and what they drew may well have no text.
  if (body.startsWith(DOM_MARK)) {
    const hasCanvas = elements.some(({ name }) => name === 'canvas');
    return isWhole && mount !== undefined && !mount.children.some(isElement) && !hasCanvas;
  }
  return mount ? hasScript || isWhole : hasScript && isWhole;
}

/** The mount point that a served page leaves empty for its script, whatever stands around it. */
export function emptyMountPoint(document: Element): Element | undefined {
  const elements = findAll(document);
  return elements.some(isProgram) ? elements.find((one) => isMountPoint(one) && !hasContent(one)) : undefined;
}
