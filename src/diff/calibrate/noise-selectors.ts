import { select } from '../../page/tree/select.js';
import { type Element, attributeOf, classesOf, closest, findAll } from '../../page/tree/tree.js';
import { type Step, escapeName } from '../describe/selector-steps.js';
import { Selectors } from '../describe/selectors.js';

/** Finds selectors that match noisy elements, and only those, in samples of one page. */
export class NoiseSelectors {
  private readonly documents: Element[];
  private readonly selectors: Selectors[];
  private readonly matched = new Map<string, Element[][]>();

  constructor(documents: Element[], { comesAndGoes }: { comesAndGoes: boolean }) {
    this.documents = documents;
    const names = documents.map(
      (document) =>
        new Set(
          findAll(document).flatMap((element) => [
            ...classesOf(element),
            ...['id', 'name', 'data-testid'].map((name) => attributeOf(element, name)),
          ]),
        ),
    );
    const everywhere = ({ value }: Step): boolean => names.every((set) => set.has(value));
    // A name that some sample lacks is noise itself. Only an element that comes and goes may keep one with no number.
    const stable = (step: Step): boolean => everywhere(step) || (comesAndGoes && !/\d/.test(step.value));
    this.selectors = documents.map((document) => new Selectors(document, stable));
  }

  /** What a selector matches in each sample. */
  matches(selector: string): Element[][] {
    let found = this.matched.get(selector);
    if (!found) this.matched.set(selector, (found = this.documents.map((document) => select(document, selector))));
    return found;
  }

  /** Selectors for an element, from those that may cover its like to the one that matches it alone. */
  *candidates(element: Element, sample: number): Generator<string> {
    const selectors = this.selectors[sample]!;
    const steps = selectors.stepsOf(element).sort((a, b) => Number(/\d/.test(a.value)) - Number(/\d/.test(b.value)));
    const texts = steps.map(({ text }) => text);
    yield* texts;
    const tails = [...texts, escapeName(element.name)];
    const parentSteps = element.parent ? selectors.stepsOf(element.parent) : [];
    for (const { text } of parentSteps) yield* tails.map((tail) => `${text} > ${tail}`);
    const anchor = closest(element.parent, (above) => above.name !== 'html' && selectors.nameOf(above) !== undefined);
    if (anchor) yield* tails.map((tail) => `${selectors.nameOf(anchor)} ${tail}`);
    const exact = selectors.of(element);
    // One column of a table, or one part of each item of a list.
    const everyRow = exact.replace(/(\b(?:tr|li)\S*?):nth-of-type\(\d+\)/, '$1');
    yield* new Set([everyRow, exact]);
  }
}
