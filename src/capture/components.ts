/** What component tests hand over. Each library is known by shape, and nothing here needs Node. */
import { DOM_MARK } from '../page/parse/dom-mark.js';
import { domMarkup } from './in-page/dom-markup.js';

/** A jsdom, happy-dom or browser node. */
export interface DomNode {
  nodeType: number;
  nodeName: string;
}

/** What `render` answers in each Testing Library, and in vitest-browser-react and its kin. */
export interface RenderResult {
  container: DomNode;
  baseElement: DomNode;
}

/** A wrapper of Vue Test Utils. */
export interface VueWrapper {
  element: DomNode;
  exists(): boolean;
}

const ELEMENT = 1;
const TEXT = 3;
const FRAGMENT = 11;
/** What React, Preact and Vue leave on the element that they render into. */
const ROOT_KEY = /^(?:__reactContainer\$|_reactRootContainer$|__k$|__vue_app__$)/;
/** The start tag of a container. A dialog hides the containers behind it from screen readers. */
const CONTAINER_TAG = /^\s*<div(?: (?:aria-hidden|data-aria-hidden|inert|data-v-app)="\w*")*>/;
const NOT_SHOWN = /^(?:script|style|link|template|noscript)$/;

function isMissingWrapper(value: unknown): boolean {
  // What `find` answers when nothing matches has no prototype, and throws for every other member.
  const isBare = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === null;
  return isBare && typeof (value as VueWrapper).exists === 'function';
}

export function isDomNode(value: unknown): value is DomNode {
  const node = value as DomNode | null;
  return !isMissingWrapper(value) && typeof node?.nodeType === 'number' && typeof node.nodeName === 'string';
}

export function isRenderResult(value: unknown): value is RenderResult {
  const result = value as RenderResult | null;
  return !isMissingWrapper(value) && isDomNode(result?.container) && isDomNode(result.baseElement);
}

function isVueWrapper(value: unknown): value is VueWrapper & { getRootNodes?(): Node[] } {
  const wrapper = value as VueWrapper | null;
  return typeof wrapper?.exists === 'function' && (isMissingWrapper(value) || isDomNode(wrapper.element));
}

function isList(value: unknown): value is Iterable<unknown> {
  // jsdom and happy-dom share no class or tag for a NodeList.
  const list = value as NodeList | null;
  return Array.isArray(value) || (typeof list?.item === 'function' && typeof list.length === 'number');
}

export function isFragment(value: unknown): value is DocumentFragment {
  return isDomNode(value) && value.nodeType === FRAGMENT && !('host' in value);
}

/** The start tag and the end tag of an element. */
function tagsOf(element: Element): [start: string, end: string] {
  const end = `</${element.localName}>`;
  const copy = element.cloneNode(false);
  return [domMarkup(copy).slice(DOM_MARK.length, -end.length), end];
}

const isPlainDiv = (node: Node): boolean => node.nodeName === 'DIV' && CONTAINER_TAG.test(tagsOf(node as Element)[0]);
const isAppRoot = (node: Node): boolean => Object.keys(node).some((key) => ROOT_KEY.test(key));

/** Whether a node is what a component was rendered into, and so no part of the component. */
export function isContainer(value: unknown): value is Element {
  if (!isDomNode(value) || value.nodeType !== ELEMENT) return false;
  const element = value as Element;
  return isAppRoot(element) || (element.parentNode?.nodeName === 'BODY' && isPlainDiv(element));
}

/** What lies beside a container, without the renders of earlier tests that nobody has cleaned up. */
function withoutEarlierRenders(nodes: Node[], container: Node): Node[] {
  const place = nodes.indexOf(container);
  return nodes.filter((node, index) => index >= place || !isAppRoot(node) || !isPlainDiv(node));
}

/** The content of the container, and the portals beside it. */
function renderedNodes(result: RenderResult, other: unknown): Node[] {
  const container = result.container as Element;
  const base = result.baseElement as Element;
  if (base === container || !base.contains(container)) return Array.from(container.childNodes);
  const otherContainer = isRenderResult(other) && other.container !== container ? other.container : undefined;
  return withoutEarlierRenders(Array.from(base.childNodes), container)
    .filter((node) => node !== otherContainer)
    .flatMap((node) => (node === container ? Array.from(container.childNodes) : [node]));
}

/**
 * The nodes of a DOM node, a render result, a Vue wrapper or a list of those. Undefined for any other value.
 * `other` is the value that it is compared with, which may be a second render in the same document.
 */
export function nodesOf(value: unknown, other?: unknown): Node[] | undefined {
  if (isDomNode(value)) return [value as Node];
  if (isVueWrapper(value)) return isMissingWrapper(value) ? [] : (value.getRootNodes?.() ?? [value.element as Node]);
  if (isRenderResult(value)) return renderedNodes(value, other);
  if (!isList(value)) return undefined;
  const items = Array.from(value, (item) => (isList(item) && !isDomNode(item) ? undefined : nodesOf(item)));
  return items.every((nodes) => nodes !== undefined) ? items.flat() : undefined;
}

/** The markup of nodes as the user sees them now. `marks` holds an attribute to add for each of some elements. */
export function markupOf(nodes: Node[], marks?: [Element, string][]): string {
  return DOM_MARK + nodes.map((node) => domMarkup(node, marks).slice(DOM_MARK.length)).join('');
}

/** The content of a container, as `asFragment()` or `innerHTML` gave it, back inside that container's tags. */
export function inTagsOf(container: unknown, content: unknown): string | undefined {
  if (!isContainer(container)) return undefined;
  const [start, end] = tagsOf(container);
  if (isFragment(content)) return DOM_MARK + start + markupOf([content]).slice(DOM_MARK.length) + end;
  // Only a text that cannot be the container's `outerHTML`, a whole page or a golden is its `innerHTML`.
  const isInner =
    typeof content === 'string' &&
    isPlainDiv(container) &&
    !CONTAINER_TAG.test(content) &&
    !/^\s*<(?:!doctype|html|body|!--\s*render-loop)/i.test(content);
  return isInner ? start + content + end : undefined;
}

function hasContent(node: Node): boolean {
  if (node.nodeType === TEXT) return node.textContent!.trim() !== '';
  if (node.nodeType === FRAGMENT) return Array.from(node.childNodes).some(hasContent);
  return node.nodeType === ELEMENT && !NOT_SHOWN.test((node as Element).localName);
}

/** Libraries leave empty `div`s in the body, as hosts for portals to come and for announcements. */
function showsSomething(node: Node): boolean {
  if (node.nodeName !== 'DIV' || (node as Element).shadowRoot) return hasContent(node);
  return Array.from(node.childNodes).some(showsSomething);
}

/** Whether a render shows anything outside its container. */
export function hasPortals(result: RenderResult): boolean {
  const container = result.container as Element;
  return renderedNodes(result, undefined).some((node) => !container.contains(node) && showsSomething(node));
}

/** What has the styles of a value before and after a change: its one element, or else its document, where portals are. */
export function styledNodeOf(value: unknown): Node | undefined {
  if (isRenderResult(value)) return (value.container as Element).ownerDocument;
  const [first, ...others] = nodesOf(value) ?? [];
  return others.length === 0 ? first : first!.ownerDocument!;
}

/** Why a value that holds nothing must not be checked, if there is more to say than that it is empty. */
export function whyNothingToCheck(value: unknown): string | undefined {
  if (isMissingWrapper(value)) return 'The Vue wrapper is empty, since `find` matched nothing. Check its selector.';
  const nodes = nodesOf(value);
  if (!nodes || isRenderResult(value)) return undefined;
  if (nodes.length === 0) return 'The list of elements is empty, so there is nothing to check. Check its query.';

  const [first] = nodes as [Node];
  const isWrapper = isVueWrapper(value);
  if (!isWrapper && !isFragment(value) && (!isContainer(value) || value.shadowRoot)) return undefined;
  if ((isWrapper ? nodes : Array.from(first.childNodes)).some(hasContent)) return undefined;
  const around = Array.from(first.ownerDocument?.body?.childNodes ?? []);
  if (!withoutEarlierRenders(around, first).some(showsSomething)) return undefined;
  const [what, instead] = isWrapper
    ? ['Vue wrapper', 'Pass document.body (what Testing Library calls baseElement)']
    : [isFragment(value) ? 'fragment' : 'container', 'Pass baseElement or the render result itself'];
  return (
    `The ${what} is empty while the document has content elsewhere, as when a dialog is rendered in a portal. ` +
    `${instead}, or set allowBlank: true if nothing is meant to be there.`
  );
}
