// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Style } from '../../../style/reading.js';
import type { ComputedStyles } from './computed.js';
import type { ElementList } from './element-list.js';
import type { FixedFont } from './fixed-font.js';
import type { FillBoxes, GeneratedBox } from './generated-boxes.js';

/** The style of an element under the name '', and those of its pseudo-elements. */
export type ElementStyles = Map<string, Style>;

export interface StateInput {
  list: ElementList;
  /** Which elements to read. */
  wanted: boolean[];
  /** The text of the stylesheets, if all of it is known. */
  css: string | undefined;
}

/** Reads the page as it is now, in one go. Undefined for an element that is not displayed or not wanted. */
export type ReadState = (input: StateInput) => (ElementStyles | undefined)[];

export function createStateReader(computed: ComputedStyles, font: FixedFont, fillBoxes: FillBoxes): ReadState {
  const BLOCK = /^(?:block|inline-block|list-item|flow-root|table-cell|table-caption)$/;
  const STRING = /(?<!url\()"(?:[^"\\]|\\.)*"/g;

  interface Shown {
    element: Element;
    /** The display that its children are laid out by. */
    inside: string;
    parentDisplay: string;
    /** For the element and for each of its pseudo-elements. */
    families: Map<string, string>;
  }

  const partsOf = (element: Element, display: string, textParts: string[]): string[] => [
    ...(display.includes('list-item') ? ['::marker'] : []),
    ...(BLOCK.test(display) ? textParts : []),
    ...(element.matches('input[placeholder], textarea[placeholder]') ? ['::placeholder'] : []),
    ...(element.matches('input[type=file]') ? ['::file-selector-button'] : []),
    ...(element.matches(':modal, :popover-open') ? ['::backdrop'] : []),
  ];

  const isGenerated = (element: Element, name: string): boolean => {
    const style = getComputedStyle(element, name);
    return !/^(?:none|normal|)$/.test(style.content) && style.display !== 'none';
  };

  /** What is displayed, and in which fonts. This comes before the page gets another font. */
  const findShown = ({ list, css }: StateInput): (Shown | undefined)[] => {
    const textParts = ['::first-line', '::first-letter'].filter((name) => css?.includes(name) ?? true);
    const shown: (Shown | undefined)[] = [];
    for (const [index, element] of list.elements.entries()) {
      const { parent } = list.described[index]!;
      if (parent >= 0 && !shown[parent]) continue;
      const { display, fontFamily } = getComputedStyle(element);
      if (display === 'none' || display === '') continue;
      const parentDisplay = shown[parent]?.inside ?? 'block';
      const generated = ['::before', '::after'].filter((name) => isGenerated(element, name));
      const families = new Map([['', fontFamily]]);
      for (const name of [...generated, ...partsOf(element, display, textParts)]) {
        families.set(name, getComputedStyle(element, name).fontFamily);
      }
      shown[index] = { element, parentDisplay, inside: display === 'contents' ? parentDisplay : display, families };
    }
    return shown;
  };

  /** A browser fills `attr()` in, and text is the business of the HTML golden. `used` is unknown without all CSS. */
  const withAttrCalls = (content: string, element: Element, used: string[] | undefined): string => {
    let restored = content;
    for (const name of element.getAttributeNames()) {
      const text = JSON.stringify(element.getAttribute(name)).slice(1, -1);
      const isShown = used ? used.includes(name) : name !== 'class' && restored.includes(`"${text}"`);
      if (text === '' || !isShown) continue;
      restored = restored.replace(STRING, (string) => {
        const parts = string
          .slice(1, -1)
          .split(text)
          .map((part) => part && `"${part}"`);
        return parts.length === 1 ? string : parts.join(` attr(${name}) `).trim();
      });
    }
    return restored;
  };

  const stylesOf = (shown: Shown, boxes: GeneratedBox[], attributes: string[] | undefined): ElementStyles => {
    const { element, parentDisplay, inside, families } = shown;
    const read = (name: string): Style => {
      if (name === '') return computed.ofElement(element, parentDisplay);
      if (name !== '::before' && name !== '::after') return computed.ofPart(element, name);
      const style = computed.ofGenerated(element, name, inside);
      style.content = withAttrCalls(style.content!, element, attributes);
      boxes.push({ element, name, style });
      return style;
    };
    const styles: ElementStyles = new Map();
    for (const [name, family] of families) {
      const style = read(name);
      if ('font-family' in style) style['font-family'] = family;
      styles.set(name, style);
    }
    return styles;
  };

  return (input) => {
    const shown = findShown(input);
    const calls = input.css?.matchAll(/\battr\(\s*([\w-]+)/g);
    const attributes = calls && Array.from(calls, ([, name]) => name!.toLowerCase());
    const undo = font.isNeeded(input.css, input.list) ? font.apply(input.list) : undefined;
    try {
      const boxes: GeneratedBox[] = [];
      const styles = input.wanted.map((isWanted, index) =>
        isWanted && shown[index] ? stylesOf(shown[index], boxes, attributes) : undefined,
      );
      fillBoxes(boxes);
      return styles;
    } finally {
      undo?.();
    }
  };
}
