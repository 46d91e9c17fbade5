import { select } from '../../page/tree/select.js';
import { type Element, attributeOf, classesOf, closest, findAll, sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { type Step, escapeName } from '../describe/selector-steps.js';
import { Selectors } from '../describe/selectors.js';

/** The values of an element that a selector could rest on. */
function namesOf(element: Element): (string | undefined)[] {
  return [...classesOf(element), ...['id', 'name', 'data-testid'].map((name) => attributeOf(element, name))];
}

/** The names that masks have changed. They are noise, though they may be the same in every sample. */
function maskedNames({ document }: View): (string | undefined)[] {
  return findAll(document).flatMap((element) => {
    const shown = namesOf(element);
    return namesOf(sourceOf(element)).filter((name) => !shown.includes(name));
  });
}

interface NoiseKind {
  /** The selectors are for elements that only some samples have. */
  comesAndGoes?: boolean;
  /** Names that are known to be noise. */
  varying?: string[];
}

/** Finds selectors that match noisy elements, and only those, in samples of one page. */
export class NoiseSelectors {
  private readonly documents: Element[];
  private readonly selectors: Selectors[];
  private readonly matched = new Map<string, Element[][]>();

  constructor(views: View[], { comesAndGoes = false, varying = [] }: NoiseKind = {}) {
    this.documents = views.map(({ page }) => page.document);
    const names = this.documents.map((document) => new Set(findAll(document).flatMap(namesOf)));
    const noise = new Set([...varying, ...maskedNames(views[0]!)]);
    const everywhere = ({ value, attribute }: Step): boolean =>
      attribute === 'rel' || attribute === 'property' || names.every((set) => set.has(value));
    // A name that some sample lacks is noise itself. Only an element that comes and goes may keep one with no number.
    const stable = (step: Step): boolean =>
      !noise.has(step.value) && (everywhere(step) || (comesAndGoes && !/\d/.test(step.value)));
    this.selectors = this.documents.map((document) => new Selectors(document, stable));
  }

  /** What a selector matches in each sample. */
  matches(selector: string): Element[][] {
    let found = this.matched.get(selector);
    if (!found) {
      found = this.documents.map((document) => select(document, selector));
      this.matched.set(selector, found);
    }
    return found;
  }

  /** The most general selector for an element of a sample that `accepts` agrees to. */
  find(element: Element, sample: number, accepts: (selector: string) => boolean): string | undefined {
    return [...this.candidates(element, sample)].find(accepts);
  }

  /** Selectors for an element, from those that may match similar elements too, to the one that matches it alone. */
  *candidates(element: Element, sample: number): Generator<string> {
    const selectors = this.selectors[sample]!;
    // A name with a number in it is more likely to vary, so it comes last.
    const hasNumber = ({ value }: Step): boolean => /\d/.test(value);
    const steps = selectors.stepsOf(element).sort((a, b) => Number(hasNumber(a)) - Number(hasNumber(b)));
    const texts = steps.map(({ text }) => text);
    yield* texts;
    const tails = [...texts, escapeName(element.name)];
    const parentSteps = element.parent ? selectors.stepsOf(element.parent) : [];
    for (const { text } of parentSteps) yield* tails.map((tail) => `${text} > ${tail}`);
    const anchor = closest(element.parent, (above) => above.name !== 'html' && selectors.nameOf(above) !== undefined);
    if (anchor) yield* tails.map((tail) => `${selectors.nameOf(anchor)} ${tail}`);
    const exact = selectors.of(element);
    // Without the position of a row or an item, it matches one column of a table, or one part of each item.
    const positions = [...exact.matchAll(/:nth-of-type\(\d+\)(?= )/g)];
    for (const { 0: position, index } of positions) yield exact.slice(0, index) + exact.slice(index + position.length);
    yield exact;
  }
}
