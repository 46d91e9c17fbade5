import { type Options, compile } from 'css-select';
import { type Selector, SelectorType, isTraversal, parse } from 'css-what';
import nthCheck from 'nth-check';
import { RenderLoopError, messageOf } from '../../base/errors.js';
import { positionOf } from './position.js';
import { BROWSER_STATES, type States } from './states.js';
import { DOCUMENT, type Element, type Node, findAll, isElement, rawText } from './tree.js';

export type Matcher = (element: Element) => boolean;

/** css-select lowers the names in a selector, so camel-case SVG names are compared in lower case too. */
function attributeValue(element: Element, name: string): string | undefined {
  const exact = element.namespace === 'html';
  const found = element.attributes.find(
    (attribute) => (exact ? attribute.name : attribute.name.toLowerCase()) === name,
  );
  return found?.value;
}

const adapter: NonNullable<Options<Node, Element>['adapter']> = {
  isTag: (node): node is Element => isElement(node) && node.name !== DOCUMENT,
  getName: (element) => (element.namespace === 'html' ? element.name : element.name.toLowerCase()),
  getAttributeValue: attributeValue,
  hasAttrib: (element, name) => attributeValue(element, name) !== undefined,
  getChildren: (node) => (isElement(node) ? node.children : []),
  getParent: (element) => element.parent,
  getSiblings: (node) => node.parent?.children ?? [node],
  getText(node) {
    if (isElement(node)) return rawText(node);
    return node.kind === 'text' ? node.value : '';
  },
  removeSubsets: (nodes) => nodes,
  prevElementSibling(node) {
    const { siblings, index } = positionOf(node as Element);
    return siblings[index - 1] ?? null;
  },
};

const COUNTERS: Record<string, (element: Element) => number> = {
  'nth-child': (element) => positionOf(element).index,
  'nth-of-type': (element) => positionOf(element).kinIndex,
  'nth-last-child': (element) => positionOf(element).siblings.length - 1 - positionOf(element).index,
  'nth-last-of-type': (element) => positionOf(element).kin.length - 1 - positionOf(element).kinIndex,
};

type Pseudos = Record<string, Matcher | string>;

/** Whether any element along a chain matches. Answers are cached, or `a b c` would be cubic on a deep page. */
function anyAlong(next: (element: Element) => Element | null, matches: Matcher): Matcher {
  const known = new WeakMap<Element, boolean>();
  return (element) => {
    const passed: Element[] = [];
    let found: boolean | undefined;
    for (let at = next(element); at && found === undefined; at = next(at)) {
      found = known.get(at) ?? (matches(at) || undefined);
      passed.push(at);
    }
    for (const at of passed) known.set(at, found === true);
    return found === true;
  };
}

/** Turns all that stands before the last ` ` or `~` into one remembering test on what follows it. */
function cacheCombinator(steps: Selector[], pseudos: Pseudos): void {
  const at = steps.findLastIndex(({ type }) => type === SelectorType.Descendant || type === SelectorType.Sibling);
  if (at < 0) return;
  const next = steps[at]!.type === SelectorType.Sibling ? adapter.prevElementSibling! : ({ parent }: Element) => parent;
  const matches = anyAlong(next, compileWith([steps.slice(0, at)], pseudos));
  const name = `cached-${Object.keys(pseudos).length}`;
  steps.splice(0, at + 1, { type: SelectorType.Pseudo, name, data: null });
  pseudos[name] = matches;
}

/** Rejects what css-select would let through, and takes over the parts that it would answer in quadratic time. */
function checkAndRewrite(list: Selector[][], pseudos: Pseudos, relative = false): void {
  if (list.length === 0) throw new Error('it is empty');
  for (const steps of list) {
    if (steps.length === 0) throw new Error('it has an empty part');
    if (isTraversal(steps.at(-1)!)) throw new Error('it ends with a combinator');
    if (!relative && isTraversal(steps[0]!)) throw new Error('it starts with a combinator');
    if (!relative) cacheCombinator(steps, pseudos);
    for (const step of steps) {
      if (step.type === SelectorType.Parent) throw new Error('"<" is no CSS combinator');
      if (step.type === SelectorType.PseudoElement) throw new Error(`"::${step.name}" has no meaning here`);
      if (step.type !== SelectorType.Pseudo) continue;
      if (Array.isArray(step.data)) checkAndRewrite(step.data, pseudos, step.name === 'has');
      else if (Object.hasOwn(COUNTERS, step.name) && step.data !== null && !/\sof\s/i.test(step.data)) {
        const count = COUNTERS[step.name]!;
        const check = nthCheck(step.data);
        step.name = `cached-${Object.keys(pseudos).length}`;
        step.data = null;
        pseudos[step.name] = (element) => check(count(element));
      }
    }
  }
}

/** Runs work that reads a selector, and turns any complaint into an error that quotes it. */
export function readingSelector<T>(selector: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const cause = messageOf(error).trim().replace(/\.$/, '');
    throw new RenderLoopError('BAD_SELECTOR', `Invalid CSS selector ${JSON.stringify(selector)}: ${cause}.`);
  }
}

function compileWith(list: Selector[][], pseudos: Pseudos): Matcher {
  checkAndRewrite(list, pseudos);
  return compile<Node, Element>(list, { adapter, pseudos });
}

/** Compiles parsed selectors. It changes them, so call it once for each. */
export function compileParts(list: Selector[][], states: States): Matcher {
  const pseudos: Pseudos = Object.create(null) as Pseudos;
  for (const [name, matches] of Object.entries(states)) {
    // css-select lets only a selector, and no function, take the place of its own.
    pseudos[name] = `:state-${name}`;
    pseudos[`state-${name}`] = matches;
  }
  return compileWith(list, pseudos);
}

export function matcherFor(selector: string, states: States = BROWSER_STATES): Matcher {
  return readingSelector(selector, () => compileParts(parse(selector), states));
}

/** Every element below `root` that the selector matches. Template content is searched too. */
export function select(root: Element, selector: string): Element[] {
  return findAll(root, matcherFor(selector));
}
