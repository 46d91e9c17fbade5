import type { Layout } from '../tree/elements.js';
import type { States } from '../tree/states.js';
import type { Attribute, Element } from '../tree/tree.js';

/** The built-in masks at work on one page. Hiding twice changes nothing, since a golden goes through them again. */
export interface BuiltInMasks {
  /** Whether a tool put this element there, such as a debug bar. It is left out with all that is in it. */
  omits(element: Element): boolean;
  /** The element's attributes, with their noise hidden. */
  attributes(element: Element): Attribute[];
  /** A text, a kept comment, or the code of a kept script or style. */
  text(value: string, parent: Element): string;
  /** Works on the masked copy, for what needs the whole page: copies of tokens, and the numbers of ids. */
  finish(document: Element): void;
}

/** What one version of the golden format makes of a page. */
export interface CanonicalForm {
  layout: Layout;
  /** The pseudo-classes that are not left to css-select. */
  states: States;
  /** `source` is the page as it came, and must not be changed. */
  builtInMasks(source: Element): BuiltInMasks;
  /** Numbers the generated ids of a masked tree afresh, after parts of it were cut away. */
  renumber(document: Element): void;
  /** Gives each attribute one spelling, and all of them one order. */
  attributes(attributes: Attribute[], element: Element): Attribute[];
  /** Gives one arrangement to the children of an element of the masked copy, where several mean the same. */
  arrange?(element: Element): void;
}
