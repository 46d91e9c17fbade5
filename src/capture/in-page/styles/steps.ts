// The steps of reading styles that run in the page. Each is sent as source text, so it may use only its arguments.
import { INHERITED, PARTS, PROPERTY_GROUPS } from '../../../style/properties.js';
import { LARGE_FONT, type State } from '../../../style/reading.js';
import { type PageView, createPageView } from '../page-view.js';
import { createOverrides } from '../screenshot/overrides.js';
import { type Stabilizer, createStabilizer } from '../stabilizer.js';
import { type PropertyList, createComputedStyles } from './computed.js';
import { createProbeMaker } from './defaults.js';
import { type ListElements, createElementLister } from './element-list.js';
import { type FixedFont, createFixedFont } from './fixed-font.js';
import { createBoxFiller } from './generated-boxes.js';
import { type PageReader, createPageReader } from './page-reader.js';
import { createStateReader } from './state-reader.js';
import { type Stylesheets, createStylesheets } from './stylesheets.js';

/** What stays in the page from one step to the next. */
export interface StyleHelpers {
  view: PageView;
  stabilizer: Stabilizer;
  stylesheets: Stylesheets;
  font: FixedFont;
  listElements: ListElements;
  reader: PageReader;
  observer?: MutationObserver;
  /** An element or an attribute has changed since `poll` last asked. */
  changed?: boolean;
  marked?: Element[];
}

const PROPERTY_LIST: PropertyList = { groups: PROPERTY_GROUPS, parts: PARTS, inherited: [...INHERITED] };

/** An expression that makes the `StyleHelpers`. Drivers send one function at a time, so the parts are joined as text. */
export const STYLE_HELPERS_SOURCE: string = `(() => {
  const properties = ${JSON.stringify(PROPERTY_LIST)};
  const view = (${String(createPageView)})();
  const overrides = (${String(createOverrides)})();
  const stylesheets = (${String(createStylesheets)})(view);
  const computed = (${String(createComputedStyles)})(properties);
  const font = (${String(createFixedFont)})(stylesheets, overrides);
  const listElements = (${String(createElementLister)})(view);
  const readState = (${String(createStateReader)})(computed, font, (${String(createBoxFiller)})(computed, stylesheets));
  const createProbes = (${String(createProbeMaker)})(computed, properties, ${LARGE_FONT});
  const reader = (${String(createPageReader)})({ view, overrides, stylesheets, listElements, readState, createProbes });
  return { view, stylesheets, font, listElements, reader, stabilizer: (${String(createStabilizer)})(view) };
})()`;

export function hasTypedStyles(): boolean {
  return 'computedStyleMap' in Element.prototype;
}

/** What the page is still waiting for, and whether it has changed since the last call. */
export function poll(helpers: StyleHelpers): { loading: string[]; changed: boolean } {
  const changed = helpers.changed ?? true;
  helpers.changed = false;
  helpers.observer ??= new MutationObserver((records) => {
    const hasElement = (nodes: NodeList): boolean => Array.from(nodes).some(helpers.view.isElement);
    helpers.changed ||= records.some(
      ({ type, target, addedNodes, removedNodes }) =>
        type === 'attributes' || target.nodeName === 'STYLE' || hasElement(addedNodes) || hasElement(removedNodes),
    );
  });
  for (const root of helpers.view.roots())
    helpers.observer.observe(root, { subtree: true, childList: true, attributes: true });
  // The end of an animation may be what a script is waiting for.
  helpers.stabilizer.holdAnimations();
  const page = document.readyState === 'loading' ? [location.href] : [];
  return { loading: [...page, ...helpers.stylesheets.loading()], changed };
}

/** The driver turns the handle that it is given into the element. */
export async function readAtRest({ font, stabilizer, reader }: StyleHelpers, target: unknown): Promise<void> {
  await font.load();
  stabilizer.holdAnimations();
  reader.begin(target as Element | null);
  reader.read();
}

/** False where the state has not reached this document. */
export function readInState({ stabilizer, reader }: StyleHelpers, state: State): boolean {
  stabilizer.holdAnimations();
  reader.read();
  // With no doctype, a bare `:hover` matches only links.
  return document.documentElement.matches(state === 'hover' ? ':root:hover' : ':focus-within');
}

/** As JSON text, which drivers carry far faster than objects. */
export function finishReading({ reader }: StyleHelpers, states: State[]): string {
  return JSON.stringify(reader.finish(states));
}

export interface Marking {
  attribute: string;
  /** Indexes into the elements of a reading, each with its name then. */
  elements: [index: number, name: string][];
}

/** Marks elements so that the browser's debugger can find them. Answers the indexes of those written right to left. */
export function markElements(helpers: StyleHelpers, { attribute, elements }: Marking): number[] {
  const list = helpers.listElements(document).elements;
  const found = elements.filter(([index, name]) => list[index]?.localName === name).map(([index]) => index);
  for (const index of found) list[index]!.setAttribute(attribute, String(index));
  helpers.marked = found.map((index) => list[index]!);
  return found.filter((index) => getComputedStyle(list[index]!).direction === 'rtl');
}

/** For each property, those that it sets. */
export function longhandsOf(_: StyleHelpers, names: string[]): string[][] {
  return names.map((name) => {
    const { style } = document.createElementNS('http://www.w3.org/1999/xhtml', 'div');
    style.setProperty(name, 'inherit');
    return Array.from(style);
  });
}

/** Undefined where the page may not have it. */
export function fetchText(_: StyleHelpers, url: string): Promise<string | undefined> {
  return fetch(url).then(
    (response) => (response.ok ? response.text() : undefined),
    () => undefined,
  );
}

export function restorePage({ observer, marked = [], reader, stabilizer }: StyleHelpers, attribute: string): void {
  observer?.disconnect();
  for (const element of marked) element.removeAttribute(attribute);
  reader.restore();
  stabilizer.restore();
}
