// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Style } from '../../../style/reading.js';
import type { ComputedStyles } from './computed.js';
import type { Stylesheets } from './stylesheets.js';

export interface GeneratedBox {
  element: Element;
  name: string;
  style: Style;
}

/** Fills in the values of `::before` and `::after` that follow layout. */
export type FillBoxes = (boxes: GeneratedBox[]) => void;

/** Pseudo-elements have no `computedStyleMap()`. With no box, `getComputedStyle` tells the same as that would. */
export function createBoxFiller(computed: ComputedStyles, stylesheets: Stylesheets): FillBoxes {
  const under = <T>(
    declarations: string,
    boxes: GeneratedBox[],
    read: (style: CSSStyleDeclaration, box: GeneratedBox) => T,
  ): T[] => {
    const undo = stylesheets.force([[['::before', '::after'], declarations]]);
    try {
      return boxes.map((box) => read(getComputedStyle(box.element, box.name), box));
    } finally {
      undo();
    }
  };

  /** A transform is told only as a matrix. What it moves a box of 100 pixels further than one of none is a percentage. */
  const fillTransforms = (boxes: GeneratedBox[]): void => {
    const matrices = (size: number): string[] => {
      const sizes = ['', 'min-', 'max-'].map((limit) => `${limit}width: ${size}px; ${limit}height: ${size}px;`);
      const box = `display: block; position: absolute; padding: 0; border: 0; ${sizes.join(' ')}`;
      return under(box, boxes, ({ transform }) => transform);
    };
    const [fixed, whole] = [matrices(0), matrices(100)];
    for (const [index, { style }] of boxes.entries()) {
      const [small, large] = [new DOMMatrix(fixed[index]), new DOMMatrix(whole[index])];
      const share = `translate(${large.m41 - small.m41}%, ${large.m42 - small.m42}%)`;
      style.transform = small.isIdentity ? share : `${share} ${fixed[index]}`;
    }
  };

  return (boxes) => {
    if (boxes.length === 0) return;
    under('display: contents;', boxes, (resolved, { style }) => {
      for (const name of Object.keys(style)) {
        if (computed.followsLayout(name) && name !== 'transform') style[name] = resolved.getPropertyValue(name);
      }
    });
    const transformed = boxes.filter(({ style }) => style.transform !== 'none');
    if (transformed.length > 0) fillTransforms(transformed);
  };
}
