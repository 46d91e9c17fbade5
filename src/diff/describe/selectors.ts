import { groupBy } from '../../base/group-by.js';
import { words } from '../../page/tree/tag-traits.js';
import { positionOf } from '../../page/tree/position.js';
import { DOCUMENT, type Element, attributeOf, classesOf, findAll } from '../../page/tree/tree.js';
import { type Step, escapeName, isStable, namingSteps } from './selector-steps.js';

/** Tags that say enough alone when the page has only one. */
const LANDMARKS = words('article aside footer form h1 head header html main nav table title');
/** How far up a named ancestor is looked for before positions are used. */
const MAX_CLIMB = 12;

/** The elements that one step matches, and how many of them each ancestor holds (counted up to two). */
class Matches {
  readonly elements: Element[];
  private counts: Map<Element, number> | undefined;

  constructor(elements: Element[]) {
    this.elements = elements;
  }

  aloneIn(ancestor: Element): boolean {
    if (!this.counts) {
      this.counts = new Map();
      for (const element of this.elements) {
        for (let above = element.parent; above && this.counts.get(above) !== 2; above = above.parent) {
          this.counts.set(above, (this.counts.get(above) ?? 0) + 1);
        }
      }
    }
    return this.counts.get(ancestor) === 1;
  }
}

/** Elements by the value of one attribute, in lower case, since quirks mode ignores the case of ids and classes. */
type Index = Map<string, Matches>;

/** The end of an element's selector, and the ancestor whose selector goes before it. */
interface Tail {
  base: Element | null;
  combinator?: ' ' | ' > ';
  step: string;
  /** The step says more than a tag. */
  named: boolean;
  position?: string;
}

interface Written {
  selector: string;
  /** The last step that is a name, or else the first. */
  anchor: string;
  outline: string;
}

function extended(base: Written | undefined, { step, named, position = '', ...tail }: Tail): Written {
  const combinator = tail.combinator ?? '';
  const selector = (base?.selector ?? '') + combinator + step + position;
  if (!base || named) return { selector, anchor: step, outline: step };
  const { anchor } = base;
  return { selector, anchor, outline: anchor + (base.outline === anchor ? combinator : ' ') + step };
}

/** The values under which an element is indexed. With no attribute, all elements share the empty one. */
function indexedValues(element: Element, attribute: string): string[] {
  if (attribute === '') return [''];
  if (attribute === 'class') return classesOf(element);
  const value = attributeOf(element, attribute);
  return value === undefined ? [] : [value];
}

/** Writes short selectors that each match exactly one element of a page as it was served. */
export class Selectors {
  private readonly indexes = new Map<string, Index>();
  private readonly written = new Map<Element, Written>();
  private readonly names = new Map<Element, string | undefined>();
  private readonly document: Element;
  private readonly usable: (step: Step) => boolean;
  private all: Element[] | undefined;
  private byTag: Map<string, Element[]> | undefined;

  constructor(document: Element, usable: (step: Step) => boolean = () => true) {
    this.document = document;
    this.usable = usable;
  }

  stepsOf(element: Element): Step[] {
    return namingSteps(element).filter((step) => this.isUsable(step));
  }

  private isUsable(step: Step): boolean {
    return isStable(step) && this.usable(step);
  }

  /** The elements that a step matches. With no step, those of the element's tag. */
  matches(element: Element, step?: Step): Matches {
    const attribute = step?.attribute ?? '';
    // Each index is made when it is first asked for. It covers one tag, except that of ids, which covers all.
    const tag = attribute === 'id' ? '' : element.name;
    const key = `${attribute} ${tag}`;
    let index = this.indexes.get(key);
    if (!index) {
      index = this.buildIndex(attribute, tag);
      this.indexes.set(key, index);
    }
    return index.get(step?.value.toLowerCase() ?? '') ?? new Matches([]);
  }

  private buildIndex(attribute: string, tag: string): Index {
    const index: Index = new Map();
    this.all ??= findAll(this.document);
    this.byTag ??= groupBy(this.all, ({ name }) => name);
    for (const element of tag === '' ? this.all : (this.byTag.get(tag) ?? [])) {
      for (const value of indexedValues(element, attribute)) {
        const found = index.get(value.toLowerCase());
        if (!found) index.set(value.toLowerCase(), new Matches([element]));
        else if (found.elements.at(-1) !== element) found.elements.push(element);
      }
    }
    return index;
  }

  /** A single step that matches this element alone, if there is one. */
  nameOf(element: Element): string | undefined {
    if (this.names.has(element)) return this.names.get(element);
    const name = this.nameAmong(namingSteps(element), element);
    this.names.set(element, name);
    return name;
  }

  private nameAmong(steps: Step[], element: Element): string | undefined {
    const isUnique = (step?: Step): boolean => this.matches(element, step).elements.length === 1;
    const name = steps.find((step) => isUnique(step) && this.isUsable(step))?.text;
    return name ?? (LANDMARKS.has(element.name) && isUnique() ? element.name : undefined);
  }

  /** For an element with no name: the first step that tells it from all else in its parent, or else the first. */
  private bestAmong(steps: Step[], element: Element): Step | undefined {
    const tells = (step: Step): boolean => this.matches(element, step).aloneIn(element.parent!);
    return steps.find((step) => tells(step) && this.isUsable(step)) ?? steps.find((step) => this.isUsable(step));
  }

  of(element: Element): string {
    return this.write(element).selector;
  }

  /** The element, after its nearest named ancestor if it has no name: `#cart > ul > li:nth-of-type(2)` is `#cart li`. */
  outlineOf(element: Element): string {
    const steps = element.parent?.parent ? namingSteps(element) : [];
    // Most elements have a step of their own, which spares the search for an ancestor.
    const hasOwnStep = steps.length > 0 && steps[0]!.attribute !== 'id';
    const own = hasOwnStep ? (this.nameAmong(steps, element) ?? this.bestAmong(steps, element)?.text) : undefined;
    return own ?? this.write(element).outline;
  }

  private write(element: Element): Written {
    const unwritten: { owner: Element; tail: Tail }[] = [];
    let current: Element | null = element;
    while (current && !this.written.has(current)) {
      const tail = this.tail(current);
      unwritten.push({ owner: current, tail });
      current = tail.base;
    }
    let written = current ? this.written.get(current) : undefined;
    for (const { owner, tail } of unwritten.reverse()) {
      written = extended(written, tail);
      this.written.set(owner, written);
    }
    return written!;
  }

  private tail(element: Element): Tail {
    const { parent } = element;
    if (!parent || element.name === DOCUMENT) return { base: null, step: 'html', named: false };
    const name = this.nameOf(element);
    if (name) return { base: null, step: name, named: true };

    const step = this.bestAmong(namingSteps(element), element);
    const text = step?.text ?? escapeName(element.name);
    const matches = this.matches(element, step);
    const named = step !== undefined;
    const joined = (base: Element): Tail => ({ base, combinator: base === parent ? ' > ' : ' ', step: text, named });
    let top: Element | null = null;
    let above: Element | null = parent;
    for (let climbed = 0; above?.parent && climbed < MAX_CLIMB && matches.aloneIn(above); climbed++) {
      if (above.name !== 'html' && this.nameOf(above)) return joined(above);
      top = above;
      above = above.parent;
    }
    if (matches.elements.length === 1) return { base: null, step: text, named };
    if (top) return joined(top);
    if (parent.name === DOCUMENT) return { base: null, step: ':root', named: false };

    const { kin, kinIndex } = positionOf(element);
    // An id that occurs twice may sit on different tags, and a position counts within one.
    const typed = step?.attribute === 'id' ? escapeName(element.name) + text : text;
    const placed = { step: typed, named, position: kin.length > 1 ? `:nth-of-type(${kinIndex + 1})` : '' };
    const tagOccursOnlyHere = kin.length === this.matches(element).elements.length;
    if (tagOccursOnlyHere && !this.nameOf(parent)) return { base: null, ...placed };
    return { base: parent, combinator: ' > ', ...placed };
  }
}
