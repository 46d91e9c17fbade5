/** Chromium's DevTools protocol, as far as styles need it. */
import type { State } from '../../style/reading.js';
import { startTidyLimit } from '../browser/attach.js';
import type { ResolvedTarget } from '../browser/target.js';
import { PAGE_HANGS } from '../browser/time-limit.js';

export interface Session {
  send<Result = unknown>(method: string, parameters?: object): Promise<Result>;
  on<Event>(event: string, listener: (event: Event) => void): unknown;
  off<Event>(event: string, listener: (event: Event) => void): unknown;
}

export interface DebuggedNode {
  nodeId: number;
  nodeType: number;
  localName: string;
  /** Names and values in turn. */
  attributes?: string[];
  children?: DebuggedNode[];
  shadowRoots?: DebuggedNode[];
  shadowRootType?: string;
  contentDocument?: DebuggedNode;
}

export interface DebuggedElement {
  nodeId: number;
  name: string;
  attributes: Map<string, string>;
  parent: DebuggedElement | undefined;
  /** The node that is its `::placeholder` or `::file-selector-button`. */
  partId?: number;
}

/** Puppeteer has the first, Playwright the second. */
interface Debuggable {
  createCDPSession?(): Promise<Session>;
  context(): { newCDPSession(page: unknown): Promise<Session> };
}

const FOCUSABLE = /^(?:button|input|select|textarea|summary)$/;
const PART = /^-webkit-(?:input-placeholder|file-upload-button)$/;

/** A session lasts as long as its page, because detaching one ends the page's emulation of print media. */
const sessions = new WeakMap<object, Session>();

/** Undefined in any other browser. */
export async function openSession({ page }: Pick<ResolvedTarget, 'page'>): Promise<Session | undefined> {
  const driver = page as unknown as Debuggable;
  try {
    if (!sessions.has(page))
      sessions.set(page, await (driver.createCDPSession?.() ?? driver.context().newCDPSession(page)));
    return sessions.get(page);
  } catch {
    return undefined;
  }
}

/** Ends the debugger's view of styles, and any forced states with it. A page that has closed needs neither. */
export async function stopDebugging(session: Session): Promise<void> {
  const stopping = Promise.all([session.send('CSS.disable'), session.send('DOM.disable')]);
  await startTidyLimit()(stopping, PAGE_HANGS).catch(() => {});
}

function partOf({ shadowRoots = [] }: DebuggedNode): number | undefined {
  const inside = shadowRoots.filter(({ shadowRootType }) => shadowRootType === 'user-agent');
  for (const node of inside) inside.push(...(node.children ?? []));
  return inside.find(({ attributes = [] }) => attributes.some((text) => PART.test(text)))?.nodeId;
}

/** Starts the debugger's view of styles, and lists the elements of the page, its frames and its shadow roots. */
export async function debuggedElements(session: Session): Promise<DebuggedElement[]> {
  await session.send('DOM.enable');
  await session.send('CSS.enable');
  const { root } = await session.send<{ root: DebuggedNode }>('DOM.getDocument', { depth: -1, pierce: true });
  const elements: DebuggedElement[] = [];
  const work: [DebuggedNode, DebuggedElement | undefined][] = [[root, undefined]];
  for (const [node, above] of work) {
    const { nodeId, localName: name, attributes: flat = [], children = [], shadowRoots = [], contentDocument } = node;
    let parent = above;
    if (node.nodeType === 1) {
      const attributes = new Map(
        flat.flatMap((key, at): [string, string][] => (at % 2 === 0 ? [[key, flat[at + 1]!]] : [])),
      );
      parent = { nodeId, name, attributes, parent: above, partId: partOf(node) };
      elements.push(parent);
    }
    const roots = shadowRoots.filter(({ shadowRootType }) => shadowRootType === 'open');
    for (const child of [...roots, ...children, ...(contentDocument ? [contentDocument] : [])])
      work.push([child, parent]);
  }
  return elements;
}

function isFocusable({ name, attributes }: DebuggedElement): boolean {
  if (attributes.has('disabled')) return false;
  if (name === 'a' && attributes.has('href')) return true;
  return FOCUSABLE.test(name) || attributes.has('tabindex') || attributes.has('contenteditable');
}

function pseudoClasses(elements: DebuggedElement[], state: State | undefined): Map<DebuggedElement, string[]> {
  if (state !== 'focus') return new Map(elements.map((element) => [element, state ? [state] : []]));
  const forced = new Map(elements.map((element) => [element, element.name === 'html' ? ['focus-within'] : []]));
  for (const element of elements.filter(isFocusable)) {
    forced.set(element, ['focus', 'focus-visible', 'focus-within']);
    for (let above = element.parent; above && forced.get(above)!.length === 0; above = above.parent) {
      forced.set(above, ['focus-within']);
    }
  }
  return forced;
}

/** Has all elements hovered at once, or all focused that can be. With no state, it puts them back at rest. */
export async function forceState(
  session: Session,
  elements: DebuggedElement[],
  state: State | undefined,
): Promise<void> {
  const calls = [...pseudoClasses(elements, state)].map(([{ nodeId }, forcedPseudoClasses]) =>
    // An element may have gone since it was listed.
    session.send('CSS.forcePseudoState', { nodeId, forcedPseudoClasses }).catch(() => {}),
  );
  await Promise.all(calls);
}
