/** From what a browser read to the tree that is compared, behind the guards against a check of nothing. */
import { RenderLoopError } from '../base/errors.js';
import { evidenceIn } from '../page/built-in/rules/evidence.js';
import { isAddedByTool } from '../page/built-in/tools.js';
import { parseMasks } from '../page/masks/masks.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import { matcherFor } from '../page/tree/select.js';
import { DOCUMENT, type Element, append, appendLeaf, classesOf, createElement } from '../page/tree/tree.js';
import { PLAIN_KIND, canonicalDefaults, canonicalStyle, ownStyle } from './own-style.js';
import { INHERITED, PARTS } from './properties.js';
import type { ReadElement, Style, StyleIndexes, StyleReading } from './reading.js';
import { HIDDEN, type StyleNode, type StyleTree, appendNode, createTop, isHidden, nodesFrom } from './tree.js';

/** These are never displayed, and a style loader adds them as it likes. */
const METADATA = /^(?:head|script|style|link|meta|title|template|noscript|base|source|track|param|datalist)$/;
const CONTENT = /^(?:img|svg|canvas|video|audio|iframe|embed|object|input|button|select|textarea|progress|meter|hr)$/;

/** A node, with what its children inherit in each state. */
interface Parent {
  node: StyleNode;
  inherited: Style[];
}

/** The markup around the styles, for selectors. It has one word in place of each element's text. */
function markupOf({ elements }: StyleReading): { document: Element; made: Element[] } {
  const document = createElement(DOCUMENT);
  const made: Element[] = [];
  for (const { name, attributes, parent, markupParent = parent, hasText } of elements) {
    const element = createElement(
      name.toLowerCase(),
      attributes.map(([key, value]) => ({ name: key, value })),
    );
    made.push(append(made[markupParent] ?? document, element));
    if (hasText) appendLeaf(element, 'text', 'text');
  }
  return { document, made };
}

function labelOf(element: Element): string {
  const name = classesOf(element).find((one) => /^[\w-]{1,40}$/.test(one));
  return name ? `.${name}` : element.name.replace(/[^\w-]/g, '-');
}

/** Works out own styles once for each style under each parent's, of which a page has few. */
class Reducer {
  readonly defaults: NonNullable<StyleTree['defaults']>;
  /** What the outermost elements inherit. */
  readonly plain: Style;
  private readonly computed: Style[];
  private readonly handed = new Map<string, Style>();
  private readonly known = new Map<Style, Map<string, [own: Style, inherited: Style]>>();

  constructor(reading: StyleReading) {
    this.defaults = canonicalDefaults(reading);
    // The defaults were read in the page's own colour scheme, which is the page's doing.
    this.plain = { ...this.defaults.get(PLAIN_KIND)!.style, 'color-scheme': 'normal' };
    this.computed = reading.styles.map((style) => canonicalStyle(style, reading));
  }

  reduce(kind: string, index: number | null, above: Style): [own: Style, inherited: Style] {
    if (index === null) return [HIDDEN, above];
    if (!this.known.has(above)) this.known.set(above, new Map());
    const results = this.known.get(above)!;
    const key = `${index} ${kind}`;
    if (!results.has(key)) {
      const style = this.computed[index]!;
      const inherited = Object.fromEntries([...INHERITED].map((name) => [name, style[name] ?? above[name]!]));
      const text = JSON.stringify(inherited);
      if (!this.handed.has(text)) this.handed.set(text, inherited);
      results.set(key, [ownStyle(style, above, this.defaults.get(kind)!), this.handed.get(text)!]);
    }
    return results.get(key)!;
  }
}

function without(style: Style, names: string[]): Style {
  return style === HIDDEN ? style : Object.fromEntries(Object.entries(style).filter(([name]) => !names.includes(name)));
}

/** Something is there to be seen: text, a picture or control, or a painted box. */
function hasContent(top: StyleNode, elements: ReadElement[]): boolean {
  return nodesFrom(top).some((node) => {
    if (!node.source || isHidden(node)) return false;
    const { name, hasText } = elements[node.source.index]!;
    const isPainted = Object.keys(node.styles[0]!).some((key) => /^(?:background|border|box-shadow|content)/.test(key));
    return hasText || CONTENT.test(name) || (isPainted && name !== 'html' && name !== 'body');
  });
}

/** Applies a root and masks. Throws for a page that leaves nothing to examine. */
export function prepareStyles(reading: StyleReading, given: Rules): StyleTree {
  const { root, mask, builtInMasks } = mergeRules(given);
  const { elements, target, states, conditions } = reading;
  const { document, made } = markupOf(reading);
  const masks = parseMasks(mask);
  const wholeMasks = masks.filter(({ hides }) => hides === 'element');
  const inlineMasks = masks.filter(({ hides, name }) => hides.startsWith('attr') && name === 'style');
  const isRoot = root === undefined ? undefined : matcherFor(root);
  const evidence = evidenceIn(document);
  const isMasked = (element: Element): boolean =>
    wholeMasks.some(({ matches }) => matches(element)) || (builtInMasks !== false && isAddedByTool(element, evidence));

  const reducer = new Reducer(reading);
  const top: Parent = { node: createTop(), inherited: [undefined, ...states].map(() => reducer.plain) };
  const add = (parent: Parent, node: Pick<StyleNode, 'kind' | 'label' | 'source'>, indexes: StyleIndexes): Parent => {
    // Nothing is inherited into a frame.
    const { inherited: above } = node.kind === 'html' ? top : parent;
    const reduced = indexes.map((index, state) => reducer.reduce(node.kind, index, above[state]!));
    const styles = reduced.map(([own]) => own);
    return { node: appendNode(parent.node, { ...node, styles }), inherited: reduced.map(([, inherited]) => inherited) };
  };

  /** For each element: its node, or where it stands while the root is still to come. */
  const places: (Parent | 'outside' | 'searching' | 'dropped')[] = [];
  for (const [index, read] of elements.entries()) {
    const element = made[index]!;
    let above = places[read.parent] ?? 'outside';
    if (above === 'outside' && index === (target ?? 0)) above = 'searching';
    if (above === 'searching' && (!isRoot || isRoot(element))) above = top;
    if (METADATA.test(read.name) || isMasked(element)) above = 'dropped';
    if (typeof above === 'string' || isHidden(above.node)) {
      places.push(typeof above === 'string' ? above : 'dropped');
      continue;
    }
    const label = labelOf(element);
    const source = { element, index };
    const place = add(above, { kind: read.kind, label, source }, read.styles);
    places.push(place);
    if (read.inline && inlineMasks.some(({ matches }) => matches(element))) {
      place.node.styles = place.node.styles.map((style) => without(style, read.inline!));
    }
    for (const [kind, indexes] of Object.entries(read.pseudoElements ?? {})) {
      const { node } = add(place, { kind, label: label + kind, source }, indexes);
      const isUnstyled = node.styles.every((style) => style === HIDDEN || Object.keys(style).length === 0);
      if (kind in PARTS && isUnstyled) place.node.children.pop();
    }
  }

  if (root !== undefined && top.node.children.length === 0) {
    throw new RenderLoopError('NO_MATCH', `The root ${JSON.stringify(root)} matches no element. Check the selector.`);
  }
  if (!hasContent(top.node, elements)) {
    throw new RenderLoopError(
      'EMPTY_PAGE',
      'There are no styles to check: nothing with content is displayed once masks are taken out. ' +
        'Check that the page has rendered, and that no mask covers all of it.',
    );
  }
  const used = [...new Set([...wholeMasks, ...inlineMasks].map(({ source }) => source))];
  const settings = {
    ...conditions,
    states: states.length > 0 ? states : undefined,
    element: target !== undefined || undefined,
    root,
    mask: used.length > 0 ? used : undefined,
    builtInMasks: builtInMasks === false ? false : undefined,
  };
  return { settings, top: top.node, defaults: reducer.defaults };
}
