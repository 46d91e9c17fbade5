// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Overrides } from '../screenshot/overrides.js';
import type { ElementList } from './element-list.js';
import type { Stylesheets } from './stylesheets.js';

/** Gives the units that depend on a font, such as `ch` and `lh`, the same length on every machine. */
export interface FixedFont {
  load(): Promise<void>;
  /** Whether the page may use such a unit. `css` is undefined where it is not all known. */
  isNeeded(css: string | undefined, list: ElementList): boolean;
  /** Sets all text in that font. Answers a function that takes it back. */
  apply(list: ElementList): () => void;
}

export function createFixedFont(stylesheets: Stylesheets, overrides: Overrides): FixedFont {
  const FAMILY = 'render-loop-metrics';
  /** A TrueType font of plain boxes. 1ch and 1ex are 0.5em, 1cap is 0.75em, 1ic is 1em, and a line is 1.25em. */
  const FONT =
    'AAEAAAAKAIAAAwAgT1MvMkkZuyMAAAEoAAAAYGNtYXDYR5U/AAABlAAAAExnbHlmJRMzFAAAAegAAAAYaGVhZC/KAOwAAACsAAAANmhoZWEGAg' +
    'MEAAAA5AAAACRobXR4CAAAAAAAAYgAAAAMbG9jYQAMAAwAAAHgAAAACG1heHAABQAGAAABCAAAACBuYW1lAHcIawAAAgAAAAAicG9zdAADAAAA' +
    'AAIkAAAAIAABAAAAAQAAnAF9CV8PPPUAAwQAAAAAAOdZ3voAAAAA51ne+gAAAAACAAIAAAAAAwACAAAAAAAAAAEAAAQA/wAAAAQAAAAAAAIAAA' +
    'EAAAAAAAAAAAAAAAAAAAADAAEAAAADAAQAAQAAAAAAAgAAAAAAAAAAAAAAAAAAAAAABAKrAZAABQAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA' +
    'AAAAAAAAAAAAAAABCAAAAAAAAAAAAAAAPz8/PwAAACBsNAQA/wAAAAQAAQAAAAAAAAAAAAIAAwAAAAAgAAACAAAAAgAAAAQAAAAAAAACAAAAAw' +
    'AAABQAAwABAAAAFAAEADgAAAAKAAgAAgACACAAMAB4bDT//wAAACAAMAB4bDT////h/9H/iZPOAAEAAAAAAAAAAAAAAAAAAAAMAAwAAQAAAAAC' +
    'AAIAAAMAADERIRECAAIA/gAAAAACAB4AAwABBAkAAQACAAAAAwABBAkAAgACAAIATQBSAAAAAwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA' +
    'AAAA==';
  const UNIT = /\dr?(?:ex|ch|lh|cap|ic)\b/i;
  const face = new FontFace(
    FAMILY,
    Uint8Array.from(atob(FONT), (character) => character.charCodeAt(0)),
  );

  /** A browser makes text smaller where `monospace` is its only family, and no longer would under another font. */
  const pinSizes = ({ elements, described }: ElementList): void => {
    const styles = elements.map((element) => getComputedStyle(element));
    const isMonospace = styles.map(({ fontFamily }) => fontFamily === 'monospace');
    const sizes = described.flatMap(({ parent }, index): [Element, string][] =>
      isMonospace[index] || isMonospace[parent] ? [[elements[index]!, styles[index]!.fontSize]] : [],
    );
    for (const [element, size] of sizes) overrides.set(element, { 'font-size': size });
  };

  return {
    async load() {
      await face.load();
    },
    isNeeded: (css, { described }) =>
      css === undefined ||
      UNIT.test(css) ||
      described.some(({ attributes }) =>
        attributes.some(([name, value]) => /^(?:style|width|height)$/.test(name) && UNIT.test(value)),
      ),
    apply(list) {
      pinSizes(list);
      const documents = new Set(list.elements.map(({ ownerDocument }) => ownerDocument));
      for (const { fonts } of documents) fonts.add(face);
      // Hinting would round a width to whole device pixels.
      const declarations = `font-family: ${FAMILY}; text-rendering: geometricPrecision;`;
      const undo = stylesheets.force([[['', '::before', '::after', '::first-letter'], declarations]]);
      return () => {
        undo();
        overrides.clear();
        for (const { fonts } of documents) fonts.delete(face);
      };
    },
  };
}
