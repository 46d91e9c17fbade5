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

type Index = Map<string, Matches>;

/** Writes short selectors that each match exactly one element of a page as it was served. */
export class Selectors {
  private readonly indexes = new Map<string, Index>();
  private readonly written = new Map<Element, string>();
  private readonly names = new Map<Element, string | undefined>();
  private readonly document: Element;
  private readonly usable: (step: Step) => boolean;
  private all: Element[] | undefined;

  constructor(document: Element, usable: (step: Step) => boolean = () => true) {
    this.document = document;
    this.usable = usable;
  }

  stepsOf(element: Element): Step[] {
    return namingSteps(element).filter((step) => isStable(step) && this.usable(step));
  }

  /** The elements that a step matches. With no step, those of the element's tag. */
  matches(element: Element, step?: Step): Matches {
    const attribute = step?.attribute ?? '';
    // Each index is made when first asked for, and but for ids covers one tag.
    const tag = attribute === 'id' ? '' : element.name;
    let index = this.indexes.get(`${attribute} ${tag}`);
    if (!index) {
      this.indexes.set(`${attribute} ${tag}`, (index = new Map()));
      this.all ??= findAll(this.document);
      for (const candidate of this.all) {
        if (tag === '' ? attributeOf(candidate, 'id') === undefined : candidate.name !== tag) continue;
        for (const value of attribute === 'class'
          ? classesOf(candidate)
          : [attribute && attributeOf(candidate, attribute)]) {
          if (value === undefined) continue;
          // Quirks mode ignores the case of ids and classes.
          const found = index.get(value.toLowerCase());
          if (!found) index.set(value.toLowerCase(), new Matches([candidate]));
          else if (found.elements.at(-1) !== candidate) found.elements.push(candidate);
        }
      }
    }
    return index.get(step?.value.toLowerCase() ?? '') ?? new Matches([]);
  }

  /** A single step that matches this element alone, if there is one. */
  nameOf(element: Element): string | undefined {
    if (this.names.has(element)) return this.names.get(element);
    const named = this.stepsOf(element).find((step) => this.matches(element, step).elements.length === 1);
    const name =
      named?.text ??
      (LANDMARKS.has(element.name) && this.matches(element).elements.length === 1 ? element.name : undefined);
    this.names.set(element, name);
    return name;
  }

  of(element: Element): string {
    const pending: [Element, string][] = [];
    let selector = '';
    for (let current: Element | null = element; current;) {
      const known = this.written.get(current);
      const [tail, base]: [string, Element | null] = known === undefined ? this.tail(current) : [known, null];
      pending.push([current, tail]);
      current = base;
    }
    for (const [current, tail] of pending.reverse()) this.written.set(current, (selector += tail));
    return selector;
  }

  /** The end of an element's selector, and the ancestor whose selector goes before it. */
  private tail(element: Element): [string, Element | null] {
    const { parent } = element;
    if (!parent || element.name === DOCUMENT) return ['html', null];
    const name = this.nameOf(element);
    if (name) return [name, null];

    const steps = this.stepsOf(element);
    const step = steps.find((candidate) => this.matches(element, candidate).aloneIn(parent)) ?? steps[0];
    const text = step?.text ?? escapeName(element.name);
    const matches = this.matches(element, step);
    const joined = (base: Element): [string, Element] => [`${base === parent ? ' > ' : ' '}${text}`, base];
    let top: Element | null = null;
    let above: Element | null = parent;
    for (let climbed = 0; above?.parent && climbed < MAX_CLIMB && matches.aloneIn(above); climbed++) {
      if (above.name !== 'html' && this.nameOf(above)) return joined(above);
      [top, above] = [above, above.parent];
    }
    if (matches.elements.length === 1) return [text, null];
    if (top) return joined(top);
    if (parent.name === DOCUMENT) return [':root', null];

    const { kin, kinIndex } = positionOf(element);
    // An id that occurs twice may sit on different tags, and a position counts within one.
    const typed = step?.attribute === 'id' ? escapeName(element.name) + text : text;
    const placed = kin.length > 1 ? `${typed}:nth-of-type(${kinIndex + 1})` : typed;
    const kinAreAll = kin.length === this.matches(element).elements.length;
    return kinAreAll && !this.nameOf(parent) ? [placed, null] : [` > ${placed}`, parent];
  }
}
