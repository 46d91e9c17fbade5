/** What a browser tells of a page's styles. It is plain JSON, and knows of no root or mask. */

export const STATES = ['hover', 'focus'] as const;
export type State = (typeof STATES)[number];

/** Properties with their values. */
export type Style = Record<string, string>;

/** What the styles were read under. They are the page's own, and a golden notes them. */
export interface Conditions {
  viewport: [width: number, height: number];
  colorScheme: 'light' | 'dark';
  media: 'screen' | 'print';
}

/** For the page at rest and then for each state, an index into `styles`. Null where it is not displayed. */
export type StyleIndexes = (number | null)[];

export interface ReadElement {
  name: string;
  /** The name, with what else chooses the browser's defaults, such as `input[type=checkbox]:disabled`. */
  kind: string;
  attributes: [name: string, value: string][];
  /** The index of the element that it inherits from, or -1. Parents come first. */
  parent: number;
  /** The parent that selectors see, where a slot makes it another. */
  markupParent?: number;
  hasText: boolean;
  /** The properties that its `style` attribute sets. */
  inline?: string[];
  styles: StyleIndexes;
  pseudoElements?: Record<string, StyleIndexes>;
}

/** What the browser gives one kind of element on a page with no styles. */
export interface Defaults {
  style: Style;
  /** The lengths that are otherwise under a font size of `LARGE_FONT` pixels. */
  large: Style;
  /** The inherited properties that it sets, where most elements take their parent's. */
  sets: string[];
}

export const LARGE_FONT: number = 200;

export interface StyleReading {
  /** Of the list of properties. */
  version: 1;
  origin: string;
  conditions: Conditions;
  states: State[];
  elements: ReadElement[];
  /** The element whose styles were read, if it was not the whole page. */
  target?: number;
  styles: Style[];
  /** By kind. That of a pseudo-element is its name. */
  defaults: Record<string, Defaults>;
  /** The colour of the browser's focus ring. */
  focusRing: string;
  /** The URLs of stylesheets. */
  failedToLoad: string[];
}
